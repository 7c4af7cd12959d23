import { PAGE_SIZE } from './api.js';
import type { PullRequest } from './pull-request.js';

interface Thread {
  readonly id: string;
  readonly isResolved: boolean;
  readonly comments: { readonly nodes: readonly { readonly id: string }[] };
}

interface ThreadPage {
  readonly nodes: readonly Thread[];
  readonly pageInfo: { readonly hasNextPage: boolean; readonly endCursor: string | null };
}

const THREADS = `query ($owner: String!, $repo: String!, $number: Int!, $cursor: String) {
  repository(owner: $owner, name: $repo) {
    pullRequest(number: $number) {
      reviewThreads(first: ${PAGE_SIZE}, after: $cursor) {
        nodes { id isResolved comments(first: 1) { nodes { id } } }
        pageInfo { hasNextPage endCursor }
      }
    }
  }
}`;

async function threadsOf(pull: PullRequest, cursor: string | null = null): Promise<Thread[]> {
  const { api, number } = pull;
  const { repository } = await api.graphql<{ repository: { pullRequest: { reviewThreads: ThreadPage } } }>(THREADS, {
    ...api.repository,
    number,
    cursor,
  });
  const { nodes, pageInfo } = repository.pullRequest.reviewThreads;
  return [...nodes, ...(pageInfo.hasNextPage ? await threadsOf(pull, pageInfo.endCursor) : [])];
}

/** Resolves or reopens threads. `wanted` says, by the node id of its first comment, whether each is to be resolved. */
export async function setThreadsResolved(pull: PullRequest, wanted: ReadonlyMap<string, boolean>): Promise<void> {
  for (const { id, isResolved, comments } of await threadsOf(pull)) {
    const resolve = wanted.get(comments.nodes[0]?.id ?? '') ?? isResolved;
    if (resolve === isResolved) continue;
    const mutation = resolve ? 'resolveReviewThread' : 'unresolveReviewThread';
    await pull.api.graphql(
      `mutation ($threadId: ID!) { ${mutation}(input: { threadId: $threadId }) { thread { id } } }`,
      {
        threadId: id,
      },
    );
  }
}
