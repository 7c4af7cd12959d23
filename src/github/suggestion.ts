import { isHarmlessLine } from '../engine/masking/lines.js';
import type { Finding } from '../core/finding.js';
import { editedLines, linesTouched } from '../report/edited-lines.js';
import { visible } from '../report/plain.js';
import type { SourceFile } from '../core/source-file.js';

/** Whole lines of a file, both ends included. */
export interface Lines {
  readonly first: number;
  readonly last: number;
}

/** GitHub replaces all the lines of a comment with those of its suggestion. */
export interface Suggestion extends Lines {
  readonly replacement: readonly string[];
}

const MOST_LINES = 20;
const MOST_CHARACTERS = 10_000;

export function textOfLines(file: SourceFile, { first, last }: Lines): string[] {
  return Array.from({ length: last - first + 1 }, (_, index) => file.lineText(first + index));
}

/** A finding's fix as whole lines of `file` that include the finding's own, unless that would repeat what may be secret. */
export function suggestionFor({ line, fix, excerpt }: Finding, file: SourceFile): Suggestion | undefined {
  // To GitHub a file without line feeds is one line, all of which a suggestion would replace.
  if (!fix || file.lineEnding === '\r') return undefined;
  const touched = linesTouched(fix.edits);
  const range = { first: Math.min(touched.first, line), last: Math.max(touched.last, line) };
  if (range.last - range.first >= MOST_LINES) return undefined;
  const lines = textOfLines(file, range);
  const mayRepeat = (text: string, index: number): boolean =>
    excerpt?.lines.includes(text) === true || isHarmlessLine(file, range.first + index);
  if (!lines.every(mayRepeat)) return undefined;

  const replacement = editedLines({ line: range.first, lines }, fix.edits);
  const text = replacement?.join('').replaceAll('\t', ' ') ?? '';
  const survivesAComment = text.length <= MOST_CHARACTERS && visible(text) === text;
  return replacement && survivesAComment ? { ...range, replacement } : undefined;
}
