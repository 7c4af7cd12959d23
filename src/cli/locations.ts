import { existsSync, realpathSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { isFolderOnDisk, workTreeOf } from '../workspace/disk.js';
import { UsageError } from '../core/usage-error.js';

/** Absolute, with links resolved in every part but the last, which the workspace follows itself. */
function absolute(path: string): string {
  const full = resolve(path);
  if (!existsSync(dirname(full))) throw new UsageError(`There is no file or folder "${path}".`);
  return join(realpathSync(dirname(full)), basename(full));
}

function holds(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way !== '..' && !way.startsWith(`..${sep}`) && !isAbsolute(way);
}

/** The git work tree that holds the paths. Outside git, a single folder is its own root; files belong to the current folder if they can. */
export function findRoot(paths: readonly string[]): string {
  const all = (paths.length > 0 ? paths : ['.']).map(absolute);
  const [first = ''] = all;
  let folder = isFolderOnDisk(first) ? first : dirname(first);
  const workTree = workTreeOf(folder);
  if (workTree !== undefined) return realpathSync(workTree);
  if (all.length === 1 && folder === first) return realpathSync(folder);
  const here = realpathSync('.');
  if (all.every((path) => holds(here, path))) return here;
  while (!all.every((path) => holds(folder, path)) && folder !== dirname(folder)) folder = dirname(folder);
  return folder;
}

/** A path as typed, made relative to the root with forward slashes. */
export function fromRoot(root: string, path: string): string {
  const full = absolute(path);
  if (existsSync(full) && realpathSync(full) === root) return '';
  if (!holds(root, full)) throw new UsageError(`"${path}" is outside the repository ${root}.`);
  return relative(root, full).split(sep).join('/');
}
