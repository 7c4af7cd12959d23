import { createHash } from 'node:crypto';
import type { Finding } from '../core/finding.js';
import { sentence, type Locate } from '../report/markdown/finding.js';
import { countFindings } from '../engine/summarise.js';
import { describeCounts } from '../report/totals.js';
import { createOnce, isHttpError, PAGE_SIZE } from './api.js';
import { findingComment } from './comment-body.js';
import type { Draft } from './drafts.js';
import { ownComments } from './ledger.js';
import { marked, type Marker } from './marker.js';
import { ownPosts } from './ownership.js';
import { addressOf, type PullRequest } from './pull-request.js';

interface OwnReview {
  readonly id: number;
  readonly state: string;
  readonly marker: Marker;
}

async function ownReviews(pull: PullRequest, marker: Marker): Promise<OwnReview[]> {
  const { octokit } = pull.api;
  const all = await octokit.paginate(octokit.rest.pulls.listReviews, { ...addressOf(pull), per_page: PAGE_SIZE });
  return ownPosts(pull.api, all, marker);
}

/** Posts one review, and gives the findings that have a comment afterwards. */
export async function postReview(
  pull: PullRequest,
  name: string,
  drafts: readonly Draft[],
  locate: Locate,
): Promise<Finding[]> {
  const { pulls } = pull.api.octokit.rest;
  const findings = drafts.map(({ finding }) => finding);
  const digest = createHash('sha256').update([pull.head, ...findings.map(({ fingerprint }) => fingerprint)].join());
  const marker: Marker = { kind: 'review', name, id: digest.digest('hex').slice(0, 16) };
  const isThisOne = (review: OwnReview): boolean => review.marker.id === marker.id && review.state !== 'PENDING';
  const findReview = async (): Promise<OwnReview | undefined> => (await ownReviews(pull, marker)).find(isThisOne);
  const opening = `**${sentence(name)}** found ${describeCounts(countFindings(findings))} in this diff.`;

  const earlier = await ownReviews(pull, marker);
  // Its comments were rejected, or someone has deleted them.
  if (earlier.some(isThisOne)) return [];
  // GitHub takes no review from an author who has one pending.
  for (const { id } of earlier.filter(({ state }) => state === 'PENDING'))
    await pulls.deletePendingReview({ ...addressOf(pull), review_id: id });

  const comments = drafts.map(({ finding, first, last, suggestion }) => ({
    path: finding.file,
    body: findingComment(finding, name, locate, suggestion),
    line: last,
    side: 'RIGHT',
    ...(first < last && { start_line: first, start_side: 'RIGHT' }),
  }));
  const review = { ...addressOf(pull), commit_id: pull.head, body: marked(marker, opening), comments };
  try {
    const outcome = await createOnce<OwnReview | 'posted'>(
      () => pulls.createReview({ ...review, event: 'COMMENT' }).then(() => 'posted' as const),
      findReview,
    );
    if (outcome === 'posted') return findings;
  } catch (error) {
    // The body of a rejected review can survive, and would point at comments that are not there.
    const survivor = isHttpError(error) && error.status === 422 ? await findReview() : undefined;
    const body = marked(marker, `${opening} GitHub did not accept the comments, so the summary lists them.`);
    if (survivor) await pulls.updateReview({ ...addressOf(pull), review_id: survivor.id, body });
    throw error;
  }
  const arrived = new Set((await ownComments(pull, name)).map((comment) => comment.marker.id));
  return findings.filter(({ fingerprint }) => arrived.has(fingerprint));
}
