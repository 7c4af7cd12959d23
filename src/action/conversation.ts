import { isAtLeast, type Finding } from '../core/finding.js';
import { FIXED } from '../github/comment-body.js';
import { draftComments, type Draft } from '../github/drafts.js';
import { editComment, ownComments, reconcile, revisedBodies, type Ledger, type OwnComment } from '../github/ledger.js';
import { headHasMoved, hunksOf, MOST_LISTED_FILES, type PullRequest } from '../github/pull-request.js';
import { postReview } from '../github/review.js';
import { keepSummaryComment } from '../github/summary-comment.js';
import { setThreadsResolved } from '../github/threads.js';
import type { Outcome } from './run.js';
import { digest } from './texts.js';

/** Everything that is said on a pull request: one review, edits to earlier comments, and the summary comment. */
export async function converse(outcome: Outcome, pull: PullRequest): Promise<void> {
  const { inputs, report, view, troubles } = outcome;
  if (!inputs.reviewComments && !inputs.summaryComment) return;
  const serious = report.findings.filter(({ severity }) => isAtLeast(severity, 'warning'));

  const planned = inputs.reviewComments
    ? await troubles.attempt('prepare the review', () => planReview(outcome, pull, serious), 'pull-requests')
    : undefined;
  // Asked last, because the list of files describes the pull request as it is now.
  if (await headHasMoved(pull).catch(() => false)) {
    troubles.note('The pull request has newer commits, so commenting is left to their run.');
    return;
  }

  const inDiff = new Set<Finding>();
  if (planned) {
    const { ledger, drafts } = planned;
    const post = (): Promise<Finding[]> => postReview(pull, inputs.name, drafts, view.locate);
    const posted = drafts.length > 0 ? await troubles.attempt('post the review', post, 'pull-requests') : [];
    for (const finding of posted ?? []) inDiff.add(finding);
    const deleted = await reviseComments(outcome, pull, ledger);
    // A comment that is outdated, or was once marked fixed, is easily overlooked.
    for (const [finding, comment] of ledger.matched)
      if (comment.lines && comment.marker.state !== FIXED && !deleted.has(comment)) inDiff.add(finding);
  }
  if (inputs.summaryComment)
    await summarise(
      outcome,
      pull,
      serious.filter((finding) => !inDiff.has(finding)),
      inDiff.size,
    );
}

async function planReview(
  outcome: Outcome,
  pull: PullRequest,
  findings: readonly Finding[],
): Promise<{ ledger: Ledger; drafts: Draft[] }> {
  const { inputs, report, view, troubles } = outcome;
  const ledger = reconcile(await ownComments(pull, inputs.name), report, view);
  const uncommented = findings.filter((finding) => !ledger.matched.has(finding));
  // Earlier comments count, or each run of the job would add as many again.
  const room = inputs.maxComments - ledger.matched.size;
  if (uncommented.length === 0 || room <= 0) return { ledger, drafts: [] };

  const hunks = await hunksOf(pull);
  if (hunks.size >= MOST_LISTED_FILES)
    troubles.note(`GitHub lists only ${MOST_LISTED_FILES} files of a pull request, so the others get no comments.`);
  return { ledger, drafts: draftComments(uncommented, { view, hunks, ledger, room }) };
}

/** Gives the comments that turn out to be deleted. */
async function reviseComments(
  { inputs, report, view, troubles }: Outcome,
  pull: PullRequest,
  ledger: Ledger,
): Promise<Set<OwnComment>> {
  const deleted = new Set<OwnComment>();
  // Only threads whose comment changes now, so that what a person has resolved or reopened stays so.
  const resolved = new Map<string, boolean>();
  const edit = async (): Promise<void> => {
    for (const [comment, body] of revisedBodies(ledger, report, view)) {
      const isGone = ledger.gone.includes(comment);
      if (!(await editComment(pull, comment, body))) deleted.add(comment);
      else if (isGone || comment.marker.state === FIXED) resolved.set(comment.nodeId, isGone);
    }
  };
  await troubles.attempt('update earlier comments', edit, 'pull-requests');
  if (inputs.resolveThreads && resolved.size > 0)
    await troubles.attempt('resolve threads', () => setThreadsResolved(pull, resolved), 'contents');
  return deleted;
}

async function summarise(
  outcome: Outcome,
  pull: PullRequest,
  uncommented: readonly Finding[],
  inDiff: number,
): Promise<void> {
  const { inputs, report, troubles } = outcome;
  const { changed = false, silenced = [] } = report.configuration ?? {};
  // That a file cannot be read is said by its own finding, and new comments or layout are no news.
  const hasPlan = report.changes.some(({ status }) => status !== 'unreadable' && status !== 'unchanged');
  const comment = {
    name: inputs.name,
    text: digest(outcome, uncommented, inDiff),
    worthAComment: uncommented.length > 0 || hasPlan || changed || silenced.length > 0,
  };
  await troubles.attempt('post the summary comment', () => keepSummaryComment(pull, comment), 'pull-requests');
}
