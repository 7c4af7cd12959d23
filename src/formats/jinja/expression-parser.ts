import { quote } from '../../core/wording.js';
import { LIMITS } from '../../core/limits.js';
import type { Token } from './lexer.js';
import { limitExceeded, TemplateSyntaxError, type Arguments, type Expression, type Extent } from './syntax.js';

const COMPARISONS = ['==', '!=', '<', '<=', '>', '>=', 'in'];
/** Loosest first. */
const ARITHMETIC = [['+', '-'], ['~'], ['*', '/', '//', '%'], ['**']];
const CONSTANTS = new Map(
  Object.entries({ true: true, True: true, false: false, False: false, none: null, None: null }),
);
const NO_ARGUMENTS: Arguments = { positional: [], keywords: [], spread: [] };

/** Jinja's expression grammar, over a cursor that the statement parser shares. */
export class ExpressionParser {
  private readonly tokens: readonly Token[];
  private readonly last: Token;
  private index = 0;
  private depth = 0;

  constructor(tokens: readonly Token[]) {
    const end = tokens.at(-1)?.end ?? 0;
    this.tokens = tokens;
    this.last = { type: 'end', value: '', start: end, end };
  }

  peek(ahead = 0): Token {
    return this.tokens[this.index + ahead] ?? this.last;
  }

  next(): Token {
    return this.tokens[this.index++] ?? this.last;
  }

  sees(word: string, ahead = 0): boolean {
    const { type, value } = this.peek(ahead);
    return value === word && (type === 'name' || type === 'symbol');
  }

  accept(word: string): boolean {
    const seen = this.sees(word);
    if (seen) this.index += 1;
    return seen;
  }

  expect(word: string): void {
    if (!this.accept(word)) throw this.unexpected();
  }

  take(type: Token['type']): Token {
    if (this.peek().type !== type) throw this.unexpected();
    return this.next();
  }

  /** From `first` to the last token taken. */
  since(first: Extent): Extent {
    return { start: first.start, end: (this.tokens[this.index - 1] ?? this.last).end };
  }

  /** Chains count as nesting too, since the tree that they make is as deep as they are long. */
  nested<T>(parse: () => T): T {
    const { depth } = this;
    this.deepen();
    const result = parse();
    this.depth = depth;
    return result;
  }

  /** Expressions with commas between them, which need no parentheses to be a tuple. */
  tuple(item: () => Expression = () => this.expression()): Expression {
    const first = item();
    if (!this.sees(',')) return first;
    const items = [first];
    while (this.accept(',') && this.peek().type !== 'close' && !this.sees(')') && !this.sees('in')) items.push(item());
    return { type: 'tuple', items, ...this.since(first) };
  }

  expression(): Expression {
    return this.nested(() => {
      let node = this.disjunction();
      while (this.accept('if')) {
        this.deepen();
        const condition = this.disjunction();
        const whenFalse = this.accept('else') ? this.expression() : undefined;
        node = { type: 'conditional', condition, whenTrue: node, whenFalse, ...this.since(node) };
      }
      return node;
    });
  }

  disjunction(): Expression {
    return this.chain(['or'], () => this.chain(['and'], () => this.negation()));
  }

  primary(): Expression {
    const token = this.peek();
    const { type, value, start, end } = token;
    if (type === 'name') {
      const constant = CONSTANTS.get(this.next().value);
      return constant === undefined
        ? { type, name: value, start, end }
        : { type: 'constant', value: constant, start, end };
    }
    if (type === 'number') {
      const digits = this.next().value.replaceAll('_', '');
      return { type, value: Number(digits), integer: /^(0[box].*|\d+)$/i.test(digits), start, end };
    }
    if (type === 'string') {
      let text = '';
      while (this.peek().type === 'string') text += this.next().value;
      return { type: 'constant', value: text, ...this.since(token) };
    }
    if (this.accept('['))
      return { type: 'list', items: this.separated(']', () => this.expression()), ...this.since(token) };
    if (this.accept('{')) return { type: 'dict', pairs: this.separated('}', () => this.pair()), ...this.since(token) };
    this.expect('(');
    const inner: Expression = this.sees(')') ? { type: 'tuple', items: [], start, end } : this.tuple();
    this.expect(')');
    return inner;
  }

  separated<T>(closer: string, item: () => T): T[] {
    const items: T[] = [];
    while (!this.accept(closer)) {
      items.push(item());
      if (!this.sees(closer)) this.expect(',');
    }
    return items;
  }

  /** A filter, after its bar. */
  filter(input: Expression): Expression {
    const name = this.pluginName();
    return {
      type: 'filter',
      name,
      input,
      args: this.sees('(') ? this.arguments() : NO_ARGUMENTS,
      ...this.since(input),
    };
  }

  private unexpected(): TemplateSyntaxError {
    const token = this.peek();
    const messages: Partial<Record<Token['type'], string>> = {
      end: 'the expression is not finished',
      close: 'the expression is not finished',
      symbol: `${quote(token.value)} is not expected`,
    };
    return new TemplateSyntaxError('invalid', messages[token.type] ?? `a ${token.type} is not expected`, token);
  }

  private deepen(): void {
    if (++this.depth > LIMITS.nesting)
      throw limitExceeded(`is nested deeper than the nesting limit of ${LIMITS.nesting} levels`, this.peek());
  }

  private chain(operators: readonly string[], operand: () => Expression): Expression {
    const { depth } = this;
    let left = operand();
    while (operators.some((operator) => this.sees(operator))) {
      this.deepen();
      left = { type: 'binary', operator: this.next().value, left, right: operand(), ...this.since(left) };
    }
    this.depth = depth;
    return left;
  }

  private negation(): Expression {
    const first = this.peek();
    if (!this.accept('not')) return this.comparison();
    return { type: 'unary', operator: 'not', operand: this.nested(() => this.negation()), ...this.since(first) };
  }

  private comparison(): Expression {
    let left = this.arithmetic(0);
    let result: Expression | undefined;
    for (;;) {
      const negated = this.sees('not') && this.sees('in', 1) && this.accept('not');
      if (!COMPARISONS.some((operator) => this.sees(operator))) return result ?? left;
      if (result) this.deepen();
      const operator = negated ? `not ${this.next().value}` : this.next().value;
      const right = this.arithmetic(0);
      const link: Expression = { type: 'binary', operator, left, right, ...this.since(left) };
      result = result ? { type: 'binary', operator: 'and', left: result, right: link, ...this.since(result) } : link;
      left = right;
    }
  }

  private arithmetic(level: number): Expression {
    const operators = ARITHMETIC[level];
    if (operators) return this.chain(operators, () => this.arithmetic(level + 1));
    return this.nested(() => this.applications(this.signed()));
  }

  private signed(): Expression {
    const first = this.peek();
    if (!this.accept('-') && !this.accept('+')) return this.postfixes(this.primary());
    return { type: 'unary', operator: first.value, operand: this.nested(() => this.signed()), ...this.since(first) };
  }

  private postfixes(base: Expression): Expression {
    for (let node = base; ;) {
      if (this.accept('.')) {
        const key: Expression =
          this.peek().type === 'number' ? this.primary() : { ...this.take('name'), type: 'constant' };
        node = { type: 'member', of: node, key, dotted: true, ...this.since(node) };
      } else if (this.accept('[')) node = this.subscript(node);
      else if (this.sees('(')) node = this.call(node);
      else return node;
      this.deepen();
    }
  }

  private applications(base: Expression): Expression {
    for (let node = base; ;) {
      if (this.accept('|')) node = this.filter(node);
      else if (this.accept('is')) node = this.test(node);
      else if (this.sees('(')) node = this.call(node);
      else return node;
      this.deepen();
    }
  }

  private subscript(of: Expression): Expression {
    const bound = (): Expression | undefined => (this.sees(':') || this.sees(']') ? undefined : this.tuple());
    const bounds = [bound()];
    while (bounds.length < 3 && this.accept(':')) bounds.push(bound());
    this.expect(']');
    const [key] = bounds;
    return key && bounds.length === 1
      ? { type: 'member', of, key, dotted: false, ...this.since(of) }
      : { type: 'slice', of, bounds, ...this.since(of) };
  }

  private call(callee: Expression): Expression {
    return { type: 'call', callee, args: this.arguments(), ...this.since(callee) };
  }

  private test(input: Expression): Expression {
    const negated = this.accept('not');
    const name = this.pluginName();
    const hasBareArgument =
      (['name', 'string', 'number'].includes(this.peek().type) || this.sees('[') || this.sees('{')) &&
      !['else', 'or', 'and'].some((word) => this.sees(word));
    let args = NO_ARGUMENTS;
    if (this.sees('(')) args = this.arguments();
    else if (hasBareArgument) args = { ...NO_ARGUMENTS, positional: [this.postfixes(this.primary())] };
    const test: Expression = { type: 'test', name, input, args, ...this.since(input) };
    return negated ? { type: 'unary', operator: 'not', operand: test, ...this.since(input) } : test;
  }

  private pluginName(): string {
    let name = this.take('name').value;
    while (this.accept('.')) name += `.${this.take('name').value}`;
    return name.replace(/^ansible\.(builtin|legacy)\./, '');
  }

  private pair(): [Expression, Expression] {
    const key = this.expression();
    this.expect(':');
    return [key, this.expression()];
  }

  private arguments(): Arguments {
    const positional: Expression[] = [];
    const keywords: [string, Expression][] = [];
    const spread: Expression[] = [];
    this.expect('(');
    this.separated(')', () => {
      if (this.accept('*') || this.accept('**')) return spread.push(this.expression());
      if (this.peek().type !== 'name' || !this.sees('=', 1)) {
        const argument = this.expression();
        if (keywords.length === 0) return positional.push(argument);
        throw new TemplateSyntaxError('invalid', 'an argument without a name follows one with a name', argument);
      }
      const name = this.next().value;
      this.expect('=');
      return keywords.push([name, this.expression()]);
    });
    return { positional, keywords, spread };
  }
}
