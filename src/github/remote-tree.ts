import type { TreeRow } from '../workspace/git.js';
import { LIMITS } from '../core/limits.js';
import type { Api } from './api.js';

export type Tree = ReadonlyMap<string, TreeRow>;

/** The files, links and submodules of a commit, from the API. */
export async function remoteTree({ octokit, repository }: Api, commit: string): Promise<Tree> {
  const { tree } = (await octokit.rest.git.getCommit({ ...repository, commit_sha: commit })).data;
  const { data } = await octokit.rest.git.getTree({ ...repository, tree_sha: tree.sha, recursive: 'true' });
  if (data.truncated) throw new Error('it has more files than the API lists');
  // A file past the size limit is read on neither side, so it is not worth downloading.
  const rows = data.tree.filter(({ type, size = 0 }) => type !== 'tree' && size <= LIMITS.fileBytes);
  return new Map(rows.map(({ path, mode, sha }) => [path, { mode, object: sha }]));
}

/** A workflow's token has 1,000 requests an hour, shared with all other jobs of the repository. */
export const MOST_BLOB_REQUESTS = 200;

export async function remoteBlobs(
  { octokit, repository }: Api,
  objects: readonly string[],
): Promise<Map<string, Buffer>> {
  if (objects.length > MOST_BLOB_REQUESTS)
    throw new Error(`${objects.length} files are too many to download one by one`);
  const blobs = new Map<string, Buffer>();
  for (const object of objects) {
    const { data } = await octokit.rest.git.getBlob({ ...repository, file_sha: object });
    blobs.set(object, Buffer.from(data.content, 'base64'));
  }
  return blobs;
}
