import { quote } from '../../core/wording.js';
import { LIMITS } from '../../core/limits.js';
import { limitExceeded, TemplateSyntaxError, type Extent } from './syntax.js';

export interface Token extends Extent {
  readonly type: 'text' | 'open' | 'close' | 'name' | 'number' | 'string' | 'symbol' | 'end';
  /** As written, but a string is decoded, and `text` is left in the template. */
  readonly value: string;
}

export interface LexerOptions {
  /** Where the template starts, after any header. */
  readonly from: number;
  readonly trimBlocks: boolean;
  readonly lstripBlocks: boolean;
  /** Between `{{` and `}}` in a variable, Ansible takes a backslash in a string as itself. */
  readonly literalBackslashes: boolean;
}

const OPENING = /\{[{%#]/g;
const RAW = /\s*raw\s*(-?)%\}/y;
const END_RAW = /\{%([-+]?)\s*endraw\s*([-+]?)%\}/g;
const SPACE = /\s*/y;
const LINE_END = /(?:\r\n?|\n)?/y;
const CLOSINGS: Readonly<Record<string, RegExp>> = { '{{': /-?\}\}/y, '{%': /[-+]?%\}/y };
const WORDS: readonly (readonly [Token['type'], RegExp])[] = [
  ['name', /[\p{ID_Start}_]\p{ID_Continue}*/uy],
  ['number', /(?<!\.)\d[\d_]*(?:(?:\.\d[\d_]*)?e[+-]?\d+|\.\d[\d_]*)|0[box][\da-f_]+|[1-9][\d_]*|0+/iy],
  ['symbol', /\/\/|\*\*|[=!<>]=|[-+/*%~[\](){}<>=.:|,;]/y],
];
const ESCAPE = /\\(?:x([\da-fA-F]{2})|u([\da-fA-F]{4})|([0-7]{1,3})|([^]))/g;
const ESCAPED: Readonly<Record<string, string>> = {
  ...{ n: '\n', r: '\r', t: '\t', a: '\x07', b: '\b', f: '\f', v: '\v' },
  ...{ '\\': '\\', "'": "'", '"': '"', '\n': '' },
};

function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(text);
}

function unescape(text: string): string {
  return text.replace(ESCAPE, (whole, byte?: string, unit?: string, octal?: string, other?: string) =>
    other === undefined
      ? String.fromCharCode(parseInt(byte ?? unit ?? octal ?? '', octal ? 8 : 16))
      : (ESCAPED[other] ?? whole),
  );
}

function openQuote(start: number): TemplateSyntaxError {
  return new TemplateSyntaxError('invalid', 'a quote is never closed', { start, end: start + 1 });
}

class Lexer {
  readonly tokens: Token[] = [];
  private readonly text: string;
  private readonly options: LexerOptions;
  private at: number;

  constructor(text: string, options: LexerOptions) {
    this.text = text;
    this.options = options;
    this.at = options.from;
  }

  template(): void {
    const { text } = this;
    for (let found = matchAt(OPENING, text, this.at); found; found = matchAt(OPENING, text, this.at)) {
      const { 0: opening, index: start } = found;
      const sign = /[-+]/.exec(text.charAt(start + 2))?.[0] ?? '';
      this.literal(start, sign, opening !== '{{');
      this.at = start + 2 + sign.length;
      const raw = opening === '{%' ? matchAt(RAW, text, this.at) : null;
      if (raw) this.raw(start, raw);
      else if (opening === '{#') this.comment(start);
      else this.tag(opening, start);
    }
    this.literal(text.length, '', false);
  }

  /** Reads words until the tag that `opening` began is closed or, for a bare expression, until the text ends. */
  words(opening: string): string | undefined {
    const closing = CLOSINGS[opening];
    let depth = 0;
    while (this.skip(SPACE) < this.text.length) {
      const closed = closing && depth === 0 ? matchAt(closing, this.text, this.at) : null;
      if (closed) return closed[0];
      const token = this.word(opening === '{{' && this.options.literalBackslashes);
      if (token.type === 'symbol') depth += Number('([{'.includes(token.value)) - Number(')]}'.includes(token.value));
      if (depth < 0) throw new TemplateSyntaxError('invalid', `${quote(token.value)} is not expected`, token);
    }
    return undefined;
  }

  private tag(opening: string, start: number): void {
    const closer = opening === '{{' ? '}}' : '%}';
    const unclosed = (): TemplateSyntaxError =>
      new TemplateSyntaxError('unclosed', `"${opening}" is never closed by "${closer}"`, { start, end: start + 2 });
    const [nextClose, nextOpen] = [this.text.indexOf(closer, this.at), this.text.indexOf(opening, this.at)];
    if (nextClose < 0) throw unclosed();
    const first = this.tokens.push({ type: 'open', value: opening, start, end: this.at });
    let closing;
    try {
      closing = this.words(opening);
    } catch (error) {
      const isOverLimit = this.tokens.length > LIMITS.templateTokens;
      if (isOverLimit) throw error;
      throw nextOpen >= 0 && nextOpen < nextClose ? unclosed() : (this.runaway(first, nextClose) ?? error);
    }
    if (closing === undefined) {
      if (nextOpen >= 0 && nextOpen < nextClose) throw unclosed();
      throw (
        this.runaway(first, nextClose) ??
        new TemplateSyntaxError('invalid', 'a bracket is never closed', { start, end: nextClose + 2 })
      );
    }
    this.push('close', closer, this.at + closing.length);
    this.afterTag(closing.charAt(0), opening === '{%');
  }

  /** A string that runs over the end of its tag and its line has lost its quote, though the fault shows further on. */
  private runaway(first: number, close: number): TemplateSyntaxError | undefined {
    const token = this.tokens
      .slice(first)
      .find(({ type, start, end }) => type === 'string' && start < close && close < end);
    return token && this.text.slice(close, token.end).includes('\n') ? openQuote(token.start) : undefined;
  }

  private word(literalBackslashes: boolean): Token {
    const { text, at } = this;
    const first = text.charAt(at);
    if (first === '"' || first === "'") {
      let end = at + 1;
      while (end < text.length && text[end] !== first) end += text[end] === '\\' ? 2 : 1;
      if (end >= text.length) throw openQuote(at);
      const body = text.slice(at + 1, end).replace(/\r\n?/g, '\n');
      return this.push('string', literalBackslashes ? body : unescape(body), end + 1);
    }
    for (const [type, pattern] of WORDS) {
      const word = matchAt(pattern, text, at)?.[0];
      if (word) return this.push(type, word, at + word.length);
    }
    throw new TemplateSyntaxError('invalid', `${quote(first)} is not expected`, { start: at, end: at + 1 });
  }

  private comment(start: number): void {
    const end = this.text.indexOf('#}', this.at);
    if (end < 0) throw new TemplateSyntaxError('unclosed', '"{#" is never closed by "#}"', { start, end: start + 2 });
    const sign = end > this.at ? this.text.charAt(end - 1) : '';
    this.at = end + 2;
    this.afterTag(sign, true);
  }

  private raw(start: number, opened: RegExpExecArray): void {
    this.at += opened[0].length;
    const end = matchAt(END_RAW, this.text, this.at);
    if (!end) throw new TemplateSyntaxError('unclosed', '"raw" is never closed by "endraw"', { start, end: this.at });
    this.afterTag(opened[1] ?? '', false);
    this.literal(end.index, end[1] ?? '', true);
    this.at = end.index + end[0].length;
    this.afterTag(end[2] ?? '', true);
  }

  private literal(until: number, sign: string, beforeBlock: boolean): void {
    let end = until;
    if (sign === '-') end = this.at + this.text.slice(this.at, until).trimEnd().length;
    else if (sign === '' && beforeBlock && this.options.lstripBlocks) {
      while (end > this.at && ' \t'.includes(this.text.charAt(end - 1))) end -= 1;
      if (end > this.options.from && this.text[end - 1] !== '\n') end = until;
    }
    if (end > this.at) this.push('text', '', end);
  }

  private afterTag(sign: string, isBlock: boolean): void {
    if (sign === '-') this.skip(SPACE);
    else if (sign !== '+' && isBlock && this.options.trimBlocks) this.skip(LINE_END);
  }

  private skip(pattern: RegExp): number {
    return (this.at += matchAt(pattern, this.text, this.at)?.[0].length ?? 0);
  }

  private push(type: Token['type'], value: string, end: number): Token {
    const token = { type, value, start: this.at, end };
    if (this.tokens.push(token) > LIMITS.templateTokens)
      throw limitExceeded(`has more than the limit of ${LIMITS.templateTokens} words and symbols`, token);
    this.at = end;
    return token;
  }
}

export function templateTokens(text: string, options: LexerOptions): Token[] {
  const lexer = new Lexer(text, options);
  lexer.template();
  return lexer.tokens;
}

export function expressionTokens(text: string): Token[] {
  const lexer = new Lexer(text, { from: 0, trimBlocks: false, lstripBlocks: false, literalBackslashes: false });
  lexer.words('');
  return lexer.tokens;
}
