// Writes one scenario's repository, and times the command line on it.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const CLI = process.env.CLUSTER_PREFLIGHT_CLI ?? join(import.meta.dirname, '../../dist/cli/index.js');
const PRINT_PEAK_MEMORY = 'data:text/javascript,process.on("exit",()=>console.error(process.resourceUsage().maxRSS))';
/** A quick command is run more often, since noise is a larger part of its time. */
const RUNS = { fewest: 3, most: 15, seconds: 5 };

function run(command, args, cwd) {
  const start = performance.now();
  const { error, status, stdout, stderr } = spawnSync(command, args, { cwd, maxBuffer: 2 ** 30 });
  if (error || status !== 0) throw error ?? new Error(`${command} exited with ${status}: ${stderr}`);
  return { seconds: (performance.now() - start) / 1000, stdout, stderr };
}

function medianSeconds(command, args, cwd) {
  const times = [];
  const hasTime = () => times.length < RUNS.most && times.reduce((sum, time) => sum + time) < RUNS.seconds;
  while (times.length < RUNS.fewest || hasTime()) times.push(run(command, args, cwd).seconds);
  return times.sort((left, right) => left - right)[times.length >> 1];
}

function ansibleSeconds(inventory, root) {
  if (spawnSync('ansible-inventory', ['--version']).error) return undefined;
  return medianSeconds('ansible-inventory', ['-i', inventory, '--list'], root);
}

/** A run that overlooked its input would be quick for the wrong reason. */
function assertComplete(name, report, expected) {
  const found = {
    nodes: report.clusters.reduce((sum, { nodes }) => sum + new Set(Object.values(nodes).flat()).size, 0),
    findings: report.findings.length,
    changes: report.changes.length,
  };
  for (const [what, number] of Object.entries({ findings: 0, changes: 0, ...expected }))
    if (found[what] !== number) throw new Error(`${name}: expected ${number} ${what}, but there are ${found[what]}`);
}

export function measure({ name, prepare, args = [], expected, inventory }) {
  const root = mkdtempSync(join(tmpdir(), 'benchmark-'));
  const check = [CLI, 'check', '--fail-on', 'never', ...args];
  try {
    prepare(root);
    const timed = medianSeconds(process.execPath, check, root);
    // Apart from the timed runs, which the probe would slow.
    const probe = (...more) => run(process.execPath, ['--import', PRINT_PEAK_MEMORY, ...check, ...more], root);
    assertComplete(name, JSON.parse(probe('--format', 'json').stdout), expected);
    return {
      seconds: timed,
      megabytes: Number(probe().stderr) / 1024,
      ansible: inventory && ansibleSeconds(inventory, root),
    };
  } finally {
    rmSync(root, { recursive: true, force: true });
  }
}
