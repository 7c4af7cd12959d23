import { insertAfter, insertBefore } from '../../core/fix.js';
import { decode, encode } from '../../core/encoding.js';
import { textOf, type Span } from '../../core/source-file.js';
import type { Value } from '../../core/value.js';
import { terraformStops } from './mistakes.js';
import { reject, type Scanner, type Token } from './scanner.js';

/** Reads what follows `${` or `%{`, up to and including the closing brace. */
export type ReadSequence = (opening: Span) => void;

const ESCAPES: Readonly<Record<string, string>> = { n: '\n', r: '\r', t: '\t', '"': '"', '\\': '\\' };
const IN_QUOTES = /["\r\n]|\\(?:u[\da-fA-F]{4}|U[\da-fA-F]{8}|[^]?)|\$\$\{|%%\{|[$%]\{/g;
const IN_HEREDOC = /\n|\$\$\{|%%\{|[$%]\{/g;
/** What envsubst or a pipeline fills in before Terraform sees the file. */
const SUBSTITUTION = /\$\{[A-Z][A-Z\d_]*(?::?[-=?][^}\n]{0,200})?\}/y;

/** Consumes a `${NAME}` that starts at `start`, if there is one. */
export function acceptSubstitution(scanner: Scanner, start: number): boolean {
  SUBSTITUTION.lastIndex = start;
  if (!SUBSTITUTION.test(scanner.file.text)) return false;
  scanner.offset = SUBSTITUTION.lastIndex;
  return true;
}

function unescape(at: Span): string {
  const code = textOf(at).slice(1);
  const point = code.length > 1 ? parseInt(code.slice(1), 16) : undefined;
  const isCharacter = point !== undefined && point <= 0x10ffff && (point < 0xd800 || point > 0xdfff);
  const backslash = at.file.span(at.start, at.start + 1);
  return isCharacter
    ? String.fromCodePoint(point)
    : (ESCAPES[code] ??
        reject({
          at: backslash,
          message: 'this backslash starts no escape sequence that Terraform knows',
          help: terraformStops('Invalid escape sequence', 'Write a backslash twice, or use forward slashes in a path.'),
          fix: insertBefore(backslash, '\\', 'unsafe'),
        }));
}

/** Collects the pieces of one string, which is unknown once a piece is. */
class Template {
  text = '';
  private unknown: 'environment' | 'expression' | undefined;
  private readonly scanner: Scanner;
  private readonly readSequence: ReadSequence;

  constructor(scanner: Scanner, readSequence: ReadSequence) {
    this.scanner = scanner;
    this.readSequence = readSequence;
  }

  /** Takes text up to the next mark of `pattern` that is not `${` or `%{`; nothing if the file ends first. */
  readUntil(pattern: RegExp): Span | undefined {
    const { scanner } = this;
    for (;;) {
      pattern.lastIndex = scanner.offset;
      const match = pattern.exec(scanner.file.text);
      const start = match?.index ?? scanner.file.text.length;
      this.text += scanner.file.text.slice(scanner.offset, start);
      scanner.offset = start + (match?.[0].length ?? 0);
      if (!match) return undefined;
      const mark = scanner.file.span(start, scanner.offset);
      if (!/^[$%]/.test(match[0])) return mark;
      if (match[0].length === 3) this.text += match[0].slice(1);
      else if (acceptSubstitution(scanner, start)) this.unknown ??= 'environment';
      else {
        this.unknown = 'expression';
        this.readSequence(mark);
      }
    }
  }

  toValue(at: Span, style: 'quoted' | 'block', value = this.text): Value {
    if (at.file.encoding === 'latin1' && decode(encode(textOf(at), 'latin1'))?.encoding === 'latin1') {
      const help = terraformStops('Invalid character encoding', 'Save the file as UTF-8.');
      reject({ at, message: 'this text holds a character that is not saved as UTF-8', help }, 'encoding');
    }
    return this.unknown
      ? { kind: 'unknown', reason: this.unknown, text: textOf(at), ...at }
      : { kind: 'string', value, style, ...at };
  }
}

export function readQuoted(scanner: Scanner, opening: Token, readSequence: ReadSequence): Value {
  const template = new Template(scanner, readSequence);
  for (;;) {
    const mark = template.readUntil(IN_QUOTES);
    const first = mark && textOf(mark)[0];
    if (first === '"') return template.toValue(scanner.since(opening), 'quoted');
    if (mark && first === '\\') template.text += unescape(mark);
    else
      reject({
        at: scanner.file.span(opening.start, mark?.start ?? scanner.offset),
        message: /[“”]/.test(template.text)
          ? 'this text ends in a curly quote, so it is never closed'
          : 'this text has no closing quote on its line',
        help: terraformStops(
          'Invalid multi-line string',
          'End it with a straight double quote, or use <<EOT for text of several lines.',
        ),
      });
  }
}

/** As `<<-` does: takes from each line the indentation that all lines with text have. */
function dedent(text: string): string {
  const lines = text.split('\n');
  const indent = lines.reduce(
    (least, line) => (/\S/.test(line) ? Math.min(least, line.search(/\S/)) : least),
    Infinity,
  );
  return lines.map((line) => (/\S/.test(line) ? line.slice(indent) : line)).join('\n');
}

export function readHeredoc(scanner: Scanner, opening: Token, readSequence: ReadSequence): Value {
  const { file } = scanner;
  const marker = opening.text.replace(/^<<-?/, '').trim();
  const template = new Template(scanner, readSequence);
  while (scanner.offset < file.text.length) {
    const lineEnd = file.text.indexOf('\n', scanner.offset);
    const line = file.text.slice(scanner.offset, lineEnd < 0 ? undefined : lineEnd);
    if (line.trim() !== marker) {
      if (template.readUntil(IN_HEREDOC)) template.text += '\n';
      continue;
    }
    const closing = file.span(scanner.offset + line.indexOf(marker), scanner.offset + line.replace(/\r$/, '').length);
    if (lineEnd < 0)
      reject({
        at: closing,
        message: `the file ends right after "${marker}", which closes a heredoc only if a line break follows`,
        help: terraformStops('Unterminated template string', 'End the file with a line break.'),
        fix: insertAfter(closing, opening.text.endsWith('\r\n') ? '\r\n' : '\n', 'safe'),
      });
    scanner.offset = closing.end;
    const value = opening.text.startsWith('<<-') ? dedent(template.text) : template.text;
    return template.toValue(scanner.since(opening), 'block', value);
  }
  reject({
    at: file.span(opening.start, opening.start + opening.text.trimEnd().length),
    message: `no line closes the heredoc "${marker}"`,
    help: terraformStops('Unterminated template string', `Put ${marker} on a line of its own after the text.`),
  });
}
