// Times the command line on one scenario's repository.
import { spawnSync, type SpawnSyncOptions } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Report } from '../../src/engine/report.js';
import { hasRole } from '../../src/repo/files.js';
import { diskWorkspace } from '../../src/workspace/disk.js';

interface Counts {
  readonly nodes: number;
  readonly findings: number;
  readonly changes: number;
  readonly yamlFiles: number;
  /** Those that the report does not list as checked or scanned. */
  readonly unreadYamlFiles: number;
}

export interface Measured extends Counts {
  readonly seconds: number;
  readonly megabytes: number;
  /** Absent if the peer is not on PATH. */
  readonly peerSeconds: number | undefined;
}

export interface Verdict {
  readonly result: string;
  readonly target?: string;
  readonly met?: boolean;
}

export interface Peer {
  readonly program: string;
  readonly args: readonly string[];
  /** The exit codes with which it has read all of its input. */
  readonly statuses: readonly number[];
}

export interface Scenario {
  readonly name: string;
  /** A folder that is left as it is, or what writes one. */
  readonly repository: string | ((root: string) => void);
  readonly args?: readonly string[];
  readonly expected?: Partial<Counts>;
  readonly peer?: Peer;
  /** Each run starts with no cache of compiled code. */
  readonly firstRun?: boolean;
  /** The name of the row that `judge` compares it with. */
  readonly against?: string;
  readonly judge?: (ours: Measured, other: Measured) => Verdict;
}

interface Run {
  readonly seconds: number;
  readonly stdout: string;
  readonly stderr: string;
}

const CLI = process.env.CLUSTER_PREFLIGHT_CLI ?? join(import.meta.dirname, '../../dist/cli/index.js');
const PRINT_PEAK_MEMORY = 'data:text/javascript,process.on("exit",()=>console.error(process.resourceUsage().maxRSS))';
/** A quick command is run more often than was asked, since noise is a larger part of its time. */
const ROUNDS = { most: 15, secondsEach: 2 };

function run({ program, args, statuses }: Peer, options: SpawnSyncOptions): Run {
  const start = performance.now();
  const { error, status, stdout, stderr } = spawnSync(program, args, {
    ...options,
    encoding: 'utf8',
    maxBuffer: 2 ** 30,
  });
  if (error || status === null || !statuses.includes(status))
    throw error ?? new Error(`${program} exited with ${String(status)}: ${stderr}`);
  return { seconds: (performance.now() - start) / 1000, stdout, stderr };
}

/** The commands take turns, so that a change in the machine's load falls on all of them. */
function medianSeconds(commands: readonly (() => Run)[], fewest: number): number[] {
  const rounds: number[][] = [];
  const hasTime = (): boolean =>
    rounds.length < ROUNDS.most && rounds.flat().reduce((sum, time) => sum + time) < fewest * ROUNDS.secondsEach;
  while (rounds.length < fewest || hasTime()) rounds.push(commands.map((command) => command().seconds));
  const median = (times: number[]): number => times.sort((left, right) => left - right)[times.length >> 1] ?? NaN;
  return commands.map((_, index) => median(rounds.map((round) => round[index] ?? NaN)));
}

function countsOf({ clusters, findings, changes, files }: Report, root: string): Counts {
  const read = new Set([...files.checked, ...(files.scanned ?? [])].map(({ file }) => file));
  const yaml = diskWorkspace(root).files.filter((path) => hasRole(path, 'yaml'));
  return {
    nodes: clusters.reduce((sum, { nodes }) => sum + new Set(Object.values(nodes).flat()).size, 0),
    // The calendar brings this one to any generated cluster, sooner or later.
    findings: findings.filter(({ rule }) => rule !== 'fleet/end-of-support').length,
    changes: changes.length,
    yamlFiles: yaml.length,
    unreadYamlFiles: yaml.filter((path) => !read.has(path)).length,
  };
}

/** A run that overlooked its input would be quick for the wrong reason. */
function assertComplete({ name, expected }: Scenario, found: Counts): void {
  for (const [what, number] of Object.entries(expected ? { findings: 0, changes: 0, ...expected } : {})) {
    const count = found[what as keyof Counts];
    if (count !== number) throw new Error(`${name}: expected ${String(number)} ${what}, but there are ${count}`);
  }
}

export function measure(scenario: Scenario, fewestRuns: number): Measured {
  const { repository, args = [], peer, firstRun } = scenario;
  const scratch = mkdtempSync(join(tmpdir(), 'benchmark-'));
  const cwd = typeof repository === 'string' ? repository : join(scratch, 'repository');
  const check = [CLI, 'check', '--fail-on', 'never', ...args];
  // Node keeps its compile cache in the temporary folder.
  const node = (...given: string[]): Run =>
    run(
      { program: process.execPath, args: given, statuses: [0] },
      { cwd, env: { ...process.env, TMPDIR: firstRun ? mkdtempSync(join(scratch, 'empty-')) : scratch } },
    );
  try {
    if (typeof repository !== 'string') repository(cwd);
    // Apart from the timed runs, which the probe would slow.
    const probed = node('--import', PRINT_PEAK_MEMORY, ...check, '--format', 'json');
    const counts = countsOf(JSON.parse(probed.stdout) as Report, cwd);
    assertComplete(scenario, counts);
    const { stderr } = args.includes('--format') ? node('--import', PRINT_PEAK_MEMORY, ...check) : probed;
    const hasPeer = peer && !spawnSync(peer.program, ['--version']).error;
    const commands = [() => node(...check), ...(hasPeer ? [() => run(peer, { cwd })] : [])];
    const [seconds = NaN, peerSeconds] = medianSeconds(commands, fewestRuns);
    return { ...counts, seconds, peerSeconds, megabytes: Number(stderr.trim().split('\n').at(-1)) / 1024 };
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}
