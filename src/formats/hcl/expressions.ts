import { insertAfter } from '../../core/fix.js';
import { quote } from '../../core/wording.js';
import { textOf, type Span } from '../../core/source-file.js';
import { fromPlain, isScalar, type Value } from '../../core/value.js';
import { MapBuilder } from '../building.js';
import { requote, terraformStops, unclosed, unexpected } from './mistakes.js';
import { reject, type Scanner, type Token } from './scanner.js';
import { acceptSubstitution, readHeredoc, readQuoted } from './strings.js';

/** A use of a variable or a function, which a module may make and a variables file may not. */
export interface Reference {
  readonly kind: 'word' | 'variable' | 'function';
  readonly at: Span;
}

/** Loosest first. */
const OPERATORS = [['||'], ['&&'], ['==', '!='], ['<', '<=', '>', '>='], ['+', '-'], ['*', '/', '%']];
const PRECEDENCE = new Map(OPERATORS.flatMap((level, rank) => level.map((text) => [text, rank] as const)));
const ARITHMETIC = new Map<string, (left: number, right: number) => number>([
  ['+', (left, right) => left + right],
  ['-', (left, right) => left - right],
  ['*', (left, right) => left * right],
  ['/', (left, right) => left / right],
]);
const KEYWORDS = new Map([
  ['true', true],
  ['false', false],
  ['null', null],
]);

function computed(at: Span): Value {
  return { kind: 'unknown', reason: 'expression', text: textOf(at), ...at };
}

function number(value: number | undefined, at: Span): Value {
  return value !== undefined && Number.isFinite(value) ? fromPlain(value, at) : computed(at);
}

/** Reads HCL's whole expression grammar. Literals and arithmetic get a value; all else is unknown. */
export class ExpressionReader {
  /** Those that are certainly evaluated: not the ones in a branch or a loop. */
  readonly references: Reference[] = [];
  private readonly scanner: Scanner;
  private interpolations = 0;

  constructor(scanner: Scanner) {
    this.scanner = scanner;
  }

  read(): Value {
    const { scanner } = this;
    const condition = this.binary(0);
    if (!scanner.accept('?')) return condition;
    this.perhapsEvaluated(() =>
      scanner.nested(condition, () => {
        this.read();
        this.expect(':');
        this.read();
      }),
    );
    return computed(scanner.since(condition));
  }

  private perhapsEvaluated<T>(read: () => T): T {
    const { length } = this.references;
    const result = read();
    this.references.length = length;
    return result;
  }

  private expect(text: string): void {
    if (this.scanner.accept(text)) return;
    const help = terraformStops('Invalid expression', 'Complete the expression.');
    unexpected(this.scanner.peek(), { message: `"${text}" is missing here`, help });
  }

  private binary(loosest: number): Value {
    const { scanner } = this;
    let left = this.unary();
    for (;;) {
      const operator = scanner.peek().text;
      const rank = PRECEDENCE.get(operator);
      if (rank === undefined || rank < loosest) return left;
      scanner.next();
      const right = this.binary(rank + 1);
      const result =
        left.kind === 'number' && right.kind === 'number'
          ? ARITHMETIC.get(operator)?.(left.value, right.value)
          : undefined;
      left = number(result, scanner.since(left));
    }
  }

  private unary(): Value {
    const { scanner } = this;
    const sign = scanner.peek();
    if (!scanner.accept('-') && !scanner.accept('!')) return this.traversal();
    const operand = scanner.nested(sign, () => this.unary());
    return number(sign.text === '-' && operand.kind === 'number' ? -operand.value : undefined, scanner.since(sign));
  }

  private traversal(): Value {
    const { scanner, references } = this;
    const term = this.term();
    const last = references.at(-1)?.at.start === term.start ? references.length - 1 : undefined;
    const { offset } = scanner;
    for (let step = scanner.peek(); step.text === '.' || step.text === '['; step = scanner.peek()) {
      scanner.next();
      if (step.text === '[') this.enclosed(step, ']', () => scanner.accept('*') || this.read());
      else if (['name', 'number'].includes(scanner.peek().kind)) scanner.next();
      else if (!scanner.accept('*')) this.noValue(step);
    }
    if (scanner.offset === offset) return term;
    if (last !== undefined && references[last]?.kind === 'word')
      references[last] = { kind: 'variable', at: scanner.since(term) };
    return computed(scanner.since(term));
  }

  private term(): Value {
    const { scanner } = this;
    const token = scanner.next();
    if (token.kind === 'number') return this.number(token);
    if (token.kind === 'name') return this.name(token);
    if (token.kind === 'heredoc' || token.text === '"') return this.string(token);
    if (token.text === '[') return this.enclosed(token, ']', () => this.loop(token) ?? this.list(token), true);
    if (token.text === '{') return this.enclosed(token, '}', () => this.loop(token) ?? this.object(token), true);
    if (token.text === '(') return this.enclosed(token, ')', () => this.read(), true);
    if (acceptSubstitution(scanner, token.start))
      return { kind: 'unknown', reason: 'environment', text: textOf(scanner.since(token)), ...scanner.since(token) };
    return this.noValue(token);
  }

  private noValue(token: Token): never {
    const isMissing = token.kind === 'newline' || token.kind === 'end';
    unexpected(token, {
      message: isMissing ? 'the line ends where a value should be' : 'this is not a value that Terraform can read',
      help: terraformStops(
        'Invalid expression',
        'Write the value on the same line as its name, with text in double quotes.',
      ),
    });
  }

  private number(token: Token): Value {
    const value = Number(token.text);
    if (!Number.isNaN(value)) return number(value, this.scanner.since(token));
    const rest = /^[\w./:-]*/.exec(token.file.text.slice(token.end, token.end + 100))?.[0] ?? '';
    const at = token.file.span(token.start, token.end + rest.length);
    reject({
      at,
      message: 'an address or version has no quotes, so it is read as a malformed number',
      help: terraformStops('Invalid number literal', 'Put it in double quotes.'),
      fix: requote(at, 'safe'),
    });
  }

  private name(token: Token): Value {
    const { scanner } = this;
    while (scanner.accept('::')) scanner.next();
    const at = scanner.since(token);
    const opening = scanner.peek();
    const keyword = KEYWORDS.get(textOf(at));
    if (!scanner.accept('(')) {
      if (keyword !== undefined) return fromPlain(keyword, at);
      this.references.push({ kind: this.interpolations > 0 ? 'variable' : 'word', at });
      return computed(at);
    }
    this.references.push({ kind: 'function', at });
    this.perhapsEvaluated(() => this.enclosed(opening, ')', () => this.items(opening, ')')));
    return computed(scanner.since(token));
  }

  /** Reads up to the closing bracket. With `widen`, the value's span takes in both brackets. */
  private enclosed<T>(opening: Token, closer: string, read: () => T, widen = false): T {
    const { scanner } = this;
    return scanner.nested(
      opening,
      () => {
        const result = read();
        if (scanner.peek().kind === 'end') unclosed(opening, closer);
        this.expect(closer);
        return widen ? { ...result, ...scanner.since(opening) } : result;
      },
      false,
    );
  }

  private items(opening: Token, closer: string): Value[] {
    const { scanner } = this;
    const items: Value[] = [];
    const isOver = (): boolean => scanner.peek().text === closer || scanner.peek().kind === 'end';
    while (!isOver()) {
      const item = this.read();
      items.push(item);
      if (closer === ')') scanner.accept('...');
      if (isOver() || scanner.accept(',')) continue;
      const next = scanner.peek();
      // `name =` or a brace can only belong to what holds the list.
      if (['=', '}'].includes(next.text) || /^[ \t]*=/.test(next.file.text.slice(next.end, next.end + 100)))
        unclosed(opening, closer);
      unexpected(next, {
        at: item,
        message: 'a comma is missing after this item',
        help: terraformStops('Missing item separator', 'Separate the items of a list with commas, even across lines.'),
        fix: item.kind === 'unknown' || item.end === next.start ? undefined : insertAfter(item, ',', 'safe'),
      });
    }
    return items;
  }

  private list(opening: Token): Value {
    return { kind: 'list', items: this.items(opening, ']'), ...this.scanner.since(opening) };
  }

  private object(opening: Token): Value {
    const { scanner } = this;
    const pairs = scanner.nested(opening, () => this.pairs(), true);
    const map = new MapBuilder();
    for (const [key, value] of pairs) {
      if (!isScalar(key)) return computed(scanner.since(opening));
      map.add({ key, value });
    }
    return map.build(scanner.file, opening.start, scanner.offset);
  }

  private pairs(): (readonly [Value, Value])[] {
    const { scanner } = this;
    const pairs: (readonly [Value, Value])[] = [];
    const isOver = (): boolean => scanner.peek().text === '}' || scanner.peek().kind === 'end';
    for (;;) {
      scanner.skipNewlines();
      if (isOver()) break;
      const key = this.key();
      if (!scanner.accept('=') && !scanner.accept(':'))
        unexpected(scanner.peek(), {
          at: key,
          message: `${key.kind === 'string' && key.style === 'plain' ? quote(key.value) : 'this key'} has no "=" after it`,
          help: terraformStops('Missing key/value separator', 'Write each entry of an object as key = value.'),
          fix: scanner.peek().text === '{' ? insertAfter(key, ' =', 'safe') : undefined,
        });
      pairs.push([key, this.read()]);
      if (isOver() || scanner.accept(',') || scanner.peek().kind === 'newline') continue;
      unexpected(scanner.peek(), {
        message: 'more text follows the value of this entry',
        help: terraformStops(
          'Missing attribute separator',
          'Separate entries with line breaks or commas, and quote text.',
        ),
      });
    }
    return pairs;
  }

  /** A bare word is the key itself, not a variable. */
  private key(): Value {
    const { kind, text, start, end } = this.scanner.peek();
    const { length } = this.references;
    const key = this.read();
    if (kind !== 'name' || key.start !== start || key.end !== end) return key;
    this.references.length = length;
    return fromPlain(text, key);
  }

  private loop(opening: Token): Value | undefined {
    const { scanner } = this;
    if (!scanner.accept('for')) return undefined;
    this.loopHeader();
    this.expect(':');
    this.perhapsEvaluated(() => {
      this.read();
      if (opening.text === '{') {
        this.expect('=>');
        this.read();
        scanner.accept('...');
      }
      if (scanner.accept('if')) this.read();
    });
    return computed(scanner.since(opening));
  }

  private loopHeader(): void {
    const { scanner } = this;
    do {
      if (scanner.peek().kind !== 'name')
        unexpected(scanner.peek(), {
          message: '"for" starts a loop here, but no name follows it',
          help: terraformStops("Invalid 'for' expression", 'If it is meant as a key, put it in double quotes.'),
        });
      scanner.next();
    } while (scanner.accept(','));
    this.expect('in');
    this.read();
  }

  private string(opening: Token): Value {
    const { scanner } = this;
    let hasDirective = false;
    const readSequence = (mark: Span): void => {
      const isDirective = textOf(mark) === '%{';
      hasDirective ||= isDirective;
      const read = (): void => {
        scanner.accept('~');
        this.interpolations += 1;
        if (!isDirective || scanner.accept('if')) this.read();
        else if (scanner.accept('for')) this.loopHeader();
        else if (!['else', 'endif', 'endfor'].some((word) => scanner.accept(word))) this.noValue(scanner.peek());
        this.interpolations -= 1;
        scanner.accept('~');
        this.expect('}');
      };
      scanner.nested(mark, hasDirective ? () => this.perhapsEvaluated(read) : read, false);
    };
    return (opening.kind === 'heredoc' ? readHeredoc : readQuoted)(scanner, opening, readSequence);
  }
}
