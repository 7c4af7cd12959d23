import { parseArgs } from 'node:util';
import { applyFixes } from '../engine/apply-fixes.js';
import { check } from '../engine/check.js';
import { today } from '../engine/fleet/today.js';
import type { CheckOptions } from '../engine/options.js';
import { SEVERITIES } from '../core/finding.js';
import { count } from '../core/wording.js';
import { FORMATS, formatReport } from '../report/index.js';
import { exitCodeOf, ruleFailures } from '../report/totals.js';
import type { ClusterSummary } from '../engine/report.js';
import { diskWorkspace } from '../workspace/disk.js';
import { oneOf } from './choice.js';
import { findRoot, fromRoot } from './locations.js';
import { wantsColour, withProgress } from './terminal.js';

export const help = `Follows the references in Ansible, GitOps and Kubernetes installer files, and finds the faulty line.

Usage:
  cluster-preflight [check] [PATH...]      Check the repository, and report on PATH
  cluster-preflight inventory SOURCE...    Print an inventory as ansible-inventory does
  cluster-preflight explain HOST [VAR]     Show where a host's or a group's value comes from
  cluster-preflight fleet-report           List the clusters, and what differs between them
  cluster-preflight plan-upgrade --to ...  List the releases of an upgrade, and the edits for each
  cluster-preflight rules [ID]             List the rules, or describe one
  cluster-preflight language-server        Serve an editor
  cluster-preflight init                   Write a workflow and a starter configuration

Options of check:
  --format FORMAT            text (default), json, sarif, github or markdown
  --fail-on LEVEL            error (default), warning, notice or never
  --base REF                 Report only what is new since REF, and what the change does
  --config FILE              Use instead of .cluster-preflight.yml
  --installer NAME@VERSION   Check against this release; repeatable
  --tracked-only             Leave out untracked files, as a commit would
  --fix                      Apply the safe fixes
  --fix-unsafe               Apply all fixes, including those that are a guess
  --help, --version          Each command has its own --help

Examples:
  cluster-preflight inventory/prod
  cluster-preflight --base origin/main
  cluster-preflight --installer kubespray@2.31.0

Exit codes: 0 no finding at or above --fail-on, 1 at least one, 2 the check could not run.`;

export async function run(args: string[]): Promise<number> {
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: {
      format: { type: 'string', default: 'text' },
      'fail-on': { type: 'string', default: 'error' },
      base: { type: 'string' },
      config: { type: 'string' },
      installer: { type: 'string', multiple: true },
      'tracked-only': { type: 'boolean' },
      fix: { type: 'boolean' },
      'fix-unsafe': { type: 'boolean' },
    },
  });
  const format = oneOf('format', values.format, FORMATS);
  const failOn = oneOf('fail-on', values['fail-on'], [...SEVERITIES, 'never']);
  const root = findRoot(positionals);
  const options: CheckOptions = {
    root,
    workspace: values['tracked-only'] ? diskWorkspace(root, [], true) : undefined,
    paths: (positionals.length > 0 ? positionals : ['.']).map((path) => fromRoot(root, path)),
    config: values.config === undefined ? undefined : fromRoot(root, values.config),
    base: values.base,
    installer: values.installer,
    // A commit hook judges a change, though it has no base.
    today: values['tracked-only'] ? undefined : today(),
  };

  const unsafe = values['fix-unsafe'];
  const { report, fixed } = await withProgress(async (onProgress) =>
    values.fix || unsafe
      ? applyFixes({ ...options, unsafe, onProgress })
      : { report: await check({ ...options, onProgress }), fixed: undefined },
  );
  for (const [name, given] of values.installer?.map((each) => each.split(/@v?/)) ?? []) {
    // A cluster that two installers build has the name of one, and may have its version from the option for the other.
    const usesIt = ({ installer, version, evidence }: ClusterSummary): boolean =>
      installer === name || (version === given && evidence?.file === undefined);
    if (!report.clusters.some(usesIt))
      process.stderr.write(`No cluster that could be read uses ${name ?? ''}, so --installer changed nothing.\n`);
  }
  if (fixed) {
    const guesses = unsafe ? 0 : report.findings.filter(({ fix }) => fix && !fix.safe).length;
    const more = guesses > 0 ? ` --fix-unsafe would also apply ${count(guesses, 'guess', 'guesses')}.` : '';
    process.stderr.write(`Fixed ${count(fixed.length, 'finding')}.${more}\n`);
  }
  process.stdout.write(formatReport(report, format, { colour: wantsColour(process.stdout) }));
  if (format !== 'text') for (const failure of ruleFailures(report)) process.stderr.write(`${failure}\n`);
  return exitCodeOf(report, failOn);
}
