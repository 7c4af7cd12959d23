import { evidenceOf } from '../../ansible/discovery/evidence.js';
import { inventories, rejectedInventories } from '../../ansible/discovery/registry.js';
import { installerGroups } from '../../ansible/installer-groups.js';
import { sealOf } from '../../ansible/reading/opening.js';
import { clusters } from '../../cluster/assemble.js';
import { groupBy } from '../../core/collections.js';
import { nameOf } from '../../core/paths.js';
import { SourceFile, type Span } from '../../core/source-file.js';
import type { Change } from '../../core/subject.js';
import { parseTemplateFile } from '../../formats/jinja/index.js';
import { isPatch } from '../../kubernetes/index.js';
import { hiddenFiles, listedFiles } from '../../repo/listing.js';
import { reasonToLeave } from '../../repo/scope.js';
import { defineComparison, defineQuery, type Db } from '../../workspace/query.js';
import type { UnreadableCause } from '../../workspace/workspace.js';
import { nearMissOf, NOT_RECOGNISED, skippedFiles } from '../near-misses.js';

/** A file that the base checked, and that the head holds but cannot read or recognise. */
export interface LostFile {
  /** Its path in the base. */
  readonly path: string;
  /** What it was checked as. */
  readonly kind: string;
  /** The first line that the change wrote. */
  readonly at: Span;
  /** Completes "because ...". */
  readonly reason: string;
}

const FAULTY = new Set<UnreadableCause>(['dangling', 'outside', 'special', 'binary', 'too-large', 'denied']);
const TEMPLATING = /\{[{%]|#@/;

/** The files that are an inventory or a cluster's description as a whole, and do not merely hold a part of one. */
const mainFiles = defineQuery('main files', (db): ReadonlySet<string> => {
  const described = [
    ...db.get(inventories),
    ...db.get(rejectedInventories),
    ...db.get(clusters).filter(({ nodes }) => nodes.length > 0),
  ];
  return new Set(described.flatMap(({ at: { file } }) => (file.derivation ? [] : file.path)));
});

/** The first line that the base lacks, comments aside. */
function firstNewLine(old: SourceFile, file: SourceFile): Span | undefined {
  const known = new Set(old.text.split(/\r?\n/));
  const index = file.text.split(/\r?\n/).findIndex((line) => /^\s*[^\s#]/.test(line) && !known.has(line));
  return index < 0 ? undefined : file.lineSpan(index + 1);
}

function usesGitCrypt(db: Db): boolean {
  return db.read('.gitattributes')?.text.includes('filter=git-crypt') === true;
}

/** Nobody encrypts a file, or turns it into a script, a plugin's settings or a patch, by accident. */
function isDeliberate(file: SourceFile, oldPath: string, { before, after }: Change<Db>): boolean {
  return (
    sealOf(file) !== undefined ||
    /^sops:|ENC\[AES256_GCM/m.test(file.text) ||
    evidenceOf(file, true, after.get(installerGroups)) === 'opaque' ||
    (isPatch(after, file.path) && !isPatch(before, oldPath))
  );
}

function hasJinjaFault(file: SourceFile): boolean {
  return parseTemplateFile(file).fault !== undefined;
}

function lossOf(old: SourceFile, path: string, sides: Change<Db>): Pick<LostFile, 'at' | 'reason'> | undefined {
  const db = sides.after;
  const [before, after] = [sides.before.get(listedFiles), db.get(listedFiles)];
  const file = db.open(path);
  if (!(file instanceof SourceFile)) {
    const isFault = FAULTY.has(file.cause) && !(file.cause === 'binary' && usesGitCrypt(db));
    return isFault ? { at: new SourceFile(path, '').span(0, 0), reason: file.reason } : undefined;
  }
  if (file.text === old.text || after.validated.has(file.path) || isDeliberate(file, old.path, sides)) return undefined;
  // An application's manifest is free to become a template.
  if (before.scanned.has(old.path) && TEMPLATING.test(file.text) && !TEMPLATING.test(old.text)) return undefined;
  const at = firstNewLine(old, file);
  const isUnparsed = before.validated.get(old.path) === 'template' && hasJinjaFault(file) && !hasJinjaFault(old);
  const isLost =
    nearMissOf(db, file) !== undefined || isUnparsed || (at !== undefined && sides.before.get(mainFiles).has(old.path));
  return isLost ? { at: at ?? file.lineSpan(1), reason: db.get(skippedFiles).get(path) ?? NOT_RECOGNISED } : undefined;
}

/** The files that the base checked, and that the head still holds, perhaps in another folder, but does not check. */
export const lostFiles = defineComparison('lost files', ({ before, after }): LostFile[] => {
  const { validated } = after.get(listedFiles);
  const unchecked = [...before.get(listedFiles).validated].filter(([path]) => !validated.has(path));
  if (unchecked.length === 0) return [];
  const arrivals = groupBy(
    [...after.get(skippedFiles).keys()].filter((path) => !validated.has(path) && !before.kind(path)),
    nameOf,
  );
  return unchecked.flatMap(([path, kind]) => {
    const isThere = after.kind(path) !== undefined || after.linkText(path) !== undefined;
    const current = isThere ? path : arrivals.get(nameOf(path))?.[0];
    const old = before.read(path);
    if (!old || current === undefined || after.kind(current) === 'folder') return [];
    // It is newly excluded, say, or was moved among the samples.
    if (reasonToLeave(after, current) !== reasonToLeave(before, path)) return [];
    const loss = lossOf(old, current, { before, after });
    return loss && !after.get(hiddenFiles).has(loss.at.file.path) ? { path, kind, ...loss } : [];
  });
});
