// Runs the bundled command line, under a 1 GB heap, on each kind of file at and past each limit.
// Usage: npx tsx scripts/limits.ts [PATTERN]
import { spawnSync } from 'node:child_process';
import { chmodSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Report } from '../src/engine/report.js';
import { TRIALS, WITNESS, type Trial } from './limits/trials.js';
import { OUTSIDE_MARK } from './limits/outward.js';

const CLI = process.env.CLUSTER_PREFLIGHT_CLI ?? join(import.meta.dirname, '../dist/cli/index.js');
const MOST_SECONDS = 10;
const NOBODY = 65534;
const PRINT_USAGE =
  'data:text/javascript,process.on("exit",()=>console.error(JSON.stringify(process.resourceUsage())))';

interface Result {
  readonly seconds: number;
  readonly megabytes: number;
  readonly fault?: string;
  readonly refusal?: string;
  readonly report?: Report;
}

/** Processor time, not time on the clock, so that a busy machine gives the same figures. */
function run(root: string, uid: number | undefined): Result {
  const node = [process.execPath, '--max-old-space-size=1024', '--import', PRINT_USAGE, CLI, '--format', 'json'];
  const { status, signal, stdout, stderr } = spawnSync(
    'sh',
    ['-c', `ulimit -c 0; ulimit -t ${MOST_SECONDS + 2}; exec "$@"`, 'sh', ...node],
    { cwd: root, uid, encoding: 'utf8', maxBuffer: 2 ** 29, timeout: 20 * MOST_SECONDS * 1000 },
  );
  if (signal) return { seconds: Infinity, megabytes: 0, fault: /heap/.test(stderr) ? 'out of memory' : 'stopped' };
  const lines = stderr.trimEnd().split('\n');
  const { userCPUTime, systemCPUTime, maxRSS } = JSON.parse(lines.pop() ?? '') as NodeJS.ResourceUsage;
  const usage = { seconds: (userCPUTime + systemCPUTime) / 1e6, megabytes: Math.round(maxRSS / 1024) };
  return status === 2 ? { ...usage, refusal: lines.join(' ') } : { ...usage, report: JSON.parse(stdout) as Report };
}

function faultOf({ path, outcome }: Trial, { seconds, report, refusal = '' }: Result): string | undefined {
  if (seconds > MOST_SECONDS) return 'too slow';
  // A bad configuration stops the run, with its name.
  if (path === '.cluster-preflight.yml' && (report || refusal.includes(path))) return undefined;
  if (!report) return refusal.slice(0, 300);
  if (!report.findings.some(({ file }) => file === WITNESS)) return 'the rest was not checked';
  const own = report.findings.filter(({ file }) => file === path);
  if (outcome === 'limit' && !own.some(({ severity, message }) => severity === 'error' && /limit/.test(message)))
    return 'no error names the limit';
  if (outcome === 'stops' && !report.findings.some(({ rule }) => rule.endsWith('/limit'))) return 'no limit is named';
  if (outcome === 'inside' && JSON.stringify(report).includes(OUTSIDE_MARK)) return 'it read outside the repository';
  if (outcome === 'unread' && own[0]) return `a finding on it: ${own[0].message}`;
  if (
    outcome === 'checked' &&
    ![...report.files.checked, ...(report.files.scanned ?? [])].some(({ file }) => file === path)
  )
    return 'not checked';
  return undefined;
}

const pattern = new RegExp(process.argv[2] ?? '');
const chosen = TRIALS.filter(({ name }) => pattern.test(name));
if (chosen.length === 0) {
  console.error(`No trial's name matches ${String(pattern)}.`);
  process.exit(2);
}

const results = chosen.map((trial) => {
  const folder = mkdtempSync(join(tmpdir(), 'limits-'));
  try {
    trial.write(join(folder, 'repository'));
    chmodSync(folder, 0o755);
    // Nothing is unreadable to the superuser.
    const uid = trial.name.endsWith('unreadable') && process.getuid?.() === 0 ? NOBODY : undefined;
    const result = run(join(folder, 'repository'), uid);
    const { seconds, megabytes, fault = faultOf(trial, result) } = result;
    console.log([trial.name, `${seconds.toFixed(1)} s`, `${megabytes} MB`, fault ? `FAILED: ${fault}` : ''].join('\t'));
    return { name: trial.name, seconds, megabytes, fault };
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
});
const worst = (key: 'seconds' | 'megabytes'): (typeof results)[number] =>
  results.reduce((most, result) => (result[key] > most[key] ? result : most));
const failed = results.filter(({ fault }) => fault).length;
console.log(`Slowest: ${worst('seconds').name}, ${worst('seconds').seconds.toFixed(1)} s`);
console.log(`Largest: ${worst('megabytes').name}, ${worst('megabytes').megabytes} MB`);
console.log(`${results.length - failed} of ${results.length} trials passed`);
process.exitCode = failed > 0 ? 1 : 0;
