/** One hunk of the patch that GitHub gives for a file. Lines keep a carriage return, if they have one. */
export interface Hunk {
  /** The number of the first line of `after`. */
  readonly line: number;
  readonly before: readonly string[];
  readonly after: readonly string[];
  /** The numbers of the lines of `after` that stand just below a deleted line. */
  readonly belowDeleted: readonly number[];
}

const HUNK_HEADER = /^@@ -\d+(?:,\d+)? \+(\d+)(?:,(\d+))? @@/;

export function parsePatch(patch: string): Hunk[] {
  const hunks: { line: number; before: string[]; after: string[]; belowDeleted: number[] }[] = [];
  for (const row of patch.split('\n')) {
    const [, start, length] = HUNK_HEADER.exec(row) ?? [];
    // An empty side is numbered by the line before it.
    if (start !== undefined)
      hunks.push({ line: Number(start) + (length === '0' ? 1 : 0), before: [], after: [], belowDeleted: [] });
    const hunk = hunks.at(-1);
    if (row.startsWith('-')) hunk?.belowDeleted.push(hunk.line + hunk.after.length);
    if (/^[ -]/.test(row)) hunk?.before.push(row.slice(1));
    if (/^[ +]/.test(row)) hunk?.after.push(row.slice(1));
  }
  return hunks;
}

/** Whether one hunk shows exactly these lines from `line` on, which is where GitHub takes a comment. */
export function showsLines(hunks: readonly Hunk[], line: number, lines: readonly string[]): boolean {
  const hunk = hunks.findLast((candidate) => candidate.line <= line);
  return lines.every((text, index) => hunk?.after[line - hunk.line + index]?.replace(/^\ufeff|\r$/g, '') === text);
}

/** Whether the diff shows a deleted line between these two. GitHub refuses to commit a suggestion that spans one. */
export function spansDeletion(hunks: readonly Hunk[], first: number, last: number): boolean {
  return hunks.some(({ belowDeleted }) => belowDeleted.some((line) => first < line && line <= last));
}

/** The lines that `text` had before the patch. */
export function unpatchedLines(text: string, hunks: readonly Hunk[]): string[] {
  const lines = text === '' ? [] : text.replace(/\n$/, '').split('\n');
  let copied = 0;
  const stretches = hunks.flatMap(({ line, before, after }) => {
    const untouched = lines.slice(copied, line - 1);
    copied = line - 1 + after.length;
    return [untouched, before];
  });
  return [...stretches, lines.slice(copied)].flat();
}
