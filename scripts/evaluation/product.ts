import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import type { Report } from '../../src/index.js';

const COMMAND = fileURLToPath(new URL('../../dist/cli/index.js', import.meta.url));
// Some findings depend on the calendar.
const TODAY = '2026-12-30';

/** The report of the bundled command line. Throws if it crashes, refuses, runs for over 30 s or loses a rule. */
export function check(tree: string, ...flags: string[]): Report {
  const { status, signal, stdout, stderr } = spawnSync(
    process.execPath,
    [COMMAND, 'check', '--format', 'json', ...flags],
    {
      cwd: tree,
      env: { ...process.env, CLUSTER_PREFLIGHT_TODAY: TODAY },
      encoding: 'utf8',
      timeout: 30_000,
      maxBuffer: 2 ** 30,
    },
  );
  if ((status !== 0 && status !== 1) || stdout === '') throw new Error(`exit ${status ?? signal}: ${stderr.trim()}`);
  const report = JSON.parse(stdout) as Report;
  if (report.failedRules) throw new Error(`rules failed: ${JSON.stringify(report.failedRules)}`);
  return report;
}
