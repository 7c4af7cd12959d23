import { memoize } from '../core/collections.js';
import { SourceFile } from '../core/source-file.js';
import { problems } from '../formats/problem.js';
import { defineCollection, defineQuery, type Db } from '../workspace/query.js';
import { hasLikelyName, isCandidate } from './candidates.js';
import { listSkipped } from './listing.js';
import { defineScan, inBatches } from './scan.js';
import { declaredClusterOf, declaredClusters, reasonToLeave } from './scope.js';

/** A quick look at the text, without parsing. It sees only the opening of a large file. */
export type Recogniser = (file: SourceFile) => boolean;

const candidateBatches = defineQuery('paths that may be configuration', (db) => {
  const declared = db.get(declaredClusters).flatMap((cluster) => [...cluster.files.keys()]);
  return inBatches([...db.files.filter(isCandidate), ...declared]);
});

/** The opening of each file that may be configuration. A link has its own path and its target's text. */
const candidatesIn = defineQuery('candidates', (db, paths: readonly string[]) =>
  paths.flatMap((path) => {
    const opening = db.sniff(path);
    if (opening instanceof SourceFile) {
      if (hasLikelyName(db, path) && opening.text.trim() === '') listSkipped(db, path, 'it is empty');
      return [{ path, opening }];
    }
    const isAbsent = opening.cause === 'missing' || db.kind(path) === 'folder';
    if (!isAbsent && (hasLikelyName(db, path) || declaredClusterOf(db, path))) listSkipped(db, path, opening.reason);
    return [];
  }),
);

const recognisedBy = memoize((recognises: Recogniser) =>
  defineScan(
    'recognised files',
    (db, paths) =>
      db
        .get(candidatesIn, paths)
        .filter(({ opening }) => recognises(opening))
        .map(({ path }) => path),
    candidateBatches,
  ),
);

/** The whole of a file that a system takes for its own; a file past the size limit is a problem. */
export function openWhole(db: Db, opening: SourceFile): SourceFile | undefined {
  const file = db.open(opening.path);
  if (file instanceof SourceFile) return file;
  db.note(problems, {
    kind: 'limit',
    at: opening.span(0, 0),
    message: `This file cannot be checked: ${file.reason}`,
    help: 'Nothing in it was checked. Split the file, or exclude it in .cluster-preflight.yml.',
  });
  return undefined;
}

/** A file that a tool is told to read. One that is there but cannot be read is listed. */
export function openNamed(db: Db, path: string): SourceFile | undefined {
  const file = db.sniff(path);
  if (file instanceof SourceFile) return openWhole(db, file);
  if (file.cause !== 'missing') listSkipped(db, path, file.reason);
  return undefined;
}

/** The owner's files of one kind. Samples, vendored and excluded ones are listed as skipped. */
export function findFiles(db: Db, recognises: Recogniser): SourceFile[] {
  const found = new Map<string, SourceFile | undefined>();
  for (const path of db.get(recognisedBy(recognises))) {
    const opening = db.sniff(path);
    if (!(opening instanceof SourceFile) || found.has(opening.path)) continue;
    const reason = reasonToLeave(db, path);
    if (reason === undefined) found.set(opening.path, openWhole(db, opening));
    else listSkipped(db, path, reason);
  }
  return [...found.values()].filter((file) => file !== undefined);
}

/** A document whose text is not what the tool will see. It is listed as skipped if a system recognises it. */
export interface Withheld {
  readonly document: SourceFile;
  readonly reason: string;
}

/** A kind of document that holds others as text, as a script holds heredocs. */
export interface Container {
  readonly recognises: Recogniser;
  readonly contents: (db: Db, container: SourceFile) => readonly (SourceFile | Withheld)[];
}

export const containers = defineCollection<Container>('containers');

/** The output of templates. It may depend on files, but not on other derived documents. */
export const renderedDocuments = defineCollection<SourceFile>('rendered documents');

/** A script can write a file that holds a script, but not forever. */
const MOST_ROUNDS = 5;

/** Round 1 is what files hold and templates print; each later round is what the one before holds. */
const derivedDocuments = defineQuery('derived documents', (db) => {
  const contentsOf = (find: (recognises: Recogniser) => readonly SourceFile[]): (SourceFile | Withheld)[] =>
    db.get(containers).flatMap(({ recognises, contents }) => find(recognises).flatMap((file) => contents(db, file)));
  const rounds = [[...contentsOf((recognises) => findFiles(db, recognises)), ...db.get(renderedDocuments)]];
  for (const round of rounds)
    if (round.length > 0 && rounds.length < MOST_ROUNDS)
      rounds.push(contentsOf((recognises) => round.filter((each) => each instanceof SourceFile).filter(recognises)));
  return rounds.flat();
});

/** As `findFiles`, with the embedded and rendered documents of that kind too. */
export function findDocuments(db: Db, recognises: Recogniser): SourceFile[] {
  const found = findFiles(db, recognises);
  for (const each of db.get(derivedDocuments))
    if (each instanceof SourceFile) {
      if (recognises(each)) found.push(each);
    } else if (recognises(each.document)) listSkipped(db, each.document.path, each.reason);
  return found;
}
