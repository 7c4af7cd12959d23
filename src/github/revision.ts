import { createHash } from 'node:crypto';
import { isCandidate } from '../repo/candidates.js';
import { treeEntry } from '../workspace/blobs.js';
import { obtainCommit, treeOf } from '../workspace/commits.js';
import { GIT_MODES, GitFailure } from '../workspace/git.js';
import { LIMITS } from '../core/limits.js';
import type { Change } from '../workspace/overlay.js';
import { otherRevision, revisionWorkspace } from '../workspace/revision.js';
import type { Workspace } from '../workspace/workspace.js';
import { reasonOf, type Api } from './api.js';
import type { Checkout } from './checkout.js';
import { unpatchedLines } from './patch.js';
import { hunksOf, type PullRequest } from './pull-request.js';
import { remoteBlobs, remoteTree, type Tree } from './remote-tree.js';

export interface RevisionSources {
  readonly checkout: Checkout;
  readonly api: Api | undefined;
  /** Its patches save a request for each changed file. */
  readonly pull?: PullRequest;
}

/**
 * Another commit as a workspace, from git or else from the API. The work tree is not touched.
 * Through the API, `only` limits the files that are downloaded. It throws, with the reason, where neither works.
 */
export async function obtainRevision(
  sources: RevisionSources,
  commit: string,
  only?: ReadonlySet<string>,
): Promise<Workspace> {
  const { checkout, api } = sources;
  if (!checkout.hasGit && commit === checkout.commit) return checkout.workspace;
  let whyNotGit = 'the checkout is read without git';
  try {
    if (checkout.hasGit) return fromGit(checkout, commit, only);
  } catch (error) {
    if (!(error instanceof GitFailure)) throw error;
    whyNotGit = error.message;
  }
  if (!api) throw new Error(`there is no token, and ${whyNotGit}`);
  return fromApi({ ...sources, api }, commit, only).catch((error: unknown) => {
    throw new Error(`${reasonOf(error)}, and ${whyNotGit}`);
  });
}

function fromGit({ root, workspace }: Checkout, commit: string, only: ReadonlySet<string> | undefined): Workspace {
  obtainCommit(root, commit);
  const revision = revisionWorkspace(root, commit, workspace);
  // A partial clone can have the commit without its files.
  const needed = [...(only ?? revision.files.filter(isCandidate))];
  if (needed.some((path) => revision.isHidden(path) && !workspace.isHidden(path)))
    throw new GitFailure('git cannot fetch the files that the partial clone lacks');
  return revision;
}

async function fromApi(
  sources: RevisionSources & { api: Api },
  commit: string,
  only: ReadonlySet<string> | undefined,
): Promise<Workspace> {
  const { checkout, api } = sources;
  const here = checkout.hasGit ? treeOf(checkout.root, checkout.commit) : await remoteTree(api, checkout.commit);
  const there = await remoteTree(api, commit);
  const differs = (path: string): boolean =>
    here.get(path)?.object !== there.get(path)?.object ||
    here.get(path)?.mode !== there.get(path)?.mode ||
    checkout.modified.has(path);
  const paths = [...(only ?? new Set([...here.keys(), ...there.keys(), ...checkout.workspace.files]))].filter(
    (path) => differs(path) || !there.has(path),
  );
  const rows = paths
    .filter((path) => only ?? isCandidate(path))
    .flatMap((path) => there.get(path) ?? [])
    .filter(({ mode }) => mode !== GIT_MODES.submodule);
  const wanted = new Set(rows.map(({ object }) => object));
  const guessed = new Map((await likelyBlobs(sources, wanted, here)).map((bytes) => [blobId(bytes), bytes]));
  const downloaded = await remoteBlobs(
    api,
    [...wanted].filter((object) => !guessed.has(object)),
  );
  const changes = paths.map((path): [string, Change] => {
    const row = there.get(path);
    return [path, row ? treeEntry(row, () => guessed.get(row.object) ?? downloaded.get(row.object)) : null];
  });
  return otherRevision(checkout.workspace, new Map(changes));
}

function blobId(bytes: Buffer): string {
  return createHash('sha1').update(`blob ${bytes.length}\0`).update(bytes).digest('hex');
}

/** Files that are checked out under another name, or that a patch gives back. Their ids show which guesses are right. */
async function likelyBlobs(
  { checkout, pull }: RevisionSources,
  wanted: ReadonlySet<string>,
  here: Tree,
): Promise<Buffer[]> {
  const bytesOf = (path: string): Buffer =>
    Buffer.from(
      checkout.workspace.read(path)?.path === path ? checkout.workspace.store.read(path, LIMITS.fileBytes).bytes : [],
    );
  const moved = [...here].filter(([, { object }]) => wanted.has(object)).map(([path]) => bytesOf(path));
  const patches = pull && wanted.size > 0 ? await hunksOf(pull).catch(() => []) : [];
  const unpatched = [...patches].flatMap(([path, hunks]) => {
    const text = unpatchedLines(bytesOf(path).toString(), hunks).join('\n');
    return [Buffer.from(`${text}\n`), Buffer.from(text)];
  });
  return [...moved, ...unpatched];
}
