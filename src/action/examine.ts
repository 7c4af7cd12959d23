import { check } from '../engine/check.js';
import type { CheckOptions } from '../engine/options.js';
import type { Report } from '../engine/report.js';
import { quote } from '../finding/wording.js';
import { reasonOf } from '../github/api.js';
import { HeadView } from '../github/head-view.js';
import { obtainRevision } from '../github/revision.js';
import { memoryWorkspace } from '../source/overlay.js';
import type { Workspace } from '../source/workspace.js';
import { baselineCommit } from './baseline.js';
import type { Folders } from './folders.js';
import type { Run } from './run.js';

/** Checks the checkout, against its base where the event has one. */
export async function examine(run: Run, { root, paths, config }: Folders): Promise<Report> {
  const { inputs, event, checkout, troubles } = run;
  const { configFrom, installers } = inputs;
  const options: CheckOptions = { root, workspace: checkout.workspace, paths, config, installer: installers };
  if (event.base === undefined) {
    if (inputs.scope === 'new')
      troubles.note('This event has no base to compare with, so every finding counts as new.');
    return check(options);
  }

  async function checkEverything(reason: string, base?: Workspace): Promise<Report> {
    troubles.note(`Could not compare with the base, so every finding counts as new: ${reason}.`);
    if (configFrom === 'head') return check(options);
    // Falling back on the head's configuration would let the change loosen its own check.
    if (base) return check({ ...options, base, configFrom, scope: 'all' });
    troubles.note('The configuration was to come from the base, so the default rules apply and nothing is ignored.');
    const report = await check({ ...options, config: undefined, base: memoryWorkspace({}), configFrom });
    return { ...report, changes: [], configuration: undefined };
  }

  let base: Workspace;
  try {
    base = await obtainRevision(run, await baselineCommit({ ...event, base: event.base }, checkout, run.api));
  } catch (error) {
    return checkEverything(reasonOf(error));
  }
  const report = await check({ ...options, base, configFrom, scope: inputs.scope === 'all' ? 'all' : 'new' });
  const altered = report.files.checked.find(({ file }) => checkout.modified.has(file));
  return altered ? checkEverything(`an earlier step changed ${quote(altered.file)}`, base) : report;
}

/** How the report's lines appear in the commit that people see. */
export async function viewOfHead(run: Run, report: Report): Promise<HeadView> {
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
