import type { Api } from '../github/api.js';
import type { Checkout } from '../github/checkout.js';
import { certainMergeBase, parentsOf } from '../source/commits.js';
import type { Event } from './event.js';

/** The commit that the checkout is to be compared with. It throws, with the reason, where there is none. */
export async function baselineCommit(
  { head, base, pullNumber }: Event & { base: string },
  checkout: Checkout,
  api: Api | undefined,
): Promise<string> {
  const { root, commit, hasGit } = checkout;
  const requireApi = (): Api => api ?? fail('git cannot tell which commit that is, and there is no token');
  if (pullNumber === undefined) return commit === head ? base : fail('the checkout is not the commit of this event');

  if (commit === head) {
    const local = hasGit ? certainMergeBase(root, base, commit) : undefined;
    if (local !== undefined) return local;
    const { octokit, repository } = requireApi();
    const basehead = `${base}...${commit}`;
    const { data } = await octokit.rest.repos.compareCommitsWithBasehead({ ...repository, basehead, per_page: 1 });
    return data.merge_base_commit.sha;
  }

  // The test merge names the base that it was made on. The one in the event can be older.
  const [first, second] = hasGit ? parentsOf(root, commit) : await remoteParents(requireApi(), commit);
  return first !== undefined && second === head
    ? first
    : fail('the checkout is neither the head of the pull request nor its test merge');
}

async function remoteParents({ octokit, repository }: Api, commit: string): Promise<string[]> {
  const { data } = await octokit.rest.git.getCommit({ ...repository, commit_sha: commit });
  return data.parents.map(({ sha }) => sha);
}

function fail(reason: string): never {
  throw new Error(reason);
}
