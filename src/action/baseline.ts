import type { Api } from '../github/api.js';
import { branchTip, certainMergeBase, parentsOf } from '../workspace/commits.js';
import type { Base } from './event.js';
import type { CheckedOut } from './run.js';

/** The commit that the checkout is to be compared with. It throws, with the reason, where there is none. */
export async function baselineCommit(run: CheckedOut, base: Base): Promise<string> {
  const isHead = run.checkout.commit === run.event.head;
  if (base.kind === 'pull-request') {
    if (isHead) return mergeBaseWith(run, base.commit);
    // The test merge names the base that it was made on. The one in the event can be older.
    return (await mergedInto(run)) ?? fail('the checkout is neither the head of the pull request nor its test merge');
  }
  if (!isHead) fail('the checkout is not the commit of this event');
  if (base.kind === 'commit') return base.commit;
  const tip = await tipOf(run, base.branch);
  return base.kind === 'tip' ? tip : mergeBaseWith(run, tip);
}

/** Whether the checkout is the event's head, or a merge of it. Without git that cannot be known. */
export async function showsTheChange(run: CheckedOut): Promise<boolean> {
  const { checkout, event } = run;
  return checkout.hasGit && (checkout.commit === event.head || (await mergedInto(run)) !== undefined);
}

/** What the event's head was merged into, if the checkout is such a merge. */
async function mergedInto({ checkout: { root, commit, hasGit }, event, api }: CheckedOut): Promise<string | undefined> {
  const [first, second] = hasGit ? parentsOf(root, commit) : await remoteParents(required(api), commit);
  return second !== undefined && second === event.head ? first : undefined;
}

async function remoteParents({ octokit, repository }: Api, commit: string): Promise<string[]> {
  const { data } = await octokit.rest.git.getCommit({ ...repository, commit_sha: commit });
  return data.parents.map(({ sha }) => sha);
}

async function tipOf({ checkout, api }: CheckedOut, branch: string): Promise<string> {
  const local = checkout.hasGit ? branchTip(checkout.root, branch) : undefined;
  if (local !== undefined) return local;
  const { octokit, repository } = required(api);
  return (await octokit.rest.repos.getBranch({ ...repository, branch })).data.commit.sha;
}

async function mergeBaseWith({ checkout: { root, commit, hasGit }, api }: CheckedOut, other: string): Promise<string> {
  const local = hasGit ? certainMergeBase(root, other, commit) : undefined;
  if (local !== undefined) return local;
  const { octokit, repository } = required(api);
  const basehead = `${other}...${commit}`;
  const { data } = await octokit.rest.repos.compareCommitsWithBasehead({ ...repository, basehead, per_page: 1 });
  return data.merge_base_commit.sha;
}

function required(api: Api | undefined): Api {
  return api ?? fail('git cannot tell which commit that is, and there is no token');
}

function fail(reason: string): never {
  throw new Error(reason);
}
