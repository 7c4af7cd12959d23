import type { Span } from '../../core/source-file.js';

/** A piece of a word. `written` is the expansion as the script has it. */
export type Part =
  | { readonly kind: 'text'; readonly text: string }
  | {
      readonly kind: 'variable';
      readonly name: string;
      /** What follows the name in braces, such as `:-default`. */
      readonly modifier: string;
      readonly isQuoted: boolean;
      readonly written: string;
    }
  | { readonly kind: 'command'; readonly tokens: readonly Token[]; readonly written: string };

export interface WordToken extends Span {
  readonly kind: 'word';
  readonly parts: readonly Part[];
}

export interface Heredoc {
  /** Empty until the tokenizer has passed the end of the line that opens it. */
  body: Span;
  readonly delimiter: string;
  /** The delimiter is unquoted, so the shell expands the body. */
  readonly expands: boolean;
  readonly stripsTabs: boolean;
}

export type Token =
  | WordToken
  | { readonly kind: 'control' | 'redirection'; readonly text: string }
  | { readonly kind: 'heredoc'; readonly heredoc: Heredoc };

/** What the program that holds a script does to it before the shell sees it. */
export interface Host {
  /** Its own expansions, which quotes do not stop. Sticky; the first group that matches is the name. */
  readonly expansion?: RegExp;
  /** It turns `$$` into `$`. */
  readonly doublesDollars?: boolean;
  /** It joins the lines into one. */
  readonly foldsLines?: boolean;
}

// Why not a library: the same reader must take `$(VAR)` in a Makefile and `{{ var }}` in a Taskfile as one unknown value,
// which a Bash parser has no hook for. unbash 6.0 also adds 107 kB minified, against 3 kB for this file, and sh-syntax 0.7
// a 749 kB WebAssembly file.

const SPACE = /(?:[ \t\r]|\\\r?\n)+|#[^\n]*/y;
const HEREDOC = /\d?<<(?!<)(-?)[ \t]*((?:'[^'\n]*'|"[^"\n]*"|[^\s;&|<>()])+)/y;
const REDIRECTION = /\d?(?:<<<|>>|>&|<&|>\||<>|[<>](?!\())|&>>?/y;
const CONTROL = /&&|\|\||;;&?|\|&|[;&|()\n]/y;
const ARITHMETIC = /\$?\(\([^\n]{0,200}?\)\)/y;
const VARIABLE = /\$(?:([A-Za-z_]\w*|[\d@*#?$!-])|\{(\w*)((?:[^{}\n]|\{[^{}\n]*\}){0,200})\})/y;
const ORDINARY = /[^\s;&|()<>'"\\$`{]+|[^]/y;
const ENDS_WORD = /[ \t\r\n;&|()<>]/;
const DEEPEST_NESTING = 20;

class Tokenizer {
  private at: number;
  private readonly text: string;
  private readonly script: Span;
  private readonly host: Host;
  private readonly openHeredocs: Heredoc[] = [];
  private depth = 0;

  constructor(script: Span, host: Host) {
    this.script = script;
    this.host = host;
    this.at = script.start;
    this.text = script.file.text.slice(0, script.end);
  }

  /** Up to the end or, inside a substitution, to its `closer`. */
  tokens(closer?: ')' | '`'): Token[] {
    const tokens: Token[] = [];
    let parentheses = 0;
    while (this.at < this.text.length) {
      if (this.take(SPACE) ?? (this.host.foldsLines && this.take(/\n/y))) continue;
      if (this.text[this.at] === closer && (closer === '`' || parentheses === 0)) {
        this.at += 1;
        break;
      }
      const token = this.heredoc() ?? this.operator() ?? this.word(closer);
      tokens.push(token);
      if (token.kind !== 'control') continue;
      parentheses += Number(token.text === '(') - Number(token.text === ')');
      if (token.text === '\n') this.readHeredocBodies();
    }
    return tokens;
  }

  private take(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = this.at;
    const match = pattern.exec(this.text);
    if (match) this.at = pattern.lastIndex;
    return match;
  }

  private operator(): Token | undefined {
    // In `((a << 2))` nothing is a command or a heredoc.
    if (this.text[this.at] === '(' && this.take(ARITHMETIC)) return { kind: 'control', text: ';' };
    const redirection = this.take(REDIRECTION);
    if (redirection) return { kind: 'redirection', text: redirection[0] };
    const control = this.take(CONTROL);
    return control ? { kind: 'control', text: control[0] } : undefined;
  }

  private heredoc(): Token | undefined {
    const [, dash, written] = this.take(HEREDOC) ?? [];
    if (written === undefined) return undefined;
    const delimiter = written.replace(/["'\\]/g, '');
    const body = this.script.file.span(this.at, this.at);
    const heredoc = { body, delimiter, expands: delimiter === written, stripsTabs: dash === '-' };
    this.openHeredocs.push(heredoc);
    return { kind: 'heredoc', heredoc };
  }

  private readHeredocBodies(): void {
    for (const heredoc of this.openHeredocs.splice(0)) {
      const start = this.at;
      let end = this.text.length;
      while (this.at < end) {
        const lineStart = this.at;
        this.at = this.text.indexOf('\n', lineStart) + 1 || end;
        const line = this.text.slice(lineStart, this.at).replace(/\r?\n$/, '');
        if ((heredoc.stripsTabs ? line.replace(/^\t+/, '') : line) === heredoc.delimiter) end = lineStart;
      }
      heredoc.body = this.script.file.span(start, end);
    }
  }

  private word(closer: string | undefined): WordToken {
    const start = this.at;
    const parts: Part[] = [];
    let quote: string | undefined;
    while (this.at < this.text.length) {
      const expansion = this.hostExpansion(quote) ?? (quote === "'" ? undefined : this.expansion(quote, closer));
      const character = this.text.charAt(this.at);
      if (expansion) parts.push(expansion);
      else if (!quote && this.at > start && (ENDS_WORD.test(character) || character === closer)) break;
      else if (quote ? character === quote : /["']/.test(character)) {
        quote = quote ? undefined : character;
        parts.push({ kind: 'text', text: '' });
        this.at += 1;
      } else parts.push({ kind: 'text', text: this.literal(quote) });
    }
    return { kind: 'word', parts, ...this.script.file.span(start, this.at) };
  }

  private literal(quote: string | undefined): string {
    if (this.text[this.at] !== '\\' || quote === "'") return this.take(ORDINARY)?.[0] ?? '';
    const [written = '', escaped = ''] = this.take(/\\(?:\r?\n|([^])|$)/y) ?? [];
    return quote && escaped !== '' && !'"\\$`'.includes(escaped) ? written : escaped;
  }

  private hostExpansion(quote: string | undefined): Part | undefined {
    if (this.host.doublesDollars && this.text.startsWith('$$', this.at)) {
      this.at += 1;
      return undefined;
    }
    const match = this.host.expansion && this.take(this.host.expansion);
    if (!match) return undefined;
    const name = match.slice(1).find(Boolean)?.trim() ?? '';
    return { kind: 'variable', name, modifier: '', isQuoted: quote !== undefined, written: match[0] };
  }

  private expansion(quote: string | undefined, closer: string | undefined): Part | undefined {
    const start = this.at;
    const written = (): string => this.text.slice(start, this.at);
    if (this.text[start] === '$' && this.take(ARITHMETIC)) return { kind: 'command', tokens: [], written: written() };
    const [, bare, braced, modifier = ''] = this.take(VARIABLE) ?? [];
    const name = bare ?? braced;
    if (name !== undefined)
      return { kind: 'variable', name, modifier, isQuoted: quote !== undefined, written: written() };
    if (this.depth >= DEEPEST_NESTING || this.text[start] === closer) return undefined;
    const opener = this.take(quote ? /\$\(|`/y : /[$<>]\(|`/y)?.[0];
    if (opener === undefined) return undefined;
    this.depth += 1;
    const tokens = this.tokens(opener === '`' ? '`' : ')');
    this.depth -= 1;
    return { kind: 'command', tokens, written: written() };
  }
}

/** Splits a script as the shell does, without its comments. It never throws: what is left open runs to the end. */
export function tokenize(script: Span, host: Host = {}): Token[] {
  return new Tokenizer(script, host).tokens();
}
