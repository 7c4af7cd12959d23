import { NEWLINE, RETURN, SPACE, TAB } from './line-reader.js';

export interface BlockScalar {
  readonly value: string;
  /** Where its last visible character ends. */
  readonly end: number;
  readonly lines: number;
}

const HEADER = /([|>])(-?) *\n/y;
/** A line break is folded only between two lines that are not indented further. */
const FOLD = /^([^ \n].*)\n(\n*)(?=[^ \n])/gm;

function spacesAt(text: string, from: number): number {
  let at = from;
  while (text.charCodeAt(at) === SPACE) at += 1;
  return at - from;
}

/**
 * The `|` or `>` text whose header is at `start`, in an entry at `column`. It gives nothing for the rarer forms: other headers,
 * tabs or carriage returns at the edges of lines, and blank lines that hold text.
 */
export function blockScalarAt(text: string, start: number, column: number, mostLines: number): BlockScalar | undefined {
  HEADER.lastIndex = start;
  const [header, style, chomping] = HEADER.exec(text) ?? [];
  if (header === undefined) return undefined;
  const first = start + header.length;
  const indent = spacesAt(text, first);
  if (indent <= column || text.charCodeAt(first + indent) === NEWLINE) return undefined;

  const lines: string[] = [];
  let filled = 0;
  let end = first;
  for (let at = first; at < text.length;) {
    const spaces = spacesAt(text, at);
    const code = text.charCodeAt(at + spaces);
    const lineEnd = text.indexOf('\n', at);
    if (lineEnd < 0 || code === TAB || text.charCodeAt(lineEnd - 1) === RETURN) return undefined;
    const isBlank = code === NEWLINE;
    if (!isBlank && spaces < indent) break;
    if ((spaces > indent && isBlank) || lines.length >= mostLines) return undefined;
    lines.push(isBlank ? '' : text.slice(at + indent, lineEnd));
    if (!isBlank) [filled, end] = [lines.length, lineEnd];
    at = lineEnd + 1;
  }
  while (text.charCodeAt(end - 1) === SPACE || text.charCodeAt(end - 1) === TAB) end -= 1;
  const literal = lines.slice(0, filled).join('\n');
  const body =
    style === '>' ? literal.replace(FOLD, (_, line: string, blank: string) => line + (blank || ' ')) : literal;
  return { value: chomping ? body : `${body}\n`, end, lines: lines.length };
}
