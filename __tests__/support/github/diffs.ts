import type { Origin } from './origin.js';

export interface ChangedFile {
  filename: string;
  patch?: string;
}

const MOST_LISTED_FILES = 3000;

/** The files of a pull request whose head is `commit`, as GitHub lists them. */
export function changedFiles(origin: Origin, commit: string): ChangedFile[] {
  const range = `${origin.tip('main')}...${commit}`;
  const names = origin.recall('diff', '-z', '--name-only', '-M', range).split('\0').slice(0, -1);
  const diffs = origin
    .recall('diff', '-M', range)
    .split(/^diff --git /m)
    .slice(1);
  return names.slice(0, MOST_LISTED_FILES).map((filename, index) => {
    const start = diffs[index].indexOf('\n@@ ');
    return { filename, patch: start < 0 ? undefined : diffs[index].slice(start + 1).replace(/\n$/, '') };
  });
}

export function hunkHeaders(patch = '') {
  return [...patch.matchAll(/^@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@/gm)].map((match) => {
    const [oldStart, oldLength, start, length] = match.slice(1).map((number) => Number(number ?? 1));
    return { oldStart, oldLength, start, length };
  });
}

/** Where a line of `commit` is at the tip of the topic branch, or null if it has changed since. */
export function currentLine(origin: Origin, commit: string, tip: string, path: string, line: number): number | null {
  if (commit === tip) return line;
  let shift = 0;
  for (const { oldStart, oldLength, length } of hunkHeaders(origin.recall('diff', '-U0', commit, tip, '--', path))) {
    if (oldStart <= line && line < oldStart + oldLength) return null;
    if (oldStart < line) shift += length - oldLength;
  }
  return line + shift;
}

/** The rows of a patch from one line of the new file to another. */
export function rowsBetween(patch: string, first: number, last: number): string[] {
  const rows = patch.split('\n');
  let line = 0;
  const numbers = rows.map((row) => {
    if (row.startsWith('@@')) line = hunkHeaders(row)[0].start;
    return /^[ +]/.test(row) ? line++ : undefined;
  });
  return rows.slice(numbers.indexOf(first), numbers.indexOf(last) + 1);
}
