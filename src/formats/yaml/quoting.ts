import type { FixProposal } from '../../core/diagnostic.js';
import { textOf, type Span } from '../../core/source-file.js';

/** Puts quotes around one line of text. It only inserts, so that a secret never becomes part of a fix. */
export function quoting({ file, start, end }: Span, safe = true): FixProposal {
  const text = textOf({ file, start, end });
  const mark = /["\\]/.test(text) ? "'" : '"';
  const doubled = mark === "'" ? [...text.matchAll(/'/g)].map(({ index }) => start + index + 1) : [];
  const offsets = [start, ...doubled.filter((offset) => offset < end)];
  const closing = { at: file.span(end, end), text: doubled.includes(end) ? "''" : mark };
  return { safe, edits: [...offsets.map((offset) => ({ at: file.span(offset, offset), text: mark })), closing] };
}
