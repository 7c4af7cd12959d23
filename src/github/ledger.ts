import { groupBy } from '../core/collections.js';
import type { Finding } from '../core/finding.js';
import { isWithin } from '../core/paths.js';
import type { Report } from '../engine/report.js';
import { PAGE_SIZE, reaches } from './api.js';
import { closedComment, findingComment, FIXED, headlineIn, headlineOf } from './comment-body.js';
import type { HeadView } from './head-view.js';
import type { Marker } from './marker.js';
import { ownPosts } from './ownership.js';
import { addressOf, type PullRequest } from './pull-request.js';
import { suggestionFor, type Lines } from './suggestion.js';

/** A review comment that an earlier run wrote. */
export interface OwnComment {
  readonly id: number;
  readonly nodeId: string;
  readonly body: string;
  readonly marker: Marker;
  readonly file: string;
  /** Absent once the lines have changed, and GitHub shows the comment as outdated. */
  readonly lines: Lines | undefined;
}

/** The comments of earlier runs, set against the findings of this one. */
export interface Ledger {
  readonly matched: ReadonlyMap<Finding, OwnComment>;
  /** Comments that still read as open, although their findings are gone. */
  readonly gone: readonly OwnComment[];
}

export async function ownComments(pull: PullRequest, name: string): Promise<OwnComment[]> {
  const { octokit } = pull.api;
  const all = await octokit.paginate(octokit.rest.pulls.listReviewComments, {
    ...addressOf(pull),
    per_page: PAGE_SIZE,
  });
  const own = await ownPosts(
    pull.api,
    all.filter(({ in_reply_to_id }) => !in_reply_to_id),
    { kind: 'finding', name },
  );
  return own.map(({ id, node_id, body, marker, path, line, start_line }) => ({
    id,
    nodeId: node_id,
    body,
    marker,
    file: path,
    lines: line ? { first: start_line ?? line, last: line } : undefined,
  }));
}

const isSyntaxRule = (rule = ''): boolean => rule.startsWith('syntax/');

function pair(comments: readonly OwnComment[], findings: readonly Finding[], view: HeadView): Map<Finding, OwnComment> {
  const matched = new Map<Finding, OwnComment>();
  const free = new Set(comments);
  const match = (finding: Finding, comment: OwnComment | undefined): void => {
    if (comment && free.delete(comment)) matched.set(finding, comment);
  };
  const byFile = groupBy(comments, ({ file }) => file);
  const matchOnLine = (isAlike: (finding: Finding, comment: OwnComment) => boolean): void => {
    for (const finding of findings) {
      const neighbours = matched.has(finding) ? undefined : byFile.get(finding.file);
      const line = (neighbours && view.translate(finding)?.line) ?? 0;
      const isThere = ({ lines }: OwnComment): boolean =>
        lines !== undefined && lines.first <= line && line <= lines.last;
      match(
        finding,
        neighbours?.find((comment) => free.has(comment) && isThere(comment) && isAlike(finding, comment)),
      );
    }
  };

  // Findings that differ in nothing but their place trade fingerprints when one goes, so the line is asked first.
  matchOnLine((finding, { body }) => headlineIn(body) === headlineOf(finding));
  const byFingerprint = groupBy(free, ({ marker }) => marker.id);
  for (const finding of findings)
    if (!matched.has(finding)) match(finding, byFingerprint.get(finding.fingerprint)?.shift());
  // A newer release, or a change elsewhere, can reword a finding and so change its fingerprint.
  matchOnLine(({ rule }, { marker }) => marker.rule === rule && marker.state !== FIXED);
  return matched;
}

export function reconcile(
  comments: readonly OwnComment[],
  { findings, changes, failedRules = [] }: Report,
  view: HeadView,
): Ledger {
  const matched = pair(comments, findings, view);
  const taken = new Set(matched.values());
  // A syntax error hides the other faults of its file and its cluster, which is not the same as fixing them.
  const unreadable = [
    ...new Set(
      findings.filter(({ rule, severity }) => isSyntaxRule(rule) && severity === 'error').map(({ file }) => file),
    ),
    ...changes.filter(({ status }) => status === 'unreadable').map(({ path }) => path),
  ];
  const isHidden = ({ marker, file }: OwnComment): boolean =>
    failedRules.some(({ rule }) => rule === marker.rule) ||
    (!isSyntaxRule(marker.rule) && unreadable.some((path) => isWithin(file, path)));
  const gone = comments.filter(
    (comment) => !taken.has(comment) && comment.marker.state !== FIXED && !isHidden(comment),
  );
  return { matched, gone };
}

/** The new body of each comment whose finding is gone, is back, or is now worded differently. */
export function revisedBodies({ matched, gone }: Ledger, report: Report, view: HeadView): Map<OwnComment, string> {
  const reasons = new Map(report.suppressed.map(({ fingerprint, reason }) => [fingerprint, reason]));
  const bodies = new Map<OwnComment, string>();
  for (const comment of gone) {
    const { body, marker } = comment;
    bodies.set(comment, closedComment(body, marker, view.head.commit, reasons.get(marker.id ?? '')));
  }
  for (const [finding, comment] of matched) {
    if (headlineIn(comment.body) === headlineOf(finding)) continue;
    const [onHead, file] = [view.translate(finding), view.head.workspace.read(comment.file)];
    const suggestion = onHead && file && suggestionFor(onHead, file);
    const fits = suggestion?.first === comment.lines?.first && suggestion?.last === comment.lines?.last;
    bodies.set(comment, findingComment(finding, comment.marker.name, view.locate, fits ? suggestion : undefined));
  }
  return bodies;
}

/** Gives false if the comment has been deleted. */
export function editComment({ api }: PullRequest, { id }: OwnComment, body: string): Promise<boolean> {
  return reaches(api.octokit.rest.pulls.updateReviewComment({ ...api.repository, comment_id: id, body }));
}
