import type { Finding } from '../core/finding.js';
import type { HeadView } from './head-view.js';
import type { Ledger } from './ledger.js';
import { showsLines, spansDeletion, type Hunk } from './patch.js';
import { suggestionFor, textOfLines, type Lines, type Suggestion } from './suggestion.js';

/** A review comment that GitHub is known to accept. One bad anchor would make it reject the whole review. */
export interface Draft extends Lines {
  readonly finding: Finding;
  readonly suggestion: Suggestion | undefined;
}

/** Comments for the first `room` findings that lie in the diff. */
export function draftComments(
  findings: readonly Finding[],
  {
    view,
    hunks,
    ledger,
    room,
  }: { view: HeadView; hunks: ReadonlyMap<string, readonly Hunk[]>; ledger: Ledger; room: number },
): Draft[] {
  const drafts: Draft[] = [];
  // GitHub cannot apply two suggestions that share a line.
  const suggested = [...ledger.matched.values()].flatMap(({ file, lines, body }) =>
    lines && body.includes('```suggestion\n') ? [{ file, ...lines }] : [],
  );
  for (const finding of findings) {
    if (drafts.length >= room) break;
    const [onHead, file] = [view.translate(finding), view.head.workspace.read(finding.file)];
    if (!onHead || !file) continue;
    const patch = hunks.get(file.path) ?? [];
    const inDiff = (lines: Lines): boolean =>
      showsLines(patch, lines.first, textOfLines(file, lines)) && !spansDeletion(patch, lines.first, lines.last);
    const isFree = ({ first, last }: Lines): boolean =>
      !suggested.some((other) => other.file === file.path && other.first <= last && first <= other.last);

    const proposed = suggestionFor(onHead, file);
    const suggestion = proposed && inDiff(proposed) && isFree(proposed) ? proposed : undefined;
    const { first, last } = suggestion ?? { first: onHead.line, last: onHead.line };
    if (!inDiff({ first, last })) continue;
    if (suggestion) suggested.push({ file: file.path, first, last });
    drafts.push({ finding, first, last, suggestion });
  }
  return drafts;
}
