import { headCommit, modifiedFiles } from '../source/commits.js';
import { diskWorkspace } from '../source/disk.js';
import type { Workspace } from '../source/workspace.js';

/** The files that the job has checked out. */
export interface Checkout {
  readonly root: string;
  readonly workspace: Workspace;
  readonly commit: string;
  /** False where the checkout step downloaded an archive. */
  readonly hasGit: boolean;
  /** Tracked files that earlier steps have changed. */
  readonly modified: ReadonlySet<string>;
}

/** `eventCommit` is what the checkout step takes by default, and is assumed where git cannot be asked. */
export function inspectCheckout(root: string, paths: readonly string[], eventCommit: string): Checkout {
  const commit = headCommit(root);
  return {
    root,
    workspace: diskWorkspace(root, paths),
    commit: commit ?? eventCommit,
    hasGit: commit !== undefined,
    modified: new Set(commit === undefined ? [] : modifiedFiles(root)),
  };
}
