import type { FixProposal, ProposedEdit } from '../../core/diagnostic.js';
import { secretsOnLine } from '../../core/secrets.js';
import { textOf, traceToFile, type Span } from '../../core/source-file.js';

/** `<host>`, `${HOST}`, `$HOST`, `@HOST@`, `%HOST%`, `__HOST__` and `CHANGEME`. */
const PLACEHOLDER =
  /<[\w .-]+>|\$[{(]\w+[})]|\$[A-Z_]{2,}|([@%]|__)[A-Za-z]\w*\1|\b(?:CHANGE_?ME|REPLACE_?ME|TODO|FIXME)\b/g;
const LONGEST_PLACEHOLDER = 100;

function liesOnSecret({ file, start, end }: Span): boolean {
  for (let line = file.position(start).line; line <= file.position(end).line; line += 1) {
    const offset = file.lineSpan(line).start;
    if (secretsOnLine(file, line).some(([from, to]) => start <= offset + to && end >= offset + from)) return true;
  }
  return false;
}

/** No text in a secret is a typo that we could know of. */
export function touchesSecret({ at }: ProposedEdit): boolean {
  return liesOnSecret(at) || liesOnSecret(traceToFile(at).span);
}

/** The error is all that says that a placeholder was never filled in. */
export function hidesPlaceholder({ at: { file, start, end } }: ProposedEdit): boolean {
  const from = Math.max(start - LONGEST_PLACEHOLDER, 0);
  return [...file.text.slice(from, end + LONGEST_PLACEHOLDER).matchAll(PLACEHOLDER)].some(
    ({ 0: text, index }) => start <= from + index + text.length && end >= from + index,
  );
}

/** Brackets around `a b`, `a,b` or `[]` make a list of one wrong item. */
export function wrapsSeveralItems({ at, text }: ProposedEdit, _: unknown, { edits }: FixProposal): boolean {
  if (!text.startsWith('[')) return false;
  const closing = edits.find((edit) => edit.at.start >= at.start && edit.text.endsWith(']'));
  if (!closing) return false;
  const written = textOf({ ...at, end: closing.at.end }).replace(/^["']|["']$/g, '');
  const keepsText = closing.at !== at || text.includes(written);
  return keepsText && /^$|[\s,;[\]]/.test(written);
}
