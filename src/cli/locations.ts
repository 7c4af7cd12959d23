import { existsSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { workTreeOf } from '../source/disk.js';
import { UsageError } from '../source/usage-error.js';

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

/** The git work tree that holds the first path; else the current folder if it holds it; else the path's own folder. */
export function findRoot(paths: readonly string[]): string {
  const path = absolute(paths[0] ?? '.');
  const isFolder = statSync(path, { throwIfNoEntry: false })?.isDirectory() === true;
  const here = realpathSync('.');
  const folder = isFolder ? path : dirname(path);
  return realpathSync(workTreeOf(folder) ?? (holds(here, path) ? here : folder));
}

/** A path as typed, made relative to the root with forward slashes. */
export function fromRoot(root: string, path: string): string {
  const full = absolute(path);
  if (existsSync(full) && realpathSync(full) === root) return '';
  if (!holds(root, full)) throw new UsageError(`"${path}" lies outside the repository ${root}.`);
  return relative(root, full).split(sep).join('/');
}
