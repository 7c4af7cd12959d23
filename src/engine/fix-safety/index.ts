import { groupBy, memoize } from '../../core/collections.js';
import type { FixProposal, ProposedEdit } from '../../core/diagnostic.js';
import { SourceFile } from '../../core/source-file.js';
import { parserFor } from '../../formats/by-ending.js';
import type { Db } from '../../workspace/query.js';
import type { Detection } from '../detection.js';
import { hidesPlaceholder, touchesSecret, wrapsSeveralItems } from './edited-text.js';
import { linesWithRepeatedKeys } from './repeated-keys.js';
import { isSharedByAnchor, isSharedByTemplate, renamesOntoKey } from './sharing.js';

const HAZARDS: readonly ((edit: ProposedEdit, db: Db, fix: FixProposal) => boolean)[] = [
  touchesSecret,
  hidesPlaceholder,
  wrapsSeveralItems,
  isSharedByAnchor,
  isSharedByTemplate,
  renamesOntoKey,
];

/** The file with the edits made, and the lines on which each then lies. Of two that overlap, the second is left out. */
function tryOut(
  file: SourceFile,
  edits: readonly ProposedEdit[],
): { after: SourceFile; lines: Map<ProposedEdit, number[]> } {
  const starts = new Map<ProposedEdit, number>();
  let text = '';
  let copiedTo = 0;
  for (const edit of edits.toSorted((left, right) => left.at.start - right.at.start)) {
    if (edit.at.start < copiedTo) continue;
    text += file.text.slice(copiedTo, edit.at.start);
    starts.set(edit, text.length);
    text += edit.text;
    copiedTo = edit.at.end;
  }
  const after = new SourceFile(file.path, text + file.text.slice(copiedTo), { encoding: file.encoding });
  const linesOf = (edit: ProposedEdit, start: number): number[] =>
    edit.text.split('\n').map((_, index) => after.position(start).line + index);
  return { after, lines: new Map([...starts].map(([edit, start]) => [edit, linesOf(edit, start)])) };
}

/** The edits that repeat a key or break the file. All are tried at once, since two can rename onto one key. */
function harmfulTogether(file: SourceFile, edits: readonly ProposedEdit[]): readonly ProposedEdit[] {
  const { after, lines } = tryOut(file, edits);
  const parse = file.derivation ? undefined : parserFor(file.path);
  if (parse?.(file).problems.length === 0 && parse(after).problems.length > 0) return edits;
  const repeated = linesWithRepeatedKeys(after);
  return edits.filter((edit) => lines.get(edit)?.some((line) => repeated.has(line)));
}

/**
 * A rule sees one fault, and not what else reads the text. So whatever a rule says, its fix is safe only if it leaves alone
 * secrets, placeholders, shared values and other keys.
 */
export function withFixesVetted(detections: readonly Detection[], db: Db): Detection[] {
  const isHazardous = memoize((fix: FixProposal) =>
    fix.edits.some((edit) => HAZARDS.some((hazard) => hazard(edit, db, fix))),
  );
  const candidates = detections.flatMap(({ finding, diagnostic: { fix: proposal } }) =>
    finding.fix?.safe && proposal && !isHazardous(proposal) ? proposal.edits : [],
  );
  const byFile = groupBy(candidates, ({ at }) => at.file);
  const harmful = new Set([...byFile].flatMap(([file, edits]) => harmfulTogether(file, edits)));
  return detections.map((detection) => {
    const { finding } = detection;
    const proposal = detection.diagnostic.fix;
    if (!finding.fix?.safe || !proposal) return detection;
    const safe = !isHazardous(proposal) && !proposal.edits.some((edit) => harmful.has(edit));
    return { ...detection, finding: { ...finding, fix: { ...finding.fix, safe } } };
  });
}
