import { inventories, rejectedInventories } from '../../ansible/index.js';
import { sealOf } from '../../ansible/reading/opening.js';
import { clusters } from '../../cluster/cluster.js';
import type { Change } from '../../finding/subject.js';
import { parseTemplateFile } from '../../formats/jinja/index.js';
import { groupBy, memoize } from '../../source/collections.js';
import { nameOf } from '../../source/paths.js';
import { SourceFile, type Span } from '../../source/source-file.js';
import type { UnreadableCause, Workspace } from '../../source/workspace.js';
import { evidenceOf } from '../../systems/ansible/evidence.js';
import { isPatch } from '../../systems/kubernetes/index.js';
import type { Analysis } from '../context.js';
import { isNearMiss, NOT_RECOGNISED } from '../near-misses.js';
import type { LostFile } from './subjects.js';

const FAULTY = new Set<UnreadableCause>(['dangling', 'outside', 'special', 'binary', 'too-large', 'denied']);
const TEMPLATING = /\{[{%]|#@/;

/** The files that are an inventory or a cluster's description as a whole, and do not merely hold a part of one. */
const mainFilesOf = memoize((analysis: Analysis): ReadonlySet<string> => {
  const described = [
    ...analysis.all(inventories),
    ...analysis.all(rejectedInventories),
    ...analysis.all(clusters).filter(({ nodes }) => nodes.length > 0),
  ];
  return new Set(described.flatMap(({ at: { file } }) => (file.derivation ? [] : file.path)));
});

/** The first line that the base lacks, comments aside. */
function firstNewLine(old: SourceFile, file: SourceFile): Span | undefined {
  const known = new Set(old.text.split(/\r?\n/));
  const index = file.text.split(/\r?\n/).findIndex((line) => /^\s*[^\s#]/.test(line) && !known.has(line));
  return index < 0 ? undefined : file.lineSpan(index + 1);
}

function usesGitCrypt(workspace: Workspace): boolean {
  return workspace.read('.gitattributes')?.text.includes('filter=git-crypt') === true;
}

/** Nobody encrypts a file, or turns it into a script, a plugin's settings or a patch, by accident. */
function isDeliberate(file: SourceFile, workspace: Workspace): boolean {
  return (
    sealOf(file) !== undefined ||
    /^sops:|ENC\[AES256_GCM/m.test(file.text) ||
    evidenceOf(file, true) === 'opaque' ||
    isPatch(workspace, file.path)
  );
}

function hasJinjaFault(file: SourceFile): boolean {
  return parseTemplateFile(file).fault !== undefined;
}

function lossOf(old: SourceFile, path: string, sides: Change<Analysis>): Pick<LostFile, 'at' | 'reason'> | undefined {
  const { workspace, checkedFiles, skippedFiles } = sides.after;
  const file = workspace.open(path);
  if (!(file instanceof SourceFile)) {
    const isFault = FAULTY.has(file.cause) && !(file.cause === 'binary' && usesGitCrypt(workspace));
    return isFault ? { at: new SourceFile(path, '').span(0, 0), reason: file.reason } : undefined;
  }
  if (file.text === old.text || checkedFiles.has(file.path) || isDeliberate(file, workspace)) return undefined;
  // An application's manifest is free to become a template.
  if (sides.before.scannedFiles.has(old.path) && TEMPLATING.test(file.text) && !TEMPLATING.test(old.text))
    return undefined;
  const at = firstNewLine(old, file);
  const isUnparsed =
    sides.before.checkedFiles.get(old.path) === 'template' && hasJinjaFault(file) && !hasJinjaFault(old);
  const isLost = isNearMiss(file) || isUnparsed || (at !== undefined && mainFilesOf(sides.before).has(old.path));
  return isLost ? { at: at ?? file.lineSpan(1), reason: skippedFiles.get(path) ?? NOT_RECOGNISED } : undefined;
}

/** The files that the base checked, and that the head still holds, perhaps in another folder, but does not check. */
export function findLostFiles({ before, after }: Change<Analysis>): LostFile[] {
  const unchecked = [...before.checkedFiles].filter(([path]) => !after.checkedFiles.has(path));
  if (unchecked.length === 0) return [];
  const arrivals = groupBy(
    [...after.skippedFiles.keys()].filter((path) => !after.checkedFiles.has(path) && !before.workspace.kind(path)),
    nameOf,
  );
  return unchecked.flatMap(([path, kind]) => {
    const isThere = after.workspace.kind(path) !== undefined || after.workspace.linkText(path) !== undefined;
    const current = isThere ? path : arrivals.get(nameOf(path))?.[0];
    const old = before.workspace.read(path);
    if (!old || current === undefined || after.workspace.kind(current) === 'folder') return [];
    // It is newly excluded, say, or was moved among the samples.
    if (after.reasonToLeave(current) !== before.reasonToLeave(path)) return [];
    const loss = lossOf(old, current, { before, after });
    return loss ? { path, kind, ...loss } : [];
  });
}
