import type { Span } from '../core/source-file.js';

type SpannedText = Span & { readonly text: string };

interface Words {
  /** Each word's span is as written; its text has lost its quotes and backslashes. */
  readonly words: readonly SpannedText[];
  /** A quote that is never closed, or a backslash that ends the line. */
  readonly unfinished?: Span;
}

const SPECIAL = /[ \t#"'\\]/g;

/** Splits a line as Python's `shlex.split(line, comments=True)` does. */
export function splitWords({ file, start: offset, text: line }: SpannedText): Words {
  const words: SpannedText[] = [];
  let start = 0;
  let text = '';
  for (let at = 0; ;) {
    SPECIAL.lastIndex = at;
    const special = SPECIAL.test(line) ? SPECIAL.lastIndex - 1 : line.length;
    const character = line.charAt(special);
    text += line.slice(at, special);
    if (character === '"' || character === "'" || character === '\\') {
      const close = character === '\\' ? special + 1 : closingQuote(line, special);
      if (close >= line.length) return { words, unfinished: file.span(offset + special, offset + line.length) };
      const inside = character === '\\' ? line.charAt(close) : line.slice(special + 1, close);
      text += character === '"' ? inside.replace(/\\(["\\])/g, '$1') : inside;
      at = close + 1;
      continue;
    }
    if (special > start) words.push({ file, start: offset + start, end: offset + special, text });
    if (character === '' || character === '#') return { words };
    start = at = special + 1;
    text = '';
  }
}

function closingQuote(line: string, open: number): number {
  const quote = line[open];
  let at = open + 1;
  while (at < line.length && line[at] !== quote) at += quote === '"' && line[at] === '\\' ? 2 : 1;
  return at;
}
