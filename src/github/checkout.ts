import { resolve } from 'node:path';
import { UsageError } from '../core/usage-error.js';
import { count } from '../core/wording.js';
import { isCandidate } from '../repo/candidates.js';
import { treeEntry } from '../workspace/blobs.js';
import { headCommit, modifiedFiles, treeOf } from '../workspace/commits.js';
import { diskWorkspace, workTreeOf } from '../workspace/disk.js';
import { GIT_MODES, GitFailure, trustWorkTree } from '../workspace/git.js';
import { overlayWorkspace } from '../workspace/overlay.js';
import type { Workspace } from '../workspace/workspace.js';
import { reasonOf, type Api } from './api.js';
import { remoteBlobs, remoteTree } from './remote-tree.js';

/** The files that the job has checked out. */
export interface Checkout {
  readonly root: string;
  readonly workspace: Workspace;
  readonly commit: string;
  /** False where the checkout step downloaded an archive, or git cannot be used. */
  readonly hasGit: boolean;
  /** Sentences on what could not be read as it should be. */
  readonly notes: readonly string[];
  /** Tracked files that earlier steps have changed. */
  readonly modified: ReadonlySet<string>;
}

/** `eventCommit` is what the checkout step takes by default, and is assumed where git cannot be asked. */
export async function inspectCheckout(
  { root, paths }: { root: string; paths: readonly string[] },
  eventCommit: string,
  api: Api | undefined,
): Promise<Checkout> {
  const isRepository = workTreeOf(root) === resolve(root);
  // In a container the files have another owner, and the checkout step's own exception for them is gone.
  if (isRepository) trustWorkTree(root);
  const workspace = diskWorkspace(root, paths);
  const archive = { root, workspace, commit: eventCommit, hasGit: false, modified: new Set<string>(), notes: [] };
  if (!isRepository) return { ...archive, workspace: await withSubmodules(workspace, eventCommit, api) };
  try {
    const modified = new Set(modifiedFiles(root, workspace));
    return await withHiddenFiles({ ...archive, commit: headCommit(root), hasGit: true, modified }, api);
  } catch (error) {
    if (!(error instanceof GitFailure)) throw error;
    return { ...archive, notes: [`The checkout is read without git: ${error.message}.`] };
  }
}

/** Git cannot fetch what a sparse checkout of a private repository lacks, unless the credentials were kept. */
async function withHiddenFiles(checkout: Checkout, api: Api | undefined): Promise<Checkout> {
  const { root, commit, workspace } = checkout;
  const hidden = new Set(
    workspace.files.filter(
      (path) => isCandidate(path) && workspace.linkText(path) === undefined && workspace.isHidden(path),
    ),
  );
  if (hidden.size === 0) return checkout;
  const rows = [...treeOf(root, commit)].filter(([path]) => hidden.has(path));
  try {
    if (!api) throw new Error('there is no token');
    const blobs = await remoteBlobs(api, [...new Set(rows.map(([, { object }]) => object))]);
    const found = rows.map(([path, row]) => [path, treeEntry(row, () => blobs.get(row.object))] as const);
    return { ...checkout, workspace: overlayWorkspace(workspace, new Map(found)) };
  } catch (error) {
    const lack = `The sparse checkout leaves out ${count(hidden.size, 'file')} that git cannot fetch`;
    return { ...checkout, notes: [`${lack}, so what is in them is unknown: ${reasonOf(error)}.`] };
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
