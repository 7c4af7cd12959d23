import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { headCommit, modifiedFiles } from '../source/commits.js';
import { diskWorkspace } from '../source/disk.js';
import { GIT_MODES, GitFailure, trustWorkTree } from '../source/git.js';
import { overlayWorkspace } from '../source/overlay.js';
import { UsageError } from '../source/usage-error.js';
import type { Workspace } from '../source/workspace.js';
import { reasonOf, type Api } from './api.js';
import { remoteTree } from './remote-tree.js';

/** The files that the job has checked out. */
export interface Checkout {
  readonly root: string;
  readonly workspace: Workspace;
  readonly commit: string;
  /** False where the checkout step downloaded an archive, or git cannot be used. */
  readonly hasGit: boolean;
  /** Why git cannot be used, although there is a repository. */
  readonly gitFailure?: string;
  /** Tracked files that earlier steps have changed. */
  readonly modified: ReadonlySet<string>;
}

/** `eventCommit` is what the checkout step takes by default, and is assumed where git cannot be asked. */
export async function inspectCheckout(
  { root, paths }: { root: string; paths: readonly string[] },
  eventCommit: string,
  api: Api | undefined,
): Promise<Checkout> {
  const isRepository = existsSync(join(root, '.git'));
  // In a container the files have another owner, and the checkout step's own exception for them is gone.
  if (isRepository) trustWorkTree(root);
  const workspace = diskWorkspace(root, paths);
  const archive = { root, workspace, commit: eventCommit, hasGit: false, modified: new Set<string>() };
  if (!isRepository) return { ...archive, workspace: await withSubmodules(workspace, eventCommit, api) };
  try {
    return {
      root,
      workspace,
      commit: headCommit(root),
      hasGit: true,
      modified: new Set(modifiedFiles(root, workspace)),
    };
  } catch (error) {
    if (!(error instanceof GitFailure)) throw error;
    return { ...archive, gitFailure: error.message };
  }
}

/** An archive does not say which commits its submodules are pinned to, and an installer's release may hang on that. */
async function withSubmodules(workspace: Workspace, commit: string, api: Api | undefined): Promise<Workspace> {
  if (!workspace.read('.gitmodules')) return workspace;
  const refuse = (reason: string): never => {
    throw new UsageError(
      `The checkout was made without git, and its submodule pins cannot be read from the API: ${reason}. Install git before the checkout step.`,
    );
  };
  if (!api) return refuse('there is no token');
  const tree = await remoteTree(api, commit).catch((error: unknown) => refuse(reasonOf(error)));
  const pins = [...tree].filter(([, { mode }]) => mode === GIT_MODES.submodule);
  return overlayWorkspace(workspace, new Map(pins.map(([path, { object }]) => [path, { submodule: object }])));
}
