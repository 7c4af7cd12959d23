// Writes one scenario's repository, and times the command line on it.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const CLI = process.env.CLUSTER_PREFLIGHT_CLI ?? join(import.meta.dirname, '../../dist/cli/index.js');
const PRINT_PEAK_MEMORY = 'data:text/javascript,process.on("exit",()=>console.error(process.resourceUsage().maxRSS))';
/** A quick command is run more often, since noise is a larger part of its time. */
const ROUNDS = { fewest: 3, most: 15, seconds: 6 };

function run(command, args, options) {
  const start = performance.now();
  const { error, status, stdout, stderr } = spawnSync(command, args, { ...options, maxBuffer: 2 ** 30 });
  if (error || status !== 0) throw error ?? new Error(`${command} exited with ${status}: ${stderr}`);
  return { seconds: (performance.now() - start) / 1000, stdout, stderr };
}

/** The commands take turns, so that a change in the machine's load falls on all of them. */
function medianSeconds(commands) {
  const rounds = [];
  const hasTime = () => rounds.length < ROUNDS.most && rounds.flat().reduce((sum, time) => sum + time) < ROUNDS.seconds;
  while (rounds.length < ROUNDS.fewest || hasTime()) rounds.push(commands.map((command) => command().seconds));
  const median = (times) => times.sort((left, right) => left - right)[times.length >> 1];
  return commands.map((_, index) => median(rounds.map((round) => round[index])));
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

export function measure({ name, prepare, args = [], expected, inventory, firstRun }) {
  const scratch = mkdtempSync(join(tmpdir(), 'benchmark-'));
  const cwd = join(scratch, 'repository');
  const check = [CLI, 'check', '--fail-on', 'never', ...args];
  // Node keeps its compile cache in the temporary folder.
  const node = (...given) =>
    run(process.execPath, given, {
      cwd,
      env: { ...process.env, TMPDIR: firstRun ? mkdtempSync(join(scratch, 'empty-')) : scratch },
    });
  try {
    prepare(cwd);
    // Apart from the timed runs, which the probe would slow.
    const megabytes = Number(node('--import', PRINT_PEAK_MEMORY, ...check).stderr) / 1024;
    assertComplete(name, JSON.parse(node(...check, '--format', 'json').stdout), expected);
    const hasAnsible = inventory && !spawnSync('ansible-inventory', ['--version']).error;
    const [seconds, ansible] = medianSeconds([
      () => node(...check),
      ...(hasAnsible ? [() => run('ansible-inventory', ['-i', inventory, '--list'], { cwd })] : []),
    ]);
    return { seconds, megabytes, ansible };
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}
