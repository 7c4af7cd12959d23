import { quote } from '../core/wording.js';
import { diskWorkspace, isFolderOnDisk } from '../workspace/disk.js';
import { resolveInside } from '../core/paths.js';
import { mergeBase, revisionWorkspace } from '../workspace/revision.js';
import { UsageError } from '../core/usage-error.js';
import type { Workspace } from '../workspace/workspace.js';
import { suggestion } from './config/mistake.js';
import type { CheckOptions } from './options.js';

export interface Revisions {
  readonly head: Workspace;
  readonly base: Workspace | undefined;
  /** What to report on, from the root. A link is given with the path that it leads to. */
  readonly paths: readonly string[];
}

function fromRoot(path: string): string {
  const inside = resolveInside('', path);
  if (inside === undefined)
    throw new UsageError(`The path ${quote(path)} must be relative to the root, and stay inside it.`);
  return inside;
}

export function openRevisions({ root = '.', workspace, base, paths: given }: CheckOptions): Revisions {
  if (!workspace && !isFolderOnDisk(root)) throw new UsageError(`There is no folder ${quote(root)}.`);
  const paths = (given?.length ? given : ['']).map(fromRoot);
  const head = workspace ?? diskWorkspace(root, paths);
  const missing = paths.find((path) => !head.kind(path) && head.linkText(path) === undefined);
  if (missing !== undefined)
    throw new UsageError(
      `There is no file or folder ${quote(missing)}.${suggestion(missing, [...head.list(''), ...head.files])}`,
    );
  return {
    head,
    base: typeof base === 'string' ? revisionWorkspace(root, mergeBase(root, base), head) : base,
    paths: [...new Set(paths.flatMap((path) => [path, head.realPath(path) ?? path]))],
  };
}
