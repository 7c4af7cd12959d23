// Times a session from an edit to its report on a repository of 2,500 files, and weighs its heap over 1,000 edits.
// It prints a Markdown table. The exit code is 1 if a target is missed.
// Usage: npm run benchmark:editing [-- EDITS]
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { check } from '../../src/engine/check.js';
import { Session } from '../../src/engine/session.js';
import { estateFiles } from './estate.js';
import { writeAll } from './repositories.js';

const EDITS = Number(process.argv[2] ?? 1000);
const TARGET = { milliseconds: 300, shareOfFullCheck: 1 / 5, heapGrowth: 1.1 };

/** Each makes a mistake in one of the services or applications. */
const MISTAKES: Record<string, (index: number) => readonly [path: string, right: string, wrong: string]> = {
  'A task file': (index) => [`ansible/roles/service_${index}/tasks/main.yml`, 'notify: Restart', 'notify: Restrat'],
  'A group_vars file': (index) => [`ansible/inventory/group_vars/service_${index}.yml`, 'domain }}', 'domain }'],
  'A manifest': (index) => [`${appFolder(index)}/deployment.yaml`, 'replicas:', 'replica:'],
  'A kustomization': (index) => [`${appFolder(index)}/kustomization.yaml`, 'ingress.yaml', 'ingres.yaml'],
};

function appFolder(index: number): string {
  return `kubernetes/apps/area-${index % 10}/app-${index}/app`;
}

/** CPU time, which a busy machine distorts less than the clock. */
async function millisecondsOf(work: () => Promise<unknown>): Promise<number> {
  const start = process.cpuUsage();
  await work();
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1000;
}

function heapMegabytes(): number {
  if (!globalThis.gc) throw new Error('Node must be started with --expose-gc.');
  globalThis.gc();
  return process.memoryUsage().heapUsed / 2 ** 20;
}

function printRow(name: string, result: string, target = '', isMet?: boolean): void {
  console.log(`| ${name} | ${result} | ${target} | ${isMet === undefined ? '' : isMet ? 'yes' : '**no**'} |`);
  if (isMet === false) process.exitCode = 1;
}

async function measure(root: string, files: Readonly<Record<string, string>>): Promise<void> {
  const session = new Session({ root });
  /** A check that overlooked the edit would be quick for the wrong reason. */
  async function expectFindings(path: string | undefined): Promise<void> {
    const outcome = await session.check();
    if (outcome.status !== 'checked') throw new Error(`The check was ${outcome.status}.`, { cause: outcome });
    const { findings } = outcome.report;
    if (path === undefined ? findings.length > 0 : !findings.some(({ file }) => file === path))
      throw new Error(`Expected findings in ${path ?? 'no file'}, but there are: ${JSON.stringify(findings[0])}`);
  }

  const full = await millisecondsOf(() => check({ root }));
  await expectFindings(undefined);
  const times = new Map(Object.keys(MISTAKES).map((name) => [name, [] as number[]]));
  const heaps: number[] = [];
  const rounds = Math.ceil(EDITS / (2 * times.size));
  for (let round = 0; round < rounds; round += 1) {
    for (const [name, mistakeIn] of Object.entries(MISTAKES)) {
      const [path, right, wrong] = mistakeIn(round % 100);
      const text = files[path] ?? '';
      for (const edited of [text.replace(right, wrong), text]) {
        session.setText(path, edited);
        times.get(name)?.push(await millisecondsOf(() => expectFindings(edited === text ? undefined : path)));
      }
    }
    if (round === Math.floor(rounds / 10) || round === rounds - 1) heaps.push(heapMegabytes());
  }

  console.log(`Node ${process.versions.node}, ${Object.keys(files).length} files. Medians of CPU time.\n`);
  console.log('| | Result | Target | Met |\n| --- | --: | --- | --- |');
  printRow('A full check', `${full.toFixed(0)} ms`);
  const allowed = Math.max(TARGET.milliseconds, full * TARGET.shareOfFullCheck);
  for (const [name, all] of times) {
    const median = all.sort((left, right) => left - right)[all.length >> 1] ?? Infinity;
    printRow(name, `${median.toFixed(0)} ms`, `at most ${allowed.toFixed(0)} ms`, median <= allowed);
  }
  const [early = 0, late = early] = heaps;
  const edits = (rounds * 2 * times.size).toLocaleString('en');
  const result = `${late.toFixed(0)} MB; ${early.toFixed(0)} MB after a tenth of them`;
  printRow(
    `Heap after ${edits} edits`,
    result,
    `at most ${TARGET.heapGrowth} times`,
    late <= early * TARGET.heapGrowth,
  );
}

const root = mkdtempSync(join(tmpdir(), 'benchmark-'));
try {
  const files = estateFiles();
  writeAll(root, files);
  await measure(root, files);
} finally {
  rmSync(root, { recursive: true, force: true });
}
