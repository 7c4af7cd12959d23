import { changedFiles, currentLine, hunkHeaders, rowsBetween } from './diffs.js';
import { gitBytes } from './origin.js';
import type { StandIn } from './stand-in.js';

export class Refusal extends Error {
  constructor(
    readonly status: number,
    message: string,
    /** The action could have known better. */
    readonly isViolation = status === 422,
  ) {
    super(message);
  }
}

function demand(condition: unknown, message: string): void {
  if (!condition) throw new Refusal(422, message);
}

function demandFits(body: string): void {
  demand(body.length <= 65_536, 'Body is too long (maximum is 65536 characters)');
}

function found<T extends { id: number }>(items: T[], id: string): T {
  const item = items.find((candidate) => candidate.id === Number(id));
  if (!item) throw new Refusal(404, 'Not Found', true);
  return item;
}

function editBody(item, { body }) {
  demandFits(body);
  return Object.assign(item, { body });
}

function applyToCheckRun(run, { output, ...fields }) {
  for (const note of output?.annotations ?? []) {
    demand(note.start_line >= 1 && note.end_line >= note.start_line, 'bad annotation lines');
    demand(note.start_line === note.end_line || !(note.start_column || note.end_column), 'columns need a single line');
    demand(!(note.start_column > note.end_column), 'bad annotation columns');
    demand((note.title ?? '').length <= 255 && Buffer.byteLength(note.message) <= 65_536, 'annotation is too long');
  }
  demand(!output || (output.title && Buffer.byteLength(output.summary) <= 65_535), 'bad output');
  demand(fields.status !== 'completed' || fields.conclusion, 'a completed run needs a conclusion');
  run.annotations.push(...(output?.annotations ?? []));
  Object.assign(run, fields, fields.conclusion && { status: 'completed' });
  run.output = { ...run.output, ...output, annotations: undefined, annotations_count: run.annotations.length };
  return run;
}

function listedFiles(hub: StandIn, commit: string) {
  return changedFiles(hub.origin, commit).map((file) =>
    hub.withoutPatch.has(file.filename) ? { filename: file.filename } : file,
  );
}

function createReview(hub: StandIn, { body: { comments = [], commit_id, event, body } }) {
  demand(event === 'COMMENT' && body && commit_id, 'a review needs an event, a body and a commit');
  if (hub.reviews.some(({ state, user }) => state === 'PENDING' && user.login === hub.login))
    throw new Refusal(422, 'User can only have one pending review per pull request', false);
  if (comments.length > 30) throw new Refusal(502, 'Server Error', true);
  const files = listedFiles(hub, commit_id);
  for (const { path, line, start_line = line, side, start_side, position, body: text } of comments) {
    const hunks = hunkHeaders(files.find(({ filename }) => filename === path)?.patch);
    demand(side === 'RIGHT' && position === undefined, 'bad side');
    demand(start_line === line ? !start_side : start_line < line && start_side === 'RIGHT', 'bad range');
    demand(
      hunks.some(({ start, length }) => start <= start_line && line < start + length),
      'Line could not be resolved',
    );
    demandFits(text);
    const patch = files.find(({ filename }) => filename === path)?.patch;
    if (text.includes('```suggestion') && rowsBetween(patch, start_line, line).some((row) => row.startsWith('-')))
      hub.violations.push('a suggestion that spans a deleted line cannot be committed');
  }
  const review = hub.add(hub.reviews, { body, commit_id, state: 'COMMENTED' });
  for (const comment of comments)
    hub.add(hub.reviewComments, { ...comment, commit_id, pull_request_review_id: review.id });
  return review;
}

function listReviewComments(hub: StandIn) {
  const tip = hub.origin.tip('topic');
  return hub.reviewComments.map((comment) => {
    const now = (line) => (line ? currentLine(hub.origin, comment.commit_id, tip, comment.path, line) : null);
    return { ...comment, original_line: comment.line, line: now(comment.line), start_line: now(comment.start_line) };
  });
}

function pull({ origin, headRepository }: StandIn) {
  const head = { sha: origin.tip('topic'), ref: 'topic', repo: { full_name: headRepository } };
  return { number: 1, head, base: { sha: origin.tip('main') } };
}

function tree(hub: StandIn, { params }) {
  const rows = hub.origin.git('ls-tree', '-r', '-t', '-l', '-z', params.tree_sha).split('\0').slice(0, -1);
  return {
    truncated: hub.truncatesTrees,
    tree: rows.map((row) => {
      const [, mode, type, sha, size, path] = /^(\d+) (\w+) (\w+) +(\S+)\t(.*)$/s.exec(row)!;
      return { mode, type, sha, path, size: size === '-' ? undefined : Number(size) };
    }),
  };
}

/** Each operation under /repos/{owner}/{repo}: the permission that a write needs, and what it does. */
export const ROUTES: Record<string, [permission: string | null, handle: (hub: StandIn, request) => unknown]> = {
  'POST /check-runs': [
    'checks',
    (hub, { body }) => hub.add(hub.checkRuns, applyToCheckRun({ annotations: [], status: 'queued' }, body)),
  ],
  'PATCH /check-runs/{check_run_id}': [
    'checks',
    (hub, { params, body }) => applyToCheckRun(found(hub.checkRuns, params.check_run_id), body),
  ],
  'GET /check-runs/{check_run_id}': [null, (hub, { params }) => found(hub.checkRuns, params.check_run_id)],
  'GET /commits/{ref}/check-runs': [
    null,
    (hub, { params }) => ({ check_runs: hub.checkRuns.filter(({ head_sha }) => head_sha === params.ref) }),
  ],

  'GET /pulls': [
    null,
    (hub, { query }) =>
      [...hub.otherPulls, pull(hub)].filter(
        ({ head }) => `${head.repo.full_name.split('/')[0]}:${head.ref}` === query.get('head'),
      ),
  ],
  'GET /pulls/{pull_number}': [null, pull],
  'GET /pulls/{pull_number}/files': [null, (hub) => listedFiles(hub, hub.origin.tip('topic'))],
  'GET /pulls/{pull_number}/reviews': [null, (hub) => hub.reviews],
  'POST /pulls/{pull_number}/reviews': ['pull-requests', createReview],
  'PUT /pulls/{pull_number}/reviews/{review_id}': [
    'pull-requests',
    (hub, { params, body }) => editBody(found(hub.reviews, params.review_id), body),
  ],
  'DELETE /pulls/{pull_number}/reviews/{review_id}': [
    'pull-requests',
    (hub, { params }) => {
      const review = found(hub.reviews, params.review_id);
      demand(review.state === 'PENDING', 'Can not delete a non-pending pull request review');
      return hub.reviews.splice(hub.reviews.indexOf(review), 1)[0];
    },
  ],
  'GET /pulls/{pull_number}/comments': [null, listReviewComments],
  'PATCH /pulls/comments/{comment_id}': [
    'pull-requests',
    (hub, { params, body }) => editBody(found(hub.reviewComments, params.comment_id), body),
  ],

  'GET /issues/{issue_number}/comments': [null, (hub) => hub.issueComments],
  'POST /issues/{issue_number}/comments': [
    'pull-requests',
    (hub, { body }) => hub.add(hub.issueComments, editBody({}, body)),
  ],
  'PATCH /issues/comments/{comment_id}': [
    'pull-requests',
    (hub, { params, body }) => editBody(found(hub.issueComments, params.comment_id), body),
  ],
  'GET /issues': [
    null,
    (hub, { query }) => hub.issues.filter(({ state }) => ['all', state].includes(query.get('state') ?? 'open')),
  ],
  'POST /issues': [
    'issues',
    (hub, { body }) => {
      if (!hub.hasIssues) throw new Refusal(410, 'Issues are disabled for this repo');
      demand(body.title.length <= 256, 'Title is too long');
      return hub.add(hub.issues, editBody({ ...body, state: 'open' }, body));
    },
  ],
  'PATCH /issues/{issue_number}': [
    'issues',
    (hub, { params, body }) => Object.assign(editBody(found(hub.issues, params.issue_number), body), body),
  ],

  'GET /compare/{basehead}': [
    null,
    (hub, { params }) => ({
      merge_base_commit: { sha: hub.origin.git('merge-base', ...params.basehead.split('...')) },
    }),
  ],
  'GET /git/commits/{commit_sha}': [
    null,
    (hub, { params }) => {
      const [sha, ...parents] = hub.origin.git('show', '-s', '--format=%T %P', params.commit_sha).trim().split(' ');
      return { tree: { sha }, parents: parents.map((parent) => ({ sha: parent })) };
    },
  ],
  'GET /branches/{branch}': [
    null,
    (hub, { params }) => ({ commit: { sha: hub.origin.tip(decodeURIComponent(params.branch)) } }),
  ],
  'GET /git/ref/{ref}': [
    null,
    (hub, { params }) => {
      const ref = `refs/${decodeURIComponent(params.ref)}`;
      if (!hub.origin.has(ref)) throw new Refusal(404, 'Not Found');
      return { object: { sha: hub.origin.tip(ref) } };
    },
  ],
  'GET /git/trees/{tree_sha}': [null, tree],
  'GET /git/blobs/{file_sha}': [
    null,
    (hub, { params }) => ({
      encoding: 'base64',
      content: gitBytes(hub.origin.folder, 'cat-file', 'blob', params.file_sha)
        .toString('base64')
        .replace(/.{60}/g, '$&\n'),
    }),
  ],
};

/** The few GraphQL operations that the action uses. Errors arrive in the body. */
export function graphql(hub: StandIn, { query, variables }) {
  if (query.includes('viewer')) return { data: { viewer: { login: hub.login } } };
  const threads = hub.reviewComments.filter((comment) => !comment.in_reply_to_id);
  if (query.includes('reviewThreads')) {
    const start = Number(variables.cursor ?? 0);
    const nodes = threads.slice(start, start + 100).map(({ id, node_id, isResolved = false }) => ({
      id: `thread-${id}`,
      isResolved,
      comments: { nodes: [{ id: node_id }] },
    }));
    const pageInfo = { hasNextPage: start + 100 < threads.length, endCursor: String(start + 100) };
    return { data: { repository: { pullRequest: { reviewThreads: { nodes, pageInfo } } } } };
  }
  if (!hub.writable.has('contents') || !hub.writable.has('pull-requests'))
    return { data: null, errors: [{ type: 'FORBIDDEN', message: 'Resource not accessible by integration' }] };
  found(threads, variables.threadId.replace('thread-', '')).isResolved = !query.includes('unresolveReviewThread');
  return { data: {} };
}
