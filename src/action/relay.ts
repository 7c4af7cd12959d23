import { HeadView } from '../github/head-view.js';
import { remoteView } from '../github/remote-view.js';
import { describeCounts } from '../report/totals.js';
import { memoryWorkspace } from '../workspace/overlay.js';
import { readGivenReport } from './given-report.js';
import type { Outcome, Run } from './run.js';

/** Takes the report that the `report` input names, in place of a check. */
export async function relay(run: Run, path: string): Promise<Outcome> {
  const { event, api, troubles } = run;
  // A report from this very job could say nothing that the job could not post itself.
  const report = readGivenReport(path, event.name !== 'workflow_run' && !event.pullElsewhere);
  const { pullNumber, repositoryUrl, head = event.defaultCommit } = event;
  const findings = [...report.findings, ...report.suppressed, ...(report.configuration?.silenced ?? [])];
  const view =
    api && findings.length > 0
      ? await troubles.attempt('read the head commit, so lines are numbered as in the report', () =>
          remoteView({ api, head, pullNumber, repositoryUrl }, findings),
        )
      : undefined;
  const unread = { commit: head, workspace: memoryWorkspace({}) };
  return {
    ...run,
    report,
    view: view ?? new HeadView(unread, unread, repositoryUrl),
    wholeReport: () =>
      describeCounts(report.existing) === ''
        ? Promise.resolve(report)
        : Promise.reject(
            new Error('the report leaves out what the base already had, and code scanning would close those alerts'),
          ),
  };
}
