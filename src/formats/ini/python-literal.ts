import { LIMITS } from '../../core/limits.js';
import type { Span } from '../../core/source-file.js';
import { isScalar, type Entry, type Value } from '../../core/value.js';
import { pythonFloat } from '../python-float.js';
import type { Piece } from './lines.js';
import { tokenise, type Token } from './python-tokens.js';

/** How a literal can begin. A dotted address or version, the commonest value, is ruled out here. */
const MAY_BE_LITERAL = /^[ \t]*(?:(?!\d+\.\d+\.)[\d"'[({.+-]|True|False|None|set[ (]|[rubRUB]{1,2}["'])/;

/** What Python can raise: at the first the text stays text, at the second Ansible gives up on the file. */
type Failure = 'not-a-literal' | 'unhashable';

/**
 * The value that Python's `ast.literal_eval` gives `piece.text`, with tuples and sets as lists.
 * Where the text is as written, each part of the value has its own span.
 */
export function parsePythonLiteral(piece: Piece): Value | Failure {
  const tokens = MAY_BE_LITERAL.test(piece.text) ? tokenise(piece.text) : undefined;
  return tokens ? new LiteralParser(piece, tokens).parse() : 'not-a-literal';
}

function complexPart(value: number): string {
  return pythonFloat(value).replace(/\.0$/, '').replace('Infinity', 'inf');
}

/** Equal for values that Python holds as one key. */
function hashOf(value: Value): string {
  if (value.kind === 'list') return `(${value.items.map(hashOf).join()})`;
  if (value.kind === 'number' || value.kind === 'boolean') return String(Number(value.value));
  return isScalar(value) ? JSON.stringify(value.value) : '';
}

class LiteralParser {
  private next = 0;
  private unhashable = false;
  private readonly hashableTuples = new Set<Value>();
  /** Numbers with no sign, which alone may take one. */
  private readonly bareNumbers = new Set<Value>();
  private readonly piece: Piece;
  private readonly tokens: readonly Token[];

  constructor(piece: Piece, tokens: readonly Token[]) {
    this.piece = piece;
    this.tokens = tokens;
  }

  parse(): Value | Failure {
    const value = this.tuple(undefined, 0, 0);
    if (!value) return 'not-a-literal';
    return this.unhashable ? 'unhashable' : value;
  }

  private spanFrom(first: number): Span {
    const { file, start, end, text } = this.piece;
    if (end - start !== text.length) return { file, start, end };
    return file.span(start + (this.tokens[first]?.start ?? 0), start + (this.tokens[this.next - 1]?.end ?? 0));
  }

  /** Steps over the mark if it comes next. No mark stands for the end of the text. */
  private take(mark: string | undefined): boolean {
    const token = this.tokens[this.next];
    if (mark === undefined) return token === undefined;
    if (token?.kind !== 'mark' || token.text !== mark) return false;
    this.next += 1;
    return true;
  }

  private separated<T>(close: string | undefined, item: () => T | undefined): [T[], boolean] | undefined {
    const items: T[] = [];
    let comma = true;
    while (!this.take(close)) {
      const value = comma ? item() : undefined;
      if (value === undefined) return undefined;
      items.push(value);
      comma = this.take(',');
    }
    return [items, comma];
  }

  private tuple(close: string | undefined, first: number, depth: number): Value | undefined {
    const [items, endsInComma] = this.separated(close, () => this.sum(depth)) ?? [];
    if (!items || (items.length === 0 && close === undefined)) return undefined;
    if (items.length === 1 && !endsInComma) return items[0];
    const tuple: Value = { kind: 'list', items, ...this.spanFrom(first) };
    if (items.every((item) => this.isHashable(item))) this.hashableTuples.add(tuple);
    return tuple;
  }

  private isHashable(value: Value): boolean {
    return isScalar(value) || this.hashableTuples.has(value);
  }

  /** The only arithmetic in a literal is a complex number, which Ansible turns into text. */
  private sum(depth: number): Value | undefined {
    const first = this.next;
    const real = this.signed(depth);
    const sign = ['+', '-'].find((mark) => this.take(mark));
    if (sign === undefined) return real;
    const imaginary = this.atom(depth);
    if (real?.kind !== 'number' || imaginary?.kind !== 'string' || !this.bareNumbers.has(imaginary)) return undefined;
    const text =
      real.value === 0
        ? sign.replace('+', '') + imaginary.value
        : `(${complexPart(real.value)}${sign}${imaginary.value})`;
    return this.text(text, first);
  }

  private signed(depth: number): Value | undefined {
    const first = this.next;
    const sign = ['+', '-'].find((mark) => this.take(mark));
    const value = this.atom(depth);
    if (sign === undefined || !value) return value;
    if (!this.bareNumbers.has(value)) return undefined;
    if (value.kind === 'string') return this.text(sign === '-' ? `(-0-${value.value})` : value.value, first);
    if (value.kind !== 'number' || sign === '+') return { ...value, ...this.spanFrom(first) };
    const exact = value.exact === undefined ? {} : { exact: -value.exact };
    return { ...value, value: value.integer ? 0 - value.value : -value.value, ...exact, ...this.spanFrom(first) };
  }

  private text(value: string, first: number): Value {
    return { kind: 'string', value, style: 'plain', ...this.spanFrom(first) };
  }

  private atom(depth: number): Value | undefined {
    const first = this.next;
    const token = this.tokens[this.next++];
    if (!token || depth > LIMITS.nesting) return undefined;
    if (token.kind === 'mark') return this.marked(token.text, first, depth + 1);
    if (typeof token.value === 'string') return this.strings(token.kind, token.value, first);
    const number = Number(token.value);
    const exact = token.kind === 'integer' && !Number.isSafeInteger(number) ? { exact: token.value } : {};
    const value: Value =
      token.kind === 'imaginary'
        ? this.text(`${complexPart(number)}j`, first)
        : { kind: 'number', value: number, integer: token.kind === 'integer', ...exact, ...this.spanFrom(first) };
    this.bareNumbers.add(value);
    return value;
  }

  /** Neighbouring strings are one. */
  private strings(kind: Token['kind'], opening: string, first: number): Value {
    let value = opening;
    for (let token = this.tokens[this.next]; token?.kind === kind && 'value' in token; token = this.tokens[++this.next])
      value += String(token.value);
    const unsafe = kind === 'bytes' ? { value: Buffer.from(value, 'latin1').toString(), unsafe: true } : {};
    return { kind: 'string', value, style: 'quoted', ...unsafe, ...this.spanFrom(first) };
  }

  private marked(mark: string, first: number, depth: number): Value | undefined {
    switch (mark) {
      case 'True':
      case 'False':
        return { kind: 'boolean', value: mark === 'True', ...this.spanFrom(first) };
      case 'None':
        return { kind: 'null', value: null, ...this.spanFrom(first) };
      case '...':
        return this.text(mark, first);
      case 'set':
        return this.take('(') && this.take(')') ? { kind: 'list', items: [], ...this.spanFrom(first) } : undefined;
      case '(':
        return this.tuple(')', first, depth);
      case '[': {
        const [items] = this.separated(']', () => this.sum(depth)) ?? [];
        return items && { kind: 'list', items, ...this.spanFrom(first) };
      }
      default:
        return mark === '{' ? this.braces(first, depth) : undefined;
    }
  }

  private braces(first: number, depth: number): Value | undefined {
    const [pairs] = this.separated('}', () => this.pair(depth)) ?? [];
    const isSet = pairs?.[0] !== undefined && pairs[0].value === undefined;
    if (!pairs || pairs.some(({ value }) => (value === undefined) !== isSet)) return undefined;
    const distinct = new Map<string, { key: Value; value?: Value }>();
    for (const pair of pairs) {
      this.unhashable ||= !this.isHashable(pair.key);
      const hash = hashOf(pair.key);
      distinct.set(hash, { ...pair, key: distinct.get(hash)?.key ?? pair.key });
    }
    if (isSet) {
      // Python keeps small whole numbers in order; the order of anything else changes from run to run.
      const items = [...distinct.values()].map(({ key }) => key);
      items.sort((left, right) => (left.kind === 'number' && right.kind === 'number' ? left.value - right.value : 0));
      return { kind: 'list', items, ...this.spanFrom(first) };
    }
    const entries = new Map<string, Entry>();
    for (const { key, value } of distinct.values())
      if (value && isScalar(key)) entries.set(String(key.value), { key, value });
    return { kind: 'map', entries, ...this.spanFrom(first) };
  }

  private pair(depth: number): { key: Value; value?: Value } | undefined {
    const key = this.sum(depth);
    if (!key || !this.take(':')) return key && { key };
    const value = this.sum(depth);
    return value && { key, value };
  }
}
