import type { SourceFile, Span } from '../../core/source-file.js';

/** What Python calls white space, as the inside of a character class. Unlike JavaScript's, it lacks the byte order mark. */
export const PYTHON_SPACE = String.raw`\t-\r\x1c- \x85\xa0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000`;

const SPACE = new RegExp(`[${PYTHON_SPACE}]`);
const LINE_BREAK = String.raw`[\n-\r\x1c-\x1e\x85\u2028\u2029]`;

/** A span with its text. */
export interface Piece extends Span {
  readonly text: string;
}

function isSpace(file: SourceFile, at: number): boolean {
  const code = file.text.charCodeAt(at);
  // A byte that is not UTF-8 is no character at all to Python.
  return code > 32 && (code < 0x85 || file.encoding === 'latin1') ? false : SPACE.test(file.text.charAt(at));
}

/** The stretch without the white space around it. */
export function trimmed(file: SourceFile, from: number, to: number): Piece {
  let [start, end] = [from, to];
  while (start < end && isSpace(file, start)) start += 1;
  while (end > start && isSpace(file, end - 1)) end -= 1;
  return { file, start, end, text: file.text.slice(start, end) };
}

/** The lines that are neither blank nor comments, split and trimmed as Python does it. */
export function* significantLines(file: SourceFile): Generator<Piece, undefined> {
  const { text } = file;
  const lineBreak = new RegExp(file.encoding === 'latin1' ? LINE_BREAK.replace('\\x85', '') : LINE_BREAK, 'g');
  for (let start = 0; start < text.length;) {
    const end = lineBreak.test(text) ? lineBreak.lastIndex - 1 : text.length;
    const line = trimmed(file, start, end);
    if (line.text !== '' && !line.text.startsWith('#') && !line.text.startsWith(';')) yield line;
    start = end + 1;
  }
}
