import * as core from '@actions/core';
import type { Finding } from '../core/finding.js';
import { keepAuditIssue } from '../github/audit-issue.js';
import { MOST_ANNOTATIONS, postCheckRun } from '../github/check-run.js';
import { workflowCommands } from '../report/commands.js';
import { fails, headline } from '../report/totals.js';
import { converse } from './conversation.js';
import type { Outcome } from './run.js';
import { digest } from './texts.js';

/** Tells GitHub what was found, by every means that is asked for and allowed. */
export async function publish(outcome: Outcome): Promise<void> {
  await annotate(outcome);
  if (outcome.pull) await converse(outcome, outcome.pull);
  if (outcome.inputs.auditIssue && outcome.event.isAudit) await track(outcome);
}

/** Annotates through a check run, and through workflow commands whatever that did not take. */
async function annotate(outcome: Outcome): Promise<void> {
  const { inputs, event, api, report, view, troubles } = outcome;
  const placed = report.findings.map((finding) => ({ finding, onHead: view.translate(finding) }));
  const findings = placed.flatMap(({ onHead }) => onHead ?? []);
  const annotated = new Set<Finding>();

  if (api && inputs.checkRun) {
    if (findings.length > MOST_ANNOTATIONS)
      troubles.note(`The check run annotates the worst ${MOST_ANNOTATIONS} of ${report.findings.length} findings.`);
    const run = {
      name: inputs.name,
      commit: view.head.commit,
      failed: fails(report, inputs.failOn),
      title: headline(report),
      summary: digest(outcome, report.findings),
      detailsUrl: event.runUrl,
      findings,
    };
    const post = (): Promise<void> =>
      postCheckRun(api, run, (batch) => batch.forEach((finding) => annotated.add(finding)));
    await troubles.attempt('post the check run', post, 'checks');
  }

  // The annotations of such a job would land on the default branch.
  if (event.pullElsewhere) return;
  const rest = placed.map(({ finding, onHead }) => onHead ?? finding).filter((finding) => !annotated.has(finding));
  const withLines = new Set(findings);
  for (const command of workflowCommands(rest, (finding) => withLines.has(finding))) core.info(command);
}

async function track(outcome: Outcome): Promise<void> {
  const { inputs, api, report, troubles } = outcome;
  if (!api) return;
  const audit = {
    name: inputs.name,
    title: `${inputs.name} audit: ${headline(report)}`,
    text: digest(outcome, report.findings),
    clean: !fails(report, 'warning') && !fails(report, inputs.failOn),
  };
  await troubles.attempt('update the tracking issue', () => keepAuditIssue(api, audit), 'issues');
}
