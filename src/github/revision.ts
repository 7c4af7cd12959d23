import { createHash } from 'node:crypto';
import { obtainCommit, treeOf, type TreeRow } from '../source/commits.js';
import { GIT_MODES } from '../source/git.js';
import { LIMITS } from '../source/limits.js';
import { overlayWorkspace, type MemoryEntry } from '../source/overlay.js';
import { revisionWorkspace, treeEntry } from '../source/revision.js';
import { UsageError } from '../source/usage-error.js';
import type { Workspace } from '../source/workspace.js';
import type { Api } from './api.js';
import type { Checkout } from './checkout.js';
import { unpatchedLines } from './patch.js';
import { hunksOf, type PullRequest } from './pull-request.js';

export interface RevisionSources {
  readonly checkout: Checkout;
  readonly api: Api | undefined;
  /** Its patches save a request for each changed file. */
  readonly pull?: PullRequest;
}

type Tree = ReadonlyMap<string, TreeRow>;

/** A workflow's token has 1,000 requests an hour, shared with all other jobs of the repository. */
const MOST_BLOB_REQUESTS = 200;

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
  if (checkout.hasGit && obtainCommit(checkout.root, commit)) {
    try {
      return revisionWorkspace(checkout.root, commit, checkout.workspace);
    } catch (error) {
      // A partial clone has the commit without its files.
      if (!(error instanceof UsageError)) throw error;
    }
  }
  if (!checkout.hasGit && commit === checkout.commit) return checkout.workspace;
  if (!api) throw new Error('git cannot fetch it, and there is no token');

  const here =
    (checkout.hasGit ? treeOf(checkout.root, checkout.commit) : undefined) ?? (await remoteTree(api, checkout.commit));
  const there = await remoteTree(api, commit);
  const differs = (path: string): boolean =>
    here.get(path)?.object !== there.get(path)?.object ||
    here.get(path)?.mode !== there.get(path)?.mode ||
    checkout.modified.has(path);
  const paths = [...(only ?? new Set([...here.keys(), ...there.keys(), ...checkout.workspace.files]))].filter(
    (path) => differs(path) || !there.has(path),
  );
  const rows = paths.flatMap((path) => there.get(path) ?? []).filter(({ mode }) => mode !== GIT_MODES.submodule);
  const blobs = await obtainBlobs({ ...sources, api }, new Set(rows.map(({ object }) => object)), here);
  const changes = paths.map((path): [string, MemoryEntry | null] => {
    const row = there.get(path);
    return [path, row ? treeEntry(row.mode, row.object, blobs.get(row.object)) : null];
  });
  return overlayWorkspace(checkout.workspace, new Map(changes));
}

async function remoteTree({ octokit, repository }: Api, commit: string): Promise<Tree> {
  const { tree } = (await octokit.rest.git.getCommit({ ...repository, commit_sha: commit })).data;
  const { data } = await octokit.rest.git.getTree({ ...repository, tree_sha: tree.sha, recursive: 'true' });
  if (data.truncated) throw new Error('git cannot fetch it, and it has more files than the API lists');
  // A file past the size limit is read on neither side, so it is not worth downloading.
  const rows = data.tree.filter(({ type, size = 0 }) => type !== 'tree' && size <= LIMITS.fileBytes);
  return new Map(rows.map(({ path, mode, sha }) => [path, { mode, object: sha }]));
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

async function obtainBlobs(
  sources: RevisionSources & { api: Api },
  wanted: ReadonlySet<string>,
  here: Tree,
): Promise<Map<string, Buffer>> {
  const { octokit, repository } = sources.api;
  const blobs = new Map((await likelyBlobs(sources, wanted, here)).map((bytes) => [blobId(bytes), bytes]));
  const missing = [...wanted].filter((object) => !blobs.has(object));
  if (missing.length > MOST_BLOB_REQUESTS)
    throw new Error(`git cannot fetch it, and ${missing.length} files are too many to download one by one`);
  for (const object of missing) {
    const { data } = await octokit.rest.git.getBlob({ ...repository, file_sha: object });
    blobs.set(object, Buffer.from(data.content, 'base64'));
  }
  return blobs;
}
