import { context } from '@actions/github';
import type { Repository } from '../github/api.js';
import { isCommitId } from '../source/commits.js';
import { UsageError } from '../source/usage-error.js';

/** What the run is about. */
export interface Event {
  readonly repository: Repository;
  readonly repositoryUrl: string;
  readonly runUrl: string | undefined;
  /** The commit that people see; absent where that is whatever is checked out. */
  readonly head?: string;
  /** What `head` is compared with. For a pull request it is the tip of the base branch, which may be stale. */
  readonly base?: string;
  readonly pullNumber?: number;
  /** A scheduled or manual run on the default branch, which may speak for the whole repository. */
  readonly isAudit?: boolean;
}

interface Payload {
  readonly pull_request?: { number: number; head: { sha: string }; base: { sha: string } };
  readonly merge_group?: { head_sha: string; base_sha: string };
  readonly before?: string;
  readonly repository?: { default_branch?: string };
}

type Subject = Pick<Event, 'head' | 'base' | 'pullNumber' | 'isAudit'>;

const WRONG_TREE = `cluster-preflight does not run on pull_request_target: that event checks out the default branch, so the pull request would pass without being looked at. Use the pull_request event. Pull requests from forks get annotations, the job summary and the verdict there too.`;

function pullRequest({ pull_request: pull }: Payload): Subject {
  if (!pull) throw new UsageError(`The ${context.eventName} event names no pull request.`);
  return { pullNumber: pull.number, head: pull.head.sha, base: pull.base.sha };
}

function audit({ repository }: Payload): Subject {
  const branch = repository?.default_branch;
  return { isAudit: branch === undefined || context.ref === `refs/heads/${branch}` };
}

const SUBJECTS: Partial<Record<string, (payload: Payload) => Subject>> = {
  pull_request: pullRequest,
  pull_request_review: pullRequest,
  pull_request_review_comment: pullRequest,
  pull_request_target: () => {
    throw new UsageError(WRONG_TREE);
  },
  merge_group: ({ merge_group: group }) => ({ head: group?.head_sha, base: group?.base_sha }),
  push: ({ before }) => ({ head: context.sha, base: before }),
  schedule: audit,
  workflow_dispatch: audit,
};

/** `otherRepository` is what is checked out, where that is not the workflow's own. The event says nothing about it. */
export function readEvent(otherRepository: string | undefined): Event {
  const own = `${context.repo.owner}/${context.repo.repo}`;
  const fullName = otherRepository ?? own;
  const [owner = '', repo = ''] = fullName.split('/');
  const subject = SUBJECTS[context.eventName]?.(context.payload as Payload) ?? {};
  const { head, base, ...rest } =
    fullName.toLowerCase() === own.toLowerCase() ? subject : { isAudit: 'isAudit' in subject };
  return {
    ...rest,
    repository: { owner, repo },
    repositoryUrl: `${context.serverUrl}/${fullName}`,
    runUrl: context.runId ? `${context.serverUrl}/${own}/actions/runs/${context.runId}` : undefined,
    // The first push of a branch has a base of zeros.
    head: isCommitId(head) ? head : undefined,
    base: isCommitId(base) ? base : undefined,
  };
}
