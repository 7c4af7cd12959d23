import type { Piece } from '../../formats/jinja/index.js';
import type { Span } from '../../core/source-file.js';

const ENTRY = /^( *)(?:- |[\w"'][^\n]{0,300}?:(?: |$))/;

function fallsOut(printed: string, column: number): boolean {
  const [first = '', ...later] = printed.split('\n');
  // Between brackets and quotes, indentation means nothing.
  if (/^\s*[[{"']/.test(first) && !ENTRY.test(first)) return false;
  return later.some((line) => (ENTRY.exec(line)?.[1]?.length ?? column) < column);
}

/** Each `{{ }}` that opens an indented line, and prints further YAML entries to the left of that line. */
export function lostIndentationIn(pieces: readonly Piece[]): Span[] {
  const found: Span[] = [];
  let line = '';
  let previous: Span | undefined;
  let print: { at: Span; column: number; text: string } | undefined;
  const finish = (): void => {
    if (print && fallsOut(print.text, print.column)) found.push(print.at);
    print = undefined;
  };
  for (const { text, kind, printedAt } of pieces) {
    if (printedAt !== print?.at) finish();
    // Only its first piece shows where a print starts: the others may follow a margin that it printed itself.
    if (printedAt && printedAt !== previous && /^ +(?:- +)?$/.test(line))
      print = { at: printedAt, column: line.search(/-|$/), text: '' };
    previous = printedAt;
    if (print) print.text += text;
    const lastBreak = text.lastIndexOf('\n');
    line = lastBreak >= 0 ? text.slice(lastBreak + 1) : (line + (kind === 'hole' ? '?' : text)).slice(0, 200);
  }
  finish();
  return found;
}
