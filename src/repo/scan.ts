import { SourceFile } from '../core/source-file.js';
import { defineQuery, type Db, type Query } from '../workspace/query.js';

const BATCH_SIZE = 100;

export function inBatches<T>(items: readonly T[]): T[][] {
  const count = Math.ceil(items.length / BATCH_SIZE);
  return Array.from({ length: count }, (_, index) => items.slice(index * BATCH_SIZE, (index + 1) * BATCH_SIZE));
}

const pathBatches = defineQuery('batches of paths', (db) => inBatches(db.files));

/** What `look` finds in each batch, in order. An edit has only its own batch looked at again. */
export function defineScan<T>(
  name: string,
  look: (db: Db, paths: readonly string[]) => readonly T[],
  batches: Query<readonly (readonly string[])[]> = pathBatches,
): Query<readonly T[]> {
  const inBatch = defineQuery(`${name}, in a batch`, look);
  return defineQuery(name, (db) => db.get(batches).flatMap((paths) => db.get(inBatch, paths)));
}

/** The files that pass a test of the path and one of the text, each once. What asks for them is untouched by edits of others. */
export function defineFileSearch(
  name: string,
  isWantedPath: (path: string) => boolean,
  isWanted: (file: SourceFile) => boolean = () => true,
): Query<readonly SourceFile[]> {
  const scan = defineScan(name, (db, paths) =>
    paths
      .filter(isWantedPath)
      .map((path) => db.sniff(path))
      .filter((file) => file instanceof SourceFile)
      .filter(isWanted),
  );
  return defineQuery(`${name}, each once`, (db) => [...new Set(db.get(scan))]);
}
