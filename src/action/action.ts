import * as core from '@actions/core';
import { context } from '@actions/github';
import { connect } from '../github/api.js';
import { postCheckRun } from '../github/check-run.js';
import { formatReport } from '../report/index.js';
import { codeBlock } from '../report/markdown/escape.js';
import { inertInLogs, truncate, visible } from '../report/plain.js';
import { checkedNothing, coverage, exitCodeOf } from '../report/totals.js';
import { UsageError } from '../core/usage-error.js';
import { readEvent } from './event.js';
import { examine, openCheckout } from './examine.js';
import { readInputs } from './inputs.js';
import { writeJobSummary, writeOutputs } from './outputs.js';
import { publish } from './publish.js';
import { withPullRequest } from './pull-elsewhere.js';
import { relay } from './relay.js';
import type { Outcome, Run } from './run.js';
import { jobSummary } from './texts.js';
import { Troubles } from './troubles.js';

const CANNOT_CHECK = 'The check could not run';
const LONGEST_COMPLAINT = 10_000;

/** Runs the action as the environment describes it, and gives its exit code. */
export async function runAction(): Promise<number> {
  const troubles = new Troubles();
  let run: Run | undefined;
  let commit: string | undefined;
  try {
    run = await start(troubles);
    let outcome: Outcome;
    if (run.inputs.report === undefined) {
      const checkedOut = await openCheckout(run);
      commit = run.event.head ?? checkedOut.checkout.commit;
      outcome = await examine(checkedOut);
    } else {
      commit = run.event.head ?? run.event.defaultCommit;
      outcome = await relay(run, run.inputs.report);
    }
    await tell(outcome);
    return exitCodeOf(outcome.report, run.inputs.failOn);
  } catch (error) {
    const summary = complain(error);
    await writeJobSummary(summary, troubles);
    if (run && commit !== undefined) await postFailure(run, commit, summary);
    return 1;
  } finally {
    troubles.log();
  }
}

async function start(troubles: Troubles): Promise<Run> {
  const inputs = readInputs();
  const given = readEvent(inputs.repository);
  const { apiUrl, graphqlUrl } = context;
  const api = inputs.token
    ? connect({ token: inputs.token, apiUrl, graphqlUrl, repository: given.repository })
    : undefined;
  const event = await withPullRequest(given, api, troubles);
  const pull = api && event.pullNumber && event.head ? { api, number: event.pullNumber, head: event.head } : undefined;
  return { inputs, event, api, pull, troubles };
}

async function tell(outcome: Outcome): Promise<void> {
  const { report, troubles } = outcome;
  process.stdout.write(formatReport(report, 'text'));
  if (checkedNothing(report)) core.warning(coverage(report));
  await writeOutputs(outcome);
  await troubles.attempt('post the results', () => publish(outcome));
  await writeJobSummary(jobSummary(outcome), troubles);
}

/** Logs why there is no verdict, and gives the same as Markdown. */
function complain(error: unknown): string {
  const complaint =
    error instanceof UsageError
      ? error.message
      : `cluster-preflight has a bug. Please report it with this: ${error instanceof Error ? (error.stack ?? error.message) : String(error)}`;
  const lines = truncate(complaint, LONGEST_COMPLAINT).split('\n').map(visible);
  core.error(inertInLogs(lines.join('\n')));
  return `## ❌ ${CANNOT_CHECK}\n\n${codeBlock('text', lines)}\n`;
}

async function postFailure({ api, inputs, event, troubles }: Run, commit: string, summary: string): Promise<void> {
  if (!api || !inputs.checkRun) return;
  const failure = { name: inputs.name, commit, detailsUrl: event.runUrl, findings: [], failed: true };
  const post = (): Promise<void> => postCheckRun(api, { ...failure, title: CANNOT_CHECK, summary });
  await troubles.attempt('post the check run', post, 'checks');
}
