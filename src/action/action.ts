import * as core from '@actions/core';
import { context } from '@actions/github';
import { connect } from '../github/api.js';
import { postCheckRun } from '../github/check-run.js';
import { inspectCheckout } from '../github/checkout.js';
import { formatReport } from '../report/index.js';
import { codeBlock } from '../report/markdown/escape.js';
import { inertInLogs, truncate, visible } from '../report/plain.js';
import { checkedNothing, coverage, exitCodeOf } from '../report/totals.js';
import { UsageError } from '../source/usage-error.js';
import { readEvent } from './event.js';
import { examine, viewOfHead } from './examine.js';
import { findFolders } from './folders.js';
import { readInputs } from './inputs.js';
import { writeJobSummary, writeOutputs } from './outputs.js';
import { publish } from './publish.js';
import type { Run } from './run.js';
import { jobSummary } from './texts.js';
import { Troubles } from './troubles.js';

const CANNOT_CHECK = 'The check could not run';
const LONGEST_COMPLAINT = 10_000;

/** Runs the action as the environment describes it, and gives its exit code. */
export async function runAction(): Promise<number> {
  const troubles = new Troubles();
  let run: Run | undefined;
  try {
    const inputs = readInputs();
    const event = readEvent(inputs.repository);
    const folders = findFolders(inputs);
    const { apiUrl, graphqlUrl } = context;
    const api = inputs.token
      ? connect({ token: inputs.token, apiUrl, graphqlUrl, repository: event.repository })
      : undefined;
    const pull =
      api && event.pullNumber && event.head ? { api, number: event.pullNumber, head: event.head } : undefined;
    const checkout = await inspectCheckout(folders, context.sha, api);
    if (checkout.gitFailure !== undefined) troubles.note(`The checkout is read without git: ${checkout.gitFailure}.`);
    run = { inputs, event, api, pull, troubles, checkout };

    const report = await examine(run, folders);
    process.stdout.write(formatReport(report, 'text'));
    if (checkedNothing(report)) core.warning(coverage(report));

    const outcome = { ...run, report, view: await viewOfHead(run, report) };
    await writeOutputs(outcome);
    await troubles.attempt('post the results', () => publish(outcome));
    await writeJobSummary(jobSummary(outcome), troubles);
    return exitCodeOf(report, inputs.failOn);
  } catch (error) {
    await giveUp(error, run, troubles);
    return 1;
  } finally {
    troubles.log();
  }
}

/** Says why there is no verdict, wherever a verdict would have been looked for. */
async function giveUp(error: unknown, run: Run | undefined, troubles: Troubles): Promise<void> {
  const complaint =
    error instanceof UsageError
      ? error.message
      : `cluster-preflight has a bug. Please report it with this: ${error instanceof Error ? (error.stack ?? error.message) : String(error)}`;
  const lines = truncate(complaint, LONGEST_COMPLAINT).split('\n').map(visible);
  core.error(inertInLogs(lines.join('\n')));

  const summary = `## ❌ ${CANNOT_CHECK}\n\n${codeBlock('text', lines)}\n`;
  await writeJobSummary(summary, troubles);
  if (!run?.api || !run.inputs.checkRun) return;
  const { api, inputs, event, checkout } = run;
  const failure = { name: inputs.name, commit: event.head ?? checkout.commit, detailsUrl: event.runUrl, findings: [] };
  const post = (): Promise<void> => postCheckRun(api, { ...failure, failed: true, title: CANNOT_CHECK, summary });
  await troubles.attempt('post the check run', post, 'checks');
}
