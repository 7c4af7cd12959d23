import { memoize } from '../core/collections.js';
import { PAGE_SIZE, type Api } from './api.js';
import { parsePatch, type Hunk } from './patch.js';

export interface PullRequest {
  readonly api: Api;
  readonly number: number;
  /** The commit that this run is about. */
  readonly head: string;
}

/** GitHub lists no more of a pull request's files. */
export const MOST_LISTED_FILES = 3000;

/** What every request about the pull request names. */
export function addressOf({ api, number }: PullRequest): { owner: string; repo: string; pull_number: number } {
  return { ...api.repository, pull_number: number };
}

/** The hunks of each changed file. A large or binary file has none, and takes no comments. */
export const hunksOf = memoize(async (pull: PullRequest): Promise<ReadonlyMap<string, readonly Hunk[]>> => {
  const { octokit } = pull.api;
  const files = await octokit.paginate(octokit.rest.pulls.listFiles, { ...addressOf(pull), per_page: PAGE_SIZE });
  return new Map(files.map(({ filename, patch }) => [filename, parsePatch(patch ?? '')]));
});

/** Whether a later push has overtaken this run, whose comments would then undo those of the next. */
export async function headHasMoved(pull: PullRequest): Promise<boolean> {
  const { data } = await pull.api.octokit.rest.pulls.get(addressOf(pull));
  return data.head.sha !== pull.head;
}
