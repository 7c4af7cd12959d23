import type { Diagnostic } from '../../core/diagnostic.js';
import { LIMITS } from '../../core/limits.js';
import type { SourceFile, Span } from '../../core/source-file.js';
import { overLimit, Rejection, tooDeep } from '../building.js';
import type { Problem } from '../problem.js';

export interface Token extends Span {
  /** A `symbol` is an operator, a bracket, an opening quote, or any character that has no meaning in HCL. */
  readonly kind: 'name' | 'number' | 'heredoc' | 'symbol' | 'newline' | 'end';
  readonly text: string;
}

export function reject(diagnostic: Diagnostic, kind: Problem['kind'] = 'hcl'): never {
  throw new Rejection({ kind, ...diagnostic });
}

const BLANK = /[ \t]+|(?:#|\/\/)[^\n]*/y;
const TOKENS: readonly (readonly [Token['kind'], RegExp])[] = [
  ['newline', /\r?\n/y],
  ['name', /[\p{ID_Start}_][\p{ID_Continue}-]*/uy],
  // As greedy as HCL's own, which takes 10.0.0.1 for one malformed number.
  ['number', /\d(?:[\d.]*\d)?(?:[eE][+-]?\d+)?/y],
  ['heredoc', /<<-?[\p{ID_Start}_][\p{ID_Continue}-]*\r?\n/uy],
  ['symbol', /[=!<>]=|=>|&&|\|\||::|\.\.\.|[^]/uy],
];

/** Reads tokens on demand, because text inside quotes has other rules than the text around it. */
export class Scanner {
  readonly file: SourceFile;
  /** The end of what has been consumed. */
  offset: number;
  private newlinesMatter = true;
  private depth = 0;
  private tokens = 0;
  private ahead: { readonly from: number; readonly newlinesMatter: boolean; readonly token: Token } | undefined;

  constructor(file: SourceFile, offset = 0) {
    this.file = file;
    this.offset = offset;
  }

  peek(): Token {
    const { offset: from, newlinesMatter } = this;
    if (this.ahead?.from === from && this.ahead.newlinesMatter === newlinesMatter) return this.ahead.token;
    let token = this.tokenAt(from);
    while (token.kind === 'newline' && !newlinesMatter) token = this.tokenAt(token.end);
    this.ahead = { from, newlinesMatter, token };
    return token;
  }

  next(): Token {
    const token = this.peek();
    if (++this.tokens > LIMITS.hclTokens)
      throw overLimit(token, `has more than the limit of ${LIMITS.hclTokens} words and symbols`);
    this.offset = token.end;
    return token;
  }

  /** Consumes the next token if it is this one. */
  accept(text: string): boolean {
    if (this.peek().text !== text) return false;
    this.next();
    return true;
  }

  skipNewlines(): void {
    while (this.peek().kind === 'newline') this.next();
  }

  /** From the start of `first` to the end of what has been consumed. */
  since(first: Span): Span {
    return this.file.span(first.start, this.offset);
  }

  /** Reads one level deeper. Line ends separate things in blocks and objects, and mean nothing in other brackets. */
  nested<T>(opening: Span, read: () => T, newlinesMatter = this.newlinesMatter): T {
    if (++this.depth > LIMITS.nesting) throw tooDeep(opening);
    const outer = this.newlinesMatter;
    this.newlinesMatter = newlinesMatter;
    const result = read();
    this.newlinesMatter = outer;
    this.depth -= 1;
    return result;
  }

  private tokenAt(from: number): Token {
    const { file } = this;
    const start = this.afterBlanks(from);
    for (const [kind, pattern] of TOKENS) {
      pattern.lastIndex = start;
      if (!pattern.test(file.text)) continue;
      return { kind, text: file.text.slice(start, pattern.lastIndex), file, start, end: pattern.lastIndex };
    }
    return { kind: 'end', text: '', file, start, end: start };
  }

  private afterBlanks(from: number): number {
    const { text } = this.file;
    for (let at = from; ;) {
      BLANK.lastIndex = at;
      if (BLANK.test(text)) at = BLANK.lastIndex;
      else if (!text.startsWith('/*', at)) return at;
      else {
        const close = text.indexOf('*/', at + 2);
        if (close < 0)
          reject({
            at: this.file.span(at, at + 2),
            message: 'this comment is never closed',
            help: 'Terraform would reject the file. End the comment with */.',
          });
        at = close + 2;
      }
    }
  }
}
