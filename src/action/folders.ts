import { existsSync, readdirSync } from 'node:fs';
import { relative, resolve, sep } from 'node:path';
import { isWithin, resolveInside } from '../core/paths.js';
import { UsageError } from '../core/usage-error.js';
import { quote } from '../core/wording.js';
import { workTreeOf } from '../workspace/disk.js';
import { findCheckout } from './find-checkout.js';
import type { Event } from './event.js';
import type { Inputs } from './inputs.js';

export interface Folders {
  /** The top of the checked repository, which the checkout step may have put in a folder of the workspace. */
  readonly root: string;
  /** From the root. */
  readonly paths: readonly string[];
  readonly config: string | undefined;
}

/** Inputs name paths from the job's workspace, as a `run` step would. */
export function fromWorkspace(path: string): string {
  return resolve(process.env.GITHUB_WORKSPACE ?? '.', path);
}

function inside(folder: string, path: string): string {
  const way = resolveInside('', relative(folder, fromWorkspace(path)).split(sep).join('/'));
  if (way === undefined) throw new UsageError(`${quote(path)} is outside the repository.`);
  return way;
}

export function findFolders({ paths: lines, config }: Inputs, event: Event): Folders {
  const workspace = fromWorkspace('.');
  if (!existsSync(workspace) || readdirSync(workspace).length === 0)
    throw new UsageError('The workspace is empty. Add a step that uses actions/checkout before this one.');

  // A line is one path if there is such a path, and else several.
  const given = lines.flatMap((line) =>
    existsSync(fromWorkspace(line)) ? [line] : line.split(/[\s,]+/).filter(Boolean),
  );
  const workTree = workTreeOf(fromWorkspace(inside(workspace, given[0] ?? '.')));
  const isInWorkspace =
    workTree !== undefined && isWithin(workTree.split(sep).join('/'), workspace.split(sep).join('/'));
  const root = isInWorkspace ? workTree : findCheckout(workspace, event);
  // The workspace holds the repository, so naming it means all of that.
  const paths = given.filter((path) => root === workspace || fromWorkspace(path) !== workspace);
  return { root, paths: paths.map((path) => inside(root, path)), config: config && inside(root, config) };
}
