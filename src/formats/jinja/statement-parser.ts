import { didYouMean } from '../../core/suggest.js';
import { quote } from '../../core/wording.js';
import { ExpressionParser } from './expression-parser.js';
import type { Token } from './lexer.js';
import {
  boundBy,
  TemplateSyntaxError,
  type Body,
  type Expression,
  type Extent,
  type Statement,
  type SyntaxFault,
} from './syntax.js';

const TAGS = 'if for set macro with filter block include extends import from endif endfor else'.split(' ');
/** Jinja's own, or those of the extensions that come with it. */
const RARE_TAGS = 'autoescape print raw break continue trans pluralize debug'.split(' ');
const OPERATORS = '== != < <= > >= | . is and or'.split(' ');

/** Jinja's tags. Each method starts after the tag's name, and ends after the last `%}` of the statement. */
export class StatementParser extends ExpressionParser {
  /** Statements up to one of the tags in `until`, whose name is left to be taken. */
  body(until: readonly string[] = [], opener?: Extent): Body {
    return this.nested(() => {
      const statements: Statement[] = [];
      for (let token = this.next(); token.type !== 'end'; token = this.next()) {
        if (token.type === 'text') statements.push({ type: 'text', start: token.start, end: token.end });
        else if (token.value === '{{') statements.push({ type: 'print', value: this.tuple(), ...this.close(token) });
        else if (until.some((name) => this.sees(name))) return statements;
        else statements.push(this.statement(token));
      }
      if (!opener) return statements;
      const closer = until.at(-1) ?? '';
      throw new TemplateSyntaxError('unclosed', `"${closer.slice(3)}" is never closed by "${closer}"`, opener);
    });
  }

  private statement(open: Extent): Statement {
    const tag = this.take('name');
    switch (tag.value) {
      case 'if':
        return this.condition(open);
      case 'for':
        return this.loop(open);
      case 'set':
        return this.assignment(open);
      case 'macro':
        return this.macro(open);
      case 'do':
        return { type: 'do', value: this.tuple(), ...this.close(open) };
      case 'with':
        return this.scope(open);
      case 'filter':
        return this.opaque('filter', open, [this.filters(tag)], [], true);
      case 'call': {
        const names = this.sees('(') ? this.parameters().map(([name]) => name) : [];
        return this.opaque('call', open, [this.expression()], names, true);
      }
      case 'block':
        this.remainingNames();
        return this.opaque('block', open, [], [], true);
      case 'include':
      case 'extends':
      case 'import':
      case 'from':
        return this.opaque(tag.value, open, [this.expression()], this.remainingNames(), false);
      default:
        throw this.unknownTag(tag);
    }
  }

  /** An extension may add tags, but none that continues or ends another, is a typo of one, or starts an expression. */
  private unknownTag(tag: Token): TemplateSyntaxError {
    const fault = (kind: SyntaxFault['kind'], advice = ''): TemplateSyntaxError =>
      new TemplateSyntaxError(kind, `the tag ${quote(tag.value)} is not expected${advice}`, tag);
    if (/^(end|el)/.test(tag.value)) return fault('invalid');
    if (RARE_TAGS.includes(tag.value)) return fault('unsupported');
    const meant = TAGS.find((name) => name === tag.value.toLowerCase()) ?? didYouMean(tag.value, TAGS, 1);
    if (meant !== undefined) return fault('invalid', `; did you mean ${quote(meant)}?`);
    if (this.sees('=')) return fault('invalid', '; is "set" missing?');
    return OPERATORS.some((operator) => this.sees(operator)) || tag.value === 'not' || this.sees('in')
      ? fault('invalid', `; is "${this.sees('in') ? 'for" or "if' : 'if'}" missing?`)
      : new TemplateSyntaxError('unsupported', `there is no tag ${quote(tag.value)}`, tag, { isForeignTag: true });
  }

  private condition(open: Extent): Statement {
    const condition = this.tuple(() => this.disjunction());
    const head = this.closeHead(open);
    const body = this.body(['elif', 'else', 'endif'], head);
    const otherwise = this.accept('elif')
      ? [this.nested(() => this.condition(this.peek(-2)))]
      : this.alternative('endif', head);
    return { type: 'if', condition, body, otherwise, ...this.since(open) };
  }

  private loop(open: Extent): Statement {
    const target = this.tuple(() => this.primary());
    this.expect('in');
    const source = this.tuple(() => this.disjunction());
    const condition = this.accept('if') ? this.expression() : undefined;
    this.accept('recursive');
    const head = this.closeHead(open);
    const body = this.body(['else', 'endfor'], head);
    const otherwise = this.alternative('endfor', head);
    return { type: 'for', target, source, condition, body, otherwise, ...this.since(open) };
  }

  private alternative(closer: string, head: Extent): Body {
    if (!this.accept('else')) return this.endTag([]);
    this.closeHead(head);
    return this.endTag(this.body([closer], head));
  }

  private assignment(open: Extent): Statement {
    const target = this.tuple(() => (this.sees('.', 1) ? this.disjunction() : this.primary()));
    if (this.accept('=')) return { type: 'set', target, value: this.tuple(), ...this.close(open) };
    if (this.accept('|')) return this.opaque('set', open, [this.filters(target)], boundBy(target), true);
    return { type: 'capture', target, body: this.block('set', open), ...this.since(open) };
  }

  private macro(open: Extent): Statement {
    const name = this.take('name').value;
    return { type: 'macro', name, parameters: this.parameters(), body: this.block('macro', open), ...this.since(open) };
  }

  private scope(open: Extent): Statement {
    const names: string[] = [];
    const values: Expression[] = [];
    while (this.peek().type !== 'close') {
      names.push(...boundBy(this.tuple(() => this.primary())));
      this.expect('=');
      values.push(this.expression());
      this.accept(',');
    }
    return this.opaque('with', open, values, names, true);
  }

  private parameters(): [string, Expression | undefined][] {
    this.expect('(');
    return this.separated(')', () => [this.take('name').value, this.accept('=') ? this.expression() : undefined]);
  }

  private filters({ start, end }: Extent): Expression {
    const items: Expression[] = [];
    do items.push(this.filter({ type: 'constant', value: '', start, end }));
    while (this.accept('|'));
    return { type: 'list', items, start, end };
  }

  private remainingNames(): string[] {
    const names: string[] = [];
    while (this.peek().type === 'name' || this.accept(',')) names.push(this.take('name').value);
    return names;
  }

  private opaque(tag: string, open: Extent, reads: Expression[], binds: string[], hasBody: boolean): Statement {
    if (!hasBody) return { type: 'opaque', tag, reads, binds, body: [], ...this.close(open) };
    return { type: 'opaque', tag, reads, binds, body: this.block(tag, open), ...this.since(open) };
  }

  private block(tag: string, open: Extent): Body {
    return this.endTag(this.body([`end${tag}`], this.closeHead(open)));
  }

  private endTag(body: Body): Body {
    if (this.next().value === 'endblock') this.remainingNames();
    this.take('close');
    return body;
  }

  private closeHead(open: Extent): Extent {
    this.accept(':');
    return this.close(open);
  }

  private close(open: Extent): Extent {
    this.take('close');
    return this.since(open);
  }
}
