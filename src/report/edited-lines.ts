import type { Edit, Excerpt, Finding } from '../core/finding.js';

/** What `lines` read once the edits are made, or nothing if an edit reaches outside them. */
export function editedLines({ line: first, lines }: Excerpt, edits: readonly Edit[]): string[] | undefined {
  const text = lines.map((line) => `${line}\n`).join('');
  const starts = [0];
  for (const line of lines) starts.push((starts.at(-1) ?? 0) + line.length + 1);

  let result = '';
  let copied = 0;
  for (const edit of edits.toSorted((left, right) => left.line - right.line || left.column - right.column)) {
    const start = (starts[edit.line - first] ?? NaN) + edit.column - 1;
    const end = (starts[edit.endLine - first] ?? NaN) + edit.endColumn - 1;
    if (!(copied <= start && start <= end && end <= text.length)) return undefined;
    result += text.slice(copied, start) + edit.text.replaceAll('\r\n', '\n');
    copied = end;
  }
  result += text.slice(copied);
  return result === '' ? [] : result.replace(/\n$/, '').split('\n');
}

/** The whole lines that edits touch. One that ends at the start of a line does not touch that line. */
export function linesTouched(edits: readonly Edit[]): { first: number; last: number } {
  let [first, last] = [Infinity, 0];
  for (const { line, column, endLine, endColumn, text } of edits) {
    const keepsLineBreak = (text === '' && column === 1) || text.endsWith('\n');
    first = Math.min(first, line);
    last = Math.max(last, endLine > line && endColumn === 1 && keepsLineBreak ? endLine - 1 : endLine);
  }
  return { first, last };
}

/** The lines that a fix changes as they would read afterwards, if the finding's excerpt shows them all. */
export function fixPreview({ file, fix, excerpt }: Finding): string[] | undefined {
  if (!fix?.edits.length || !excerpt || fix.edits.some((edit) => edit.file !== file)) return undefined;
  const { first, last } = linesTouched(fix.edits);
  if (first < excerpt.line || last >= excerpt.line + excerpt.lines.length) return undefined;
  const lines = excerpt.lines.slice(first - excerpt.line, last - excerpt.line + 1);
  // Columns mean nothing inside a mask, or past the end of a line that the excerpt cut short.
  const inPlainSight = ({ endLine, endColumn }: Edit): boolean =>
    endColumn - 1 <= (lines[endLine - first]?.split('***', 1)[0]?.length ?? 0);
  return fix.edits.every(inPlainSight) ? editedLines({ line: first, lines }, fix.edits) : undefined;
}
