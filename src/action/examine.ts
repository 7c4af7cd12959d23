import { check } from '../engine/check.js';
import { today } from '../engine/fleet/today.js';
import type { CheckOptions } from '../engine/options.js';
import type { Report } from '../engine/report.js';
import { quote } from '../core/wording.js';
import { reasonOf } from '../github/api.js';
import { inspectCheckout } from '../github/checkout.js';
import { HeadView } from '../github/head-view.js';
import { obtainRevision } from '../github/revision.js';
import { describeCounts } from '../report/totals.js';
import { memoryWorkspace } from '../workspace/overlay.js';
import type { Workspace } from '../workspace/workspace.js';
import { baselineCommit, showsTheChange } from './baseline.js';
import { wrongTree } from './event.js';
import { findFolders } from './folders.js';
import type { CheckedOut, Outcome, Run } from './run.js';

/** Finds the checkout, and makes sure that it is what the event is about. */
export async function openCheckout(run: Run): Promise<CheckedOut> {
  const { inputs, event, api, troubles } = run;
  const folders = findFolders(inputs, event);
  const checkout = await inspectCheckout(folders, event.defaultCommit, api);
  for (const text of checkout.notes) troubles.note(text);
  const checkedOut = { ...run, folders, checkout };
  if (event.pullElsewhere && !(await showsTheChange(checkedOut))) throw wrongTree(event.name);
  return checkedOut;
}

/** Checks the checkout, against its base where the event has one. */
export async function examine(run: CheckedOut): Promise<Outcome> {
  const { report, base } = await compare(run);
  const isWhole = !base || describeCounts(report.existing) === '';
  return {
    ...run,
    report,
    view: await viewOfHead(run, report),
    wholeReport: async () => (isWhole ? report : check({ ...optionsOf(run, base), scope: 'all' })),
  };
}

function optionsOf({ inputs, checkout, folders }: CheckedOut, base?: Workspace): CheckOptions {
  const { root, paths, config } = folders;
  const compared = base && { base, configFrom: inputs.configFrom };
  return { root, workspace: checkout.workspace, paths, config, installer: inputs.installers, ...compared };
}

/** Gives the base too, where it has excused the findings that it already had. */
async function compare(run: CheckedOut): Promise<{ report: Report; base?: Workspace }> {
  const { inputs, event, checkout, troubles } = run;
  if (event.base === undefined && !event.pullElsewhere) {
    if (inputs.scope === 'new')
      troubles.note('This event has no base to compare with, so every finding counts as new.');
    return { report: await check({ ...optionsOf(run), ...(event.isAudit && { today: today(), fleet: true }) }) };
  }

  let base: Workspace;
  try {
    if (!event.base) throw new Error('the pull request was not found');
    base = await obtainRevision(run, await baselineCommit(run, event.base));
  } catch (error) {
    return { report: await checkEverything(run, reasonOf(error)) };
  }
  const report = await check({ ...optionsOf(run, base), scope: inputs.scope === 'all' ? 'all' : 'new' });
  const altered = report.files.checked.find(({ file }) => checkout.modified.has(file));
  if (!altered) return { report, base };
  return { report: await checkEverything(run, `an earlier step changed ${quote(altered.file)}`, base) };
}

async function checkEverything(run: CheckedOut, reason: string, base?: Workspace): Promise<Report> {
  const { inputs, troubles } = run;
  troubles.note(`Could not compare with the base, so every finding counts as new: ${reason}.`);
  if (inputs.configFrom === 'head') return check(optionsOf(run));
  // Falling back on the head's configuration would let the change loosen its own check.
  if (base) return check({ ...optionsOf(run, base), scope: 'all' });
  troubles.note('The configuration was to come from the base, so the default rules apply and nothing is ignored.');
  const report = await check({ ...optionsOf(run, memoryWorkspace({})), config: undefined });
  return { ...report, changes: [], configuration: undefined };
}

/** How the report's lines appear in the commit that people see. */
async function viewOfHead(run: CheckedOut, report: Report): Promise<HeadView> {
  const { checkout, event, troubles } = run;
  const commit = event.head ?? checkout.commit;
  const findings = [...report.findings, ...report.suppressed, ...(report.configuration?.silenced ?? [])];
  const files = new Set(findings.flatMap(({ file, related }) => [file, ...related.map((place) => place.file)]));
  const workspace =
    files.size === 0
      ? undefined
      : await troubles.attempt('read the head commit, so lines are numbered as in the checkout', () =>
          obtainRevision(run, commit, files),
        );
  return new HeadView(checkout, { commit, workspace: workspace ?? checkout.workspace }, event.repositoryUrl);
}
