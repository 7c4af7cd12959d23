import { spanOf } from '../core/diagnostic.js';
import { traceToFile, type SourceFile } from '../core/source-file.js';
import { problems } from '../formats/problem.js';
import { defineCollection, defineNotes, defineQuery, type Db } from '../workspace/query.js';
import { EXCLUDED, scope } from './scope.js';

interface Listing {
  readonly path: string;
  readonly as: 'checked' | 'scanned' | 'skipped';
  /** The kind of file, or the reason for skipping it. */
  readonly words: string;
}

/** It gives way to a kind that says more. */
const ANY_MANIFEST = 'manifest';

const listings = defineNotes<Listing>('listings');

/** Lists a file as validated. One that is only read for a hint is not. */
export function listChecked(db: Db, path: string, kind: string): void {
  db.note(listings, { path, as: 'checked', words: kind });
}

/** Lists a file that is validated in passing, such as an application's manifest. */
export function listScanned(db: Db, path: string, kind: string): void {
  db.note(listings, { path, as: 'scanned', words: kind });
}

/** Lists a likely candidate that was left alone, or could not be seen into. */
export function listSkipped(db: Db, path: string, reason: string): void {
  db.note(listings, { path, as: 'skipped', words: reason });
}

export interface ListedFiles {
  /** The kind of each file that was checked or scanned. */
  readonly validated: ReadonlyMap<string, string>;
  readonly scanned: ReadonlySet<string>;
  /** The reason for each. A file that one system skipped may have been validated by another. */
  readonly skipped: ReadonlyMap<string, string>;
}

export const listedFiles = defineQuery('listed files', (db): ListedFiles => {
  const { isExcluded } = db.get(scope);
  const by = {
    checked: new Map<string, string>(),
    scanned: new Map<string, string>(),
    skipped: new Map<string, string>(),
  };
  for (const { path, as, words } of db.get(listings)) {
    if (as !== 'skipped' && isExcluded(path)) {
      if (as === 'checked') by.skipped.set(path, EXCLUDED);
    } else if ((by[as].get(path) ?? ANY_MANIFEST) === ANY_MANIFEST) by[as].set(path, words);
  }
  const scanned = new Set([...by.scanned.keys()].filter((path) => !by.checked.has(path)));
  return { validated: new Map([...by.scanned, ...by.checked]), scanned, skipped: by.skipped };
});

export const validatedFiles = defineQuery('validated files', (db): SourceFile[] =>
  [...db.get(listedFiles).validated.keys()].flatMap((path) => db.read(path) ?? []),
);

/** Files that are read as one, where an error in any keeps all from being judged. */
export const rejectedTogether = defineNotes<ReadonlySet<string>>('files rejected together');

/** For each file that cannot be read, the files whose faults that hides. */
export const hiddenFiles = defineQuery('hidden files', (db): ReadonlyMap<string, ReadonlySet<string>> => {
  const unparsed = db
    .get(problems)
    .filter(({ kind }) => kind !== 'heredoc')
    .map(({ at }) => new Set([traceToFile(spanOf(at)).span.file.path]));
  return new Map(
    [...unparsed, ...db.get(rejectedTogether)].flatMap((files) => [...files].map((path) => [path, files])),
  );
});

/** The files that the base validated, and that this revision holds but no longer recognises. */
export const lostPaths = defineCollection<string>('lost paths');
