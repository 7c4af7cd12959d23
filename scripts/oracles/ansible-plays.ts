// Compares the rules on plays with ansible-playbook, which must be on PATH. Usage: tsx ansible-plays.ts [PATTERN]
// Each other file in ansible-plays/ exports a table of cases as its default. PATTERN is tried on "table rule name".
import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { check } from '../../src/engine/check.js';
import { memoryWorkspace } from '../../src/workspace/overlay.js';
import type { Case, Files } from './ansible-plays/case.js';

const PROJECT: Files = {
  'ansible.cfg': '[defaults]\ninventory = hosts.ini\n',
  'hosts.ini': '[web]\nweb1 ansible_connection=local\n',
};

function ansibleOn(files: Files, stage: Case['stage']): { fails: boolean; output: string } {
  const cwd = mkdtempSync(join(tmpdir(), 'plays-oracle-'));
  try {
    for (const [path, text] of Object.entries(files)) {
      mkdirSync(dirname(join(cwd, path)), { recursive: true });
      writeFileSync(join(cwd, path), text);
    }
    const args = ['site.yml', '--connection', 'local', ...(stage === 'load' ? ['--syntax-check'] : [])];
    const env = { PATH: process.env.PATH, HOME: cwd, LC_ALL: 'C.UTF-8' };
    const run = spawnSync('ansible-playbook', args, { cwd, env, encoding: 'utf8', timeout: 120_000 });
    if (run.error) throw run.error;
    return { fails: run.status !== 0, output: run.stdout + run.stderr };
  } finally {
    rmSync(cwd, { recursive: true });
  }
}

async function disagreements(each: Case, form: Files, isWrong: boolean): Promise<string[]> {
  const shared = { ...PROJECT, ...each.given };
  const files = { ...shared, ...form };
  const base = each.before && memoryWorkspace({ ...shared, ...each.before });
  const { findings } = await check({ workspace: memoryWorkspace(files), ...(base && { base }) });
  const ours = findings.filter(({ rule, severity }) => rule === each.rule || (!isWrong && severity === 'error'));
  const { fails, output } = ansibleOn(files, each.stage);
  if (!isWrong)
    return [
      ...ours.map(({ message }) => `we report the right form: ${message}`),
      ...(fails ? [`Ansible refuses the right form:\n${output}`] : []),
    ];
  return [
    ...(ours.some(({ severity }) => severity === (each.severity ?? 'error')) ? [] : ['we accept the wrong form']),
    ...(fails && each.says?.test(output) !== false ? [] : [`Ansible does not fail as expected:\n${output}`]),
  ];
}

const pattern = new RegExp(process.argv[2] ?? '');
const folder = join(import.meta.dirname, 'ansible-plays');
let [agreed, total] = [0, 0];
for (const table of readdirSync(folder).filter((name) => name !== 'case.ts')) {
  const { default: cases } = (await import(join(folder, table))) as { default: readonly Case[] };
  for (const each of cases.filter(({ rule, name }) => pattern.test(`${table} ${rule} ${name}`))) {
    const faults = [
      ...(each.wrong ? await disagreements(each, each.wrong, true) : []),
      ...(await disagreements(each, each.right, false)),
    ];
    for (const fault of faults) console.log(`${each.rule}, ${each.name}: ${fault}`);
    total += 1;
    if (faults.length === 0) agreed += 1;
  }
}
console.log(`${agreed} of ${total} cases agree`);
process.exitCode = agreed === total && total > 0 ? 0 : 1;
