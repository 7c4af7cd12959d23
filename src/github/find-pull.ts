import { PAGE_SIZE, type Api } from './api.js';

/** Where a pull request's commits come from. */
export interface HeadBranch {
  /** `OWNER/NAME`, of a fork or of the repository itself. */
  readonly repository: string;
  readonly branch: string;
}

export interface FoundPull {
  readonly number: number;
  readonly head: { readonly sha: string };
  readonly base: { readonly sha: string };
}

export async function pullNumbered({ octokit, repository }: Api, number: number): Promise<FoundPull> {
  return (await octokit.rest.pulls.get({ ...repository, pull_number: number })).data;
}

/** The open pull request from a branch. Anyone can push the same commit to a fork, so the commit alone does not tell. */
export async function pullFrom({ octokit, repository }: Api, from: HeadBranch): Promise<FoundPull> {
  const head = `${from.repository.replace(/\/.*/, '')}:${from.branch}`;
  const listed = await octokit.paginate(octokit.rest.pulls.list, { ...repository, head, per_page: PAGE_SIZE });
  // The repository of a pull request is null once its fork is deleted.
  const [pull, another] = listed.filter(
    ({ head: { ref, repo } }) => ref === from.branch && (repo as typeof repo | null)?.full_name === from.repository,
  );
  if (!pull || another) throw new Error(`its branch has ${pull ? 'more than one' : 'no'} open pull request`);
  return pull;
}
