import { context } from '@actions/github';
import { UsageError } from '../core/usage-error.js';
import type { Repository } from '../github/api.js';
import type { HeadBranch } from '../github/find-pull.js';
import { isCommitId } from '../workspace/commits.js';

/** What the head is compared with. */
export type Base =
  | { readonly kind: 'commit'; readonly commit: string }
  /** `commit` is the tip of the base branch, which may be stale. */
  | { readonly kind: 'pull-request'; readonly commit: string }
  | { readonly kind: 'tip' | 'merge-base'; readonly branch: string };

/** What the run is about. */
export interface Event {
  readonly name: string;
  readonly repository: Repository;
  readonly repositoryUrl: string;
  readonly runUrl: string | undefined;
  /** The commit that the checkout step takes by default. */
  readonly defaultCommit: string;
  /** The commit that people see; absent where that is whatever is checked out. */
  readonly head?: string;
  readonly base?: Base;
  readonly pullNumber?: number;
  /** Set where the job runs on the default branch but is about a pull request: what the event says of that. */
  readonly pullElsewhere?: { readonly number: number } | HeadBranch;
  /** A scheduled or manual run on the default branch, which may speak for the whole repository. */
  readonly isAudit?: boolean;
}

interface Payload {
  readonly pull_request?: { number: number; head: { sha: string }; base: { sha: string } };
  readonly merge_group?: { head_sha: string; base_ref: string };
  readonly issue?: { number: number; pull_request?: object };
  readonly workflow_run?: {
    event: string;
    head_sha: string;
    head_branch: string | null;
    head_repository: { full_name: string } | null;
  };
  readonly before?: string;
  readonly repository?: { default_branch?: string };
}

type Subject = Pick<Event, 'head' | 'base' | 'pullNumber' | 'pullElsewhere' | 'isAudit'>;

const BRANCHES = 'refs/heads/';

/** The complaint about an event whose checkout is not the change that it is about. */
export function wrongTree(eventName: string): UsageError {
  return new UsageError(
    `The ${eventName} event checks out the default branch, so the pull request would pass without being checked. Use the pull_request event. Pull requests from forks get annotations, the job summary and the verdict there too, and review comments through the "report" input.`,
  );
}

function pullRequest({ pull_request: pull }: Payload): Subject {
  if (!pull) throw new UsageError(`The ${context.eventName} event names no pull request.`);
  return { pullNumber: pull.number, head: pull.head.sha, base: { kind: 'pull-request', commit: pull.base.sha } };
}

/** The event's own base is the previous entry of the queue, whose faults a green last entry would merge. */
function mergeGroup({ merge_group: group }: Payload): Subject {
  if (!group?.base_ref) throw new UsageError('The merge_group event names no base branch.');
  return { head: group.head_sha, base: { kind: 'tip', branch: group.base_ref.replace(BRANCHES, '') } };
}

function push({ before, repository }: Payload): Subject {
  const { sha: head, ref } = context;
  const branch = repository?.default_branch;
  if (branch !== undefined && ref.startsWith(BRANCHES) && ref !== BRANCHES + branch)
    return { head, base: { kind: 'merge-base', branch } };
  // A first push has a commit of zeros before it.
  return { head, base: isCommitId(before) ? { kind: 'commit', commit: before } : undefined };
}

function workflowRun({ workflow_run: run }: Payload): Subject {
  if (!run?.event.startsWith('pull_request')) return {};
  const pullElsewhere = { repository: run.head_repository?.full_name ?? '', branch: run.head_branch ?? '' };
  return { head: run.head_sha, pullElsewhere };
}

function audit({ repository }: Payload): Subject {
  const branch = repository?.default_branch;
  return { isAudit: branch === undefined || context.ref === BRANCHES + branch };
}

const SUBJECTS: Partial<Record<string, (payload: Payload) => Subject>> = {
  pull_request: pullRequest,
  pull_request_review: pullRequest,
  pull_request_review_comment: pullRequest,
  pull_request_target: () => {
    throw wrongTree(context.eventName);
  },
  issue_comment: ({ issue }) => (issue?.pull_request ? { pullElsewhere: { number: issue.number } } : {}),
  workflow_run: workflowRun,
  merge_group: mergeGroup,
  push,
  schedule: audit,
  workflow_dispatch: audit,
};

/** `otherRepository` is what is checked out, where that is not the workflow's own. The event says nothing about it. */
export function readEvent(otherRepository: string | undefined): Event {
  const own = `${context.repo.owner}/${context.repo.repo}`;
  const fullName = otherRepository ?? own;
  const [owner = '', repo = ''] = fullName.split('/');
  const subject = SUBJECTS[context.eventName]?.(context.payload as Payload) ?? {};
  return {
    ...(fullName.toLowerCase() === own.toLowerCase() ? subject : { isAudit: 'isAudit' in subject }),
    name: context.eventName,
    repository: { owner, repo },
    repositoryUrl: `${context.serverUrl}/${fullName}`,
    runUrl: context.runId ? `${context.serverUrl}/${own}/actions/runs/${context.runId}` : undefined,
    defaultCommit: context.sha,
  };
}
