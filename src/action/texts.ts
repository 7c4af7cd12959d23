import type { Finding } from '../core/finding.js';
import { count } from '../core/wording.js';
import { BODY_BYTES } from '../github/api.js';
import { fleetSections } from '../report/fleet/markdown.js';
import { link } from '../report/markdown/escape.js';
import { fit } from '../report/markdown/sections.js';
import {
  changeSections,
  findingSections,
  fullSummary,
  verdictSection,
  type SummaryOptions,
} from '../report/markdown/summary.js';
import type { Outcome } from './run.js';

/** Leaves room for the marker. */
const TEXT_BYTES = BODY_BYTES - 2000;
/** A conversation has less room than a page of its own. */
const MOST_IN_FULL = 10;

function optionsOf({ inputs: { name, failOn }, view, troubles }: Outcome): SummaryOptions {
  return { name, failOn, locate: view.locate, notes: troubles.notes };
}

export function jobSummary(outcome: Outcome): string {
  return fullSummary(outcome.report, optionsOf(outcome));
}

/**
 * The verdict, some findings and the plan: the text of the summary comment, the check run and the tracking issue.
 * `inDiff` further findings have review comments.
 */
export function digest(outcome: Outcome, findings: readonly Finding[], inDiff = 0): string {
  const { report, view, event } = outcome;
  const run = event.runUrl === undefined ? '' : ` · ${link('Full report', event.runUrl)}`;
  return fit(
    [
      verdictSection(report, optionsOf(outcome)),
      ...fleetSections(report.fleet, view.locate),
      { opening: inDiff > 0 ? `See the diff for comments on ${count(inDiff, 'finding')}.` : '' },
      ...findingSections(inDiff > 0 ? 'Other findings' : 'Findings', findings, view.locate, MOST_IN_FULL),
      ...changeSections(report, view.locate),
      { opening: `<sub>As of ${view.head.commit}${run}</sub>` },
    ],
    TEXT_BYTES,
  );
}
