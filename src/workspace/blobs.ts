import { groupBy } from '../core/collections.js';
import { askGit, FETCH, git, GIT_MODES, gitBytes, type TreeRow } from './git.js';
import type { Change } from './overlay.js';
import { extensionOf } from '../core/paths.js';

/** What a row of a git tree stands for. `blob` gives nothing where the content cannot be had. */
export function treeEntry({ mode, object }: TreeRow, blob: () => Buffer | undefined): Change {
  if (mode === GIT_MODES.absent) return null;
  return mode === GIT_MODES.submodule ? { submodule: object } : { mode, blob };
}

/**
 * Rows of a tree as entries whose content is read from git when first needed. Files with the same ending are read
 * together, so there are few calls, and a partial clone never downloads the kinds of file that nobody opens.
 */
export function treeEntries(root: string, rows: ReadonlyMap<string, TreeRow>): Map<string, Change> {
  const batchOf = ([path, { mode }]: readonly [string, TreeRow]): string =>
    mode === GIT_MODES.link ? mode : extensionOf(path);
  const withContent = [...rows].filter(([, { mode }]) => mode !== GIT_MODES.absent && mode !== GIT_MODES.submodule);
  const batches = groupBy(withContent, batchOf);
  const loaded = new Map<string, ReadonlyMap<string, Buffer>>();
  let mayFetch = true;

  function load(batch: string): ReadonlyMap<string, Buffer> {
    const objects = (batches.get(batch) ?? []).map(([, { object }]) => object);
    const here = presentAmong(root, objects);
    const missing = objects.filter((object) => !here.has(object));
    if (missing.length === 0) return readBlobs(root, here);
    mayFetch &&= fetchPromised(root, missing);
    return readBlobs(root, presentAmong(root, objects));
  }

  function blobOf(row: readonly [string, TreeRow]): Buffer | undefined {
    const batch = batchOf(row);
    if (!loaded.has(batch)) loaded.set(batch, load(batch));
    return loaded.get(batch)?.get(row[1].object);
  }

  return new Map([...rows].map((row) => [row[0], treeEntry(row[1], () => blobOf(row))]));
}

const asLines = (objects: Iterable<string>): string => [...objects].map((object) => `${object}\n`).join('');

/** Asked this way, a partial clone does not fetch each missing object on its own. */
export function presentAmong(root: string, objects: readonly string[]): Set<string> {
  const args = ['rev-list', '--objects', '--ignore-missing', '--missing=allow-any', '--stdin'];
  return new Set(git(root, args, asLines(objects)).match(/^\w+/gm));
}

/** Fetches what a partial clone has left with its remote, as git does on any read. */
function fetchPromised(root: string, objects: readonly string[]): boolean {
  const promisors = askGit(root, ['config', '--get-regexp', '^remote\\..*\\.promisor$', 'true']);
  const remote = /^remote\.(.+)\.promisor /.exec(promisors ?? '')?.[1];
  if (remote === undefined) return false;
  const args = [...FETCH, '--no-write-fetch-head', '--filter=blob:none', '--stdin', '--', remote];
  return askGit(root, args, asLines(objects)) !== undefined;
}

function readBlobs(root: string, objects: ReadonlySet<string>): Map<string, Buffer> {
  const blobs = new Map<string, Buffer>();
  if (objects.size === 0) return blobs;
  const output = gitBytes(root, ['cat-file', '--batch'], asLines(objects));
  for (let at = 0; at < output.length;) {
    const start = output.indexOf('\n', at) + 1;
    const [object = '', , size] = output.toString('latin1', at, start - 1).split(' ');
    if (size !== undefined) blobs.set(object, output.subarray(start, start + Number(size)));
    at = size === undefined ? start : start + Number(size) + 1;
  }
  return blobs;
}
