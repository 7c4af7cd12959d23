#!/usr/bin/env node
// Compares our reading of seeded random inventories with ansible-inventory's, byte for byte.
// Usage, after `npx tsc`: ansible-inventory.mjs [COUNT] [FIRST_SEED]
// ansible-inventory must be on PATH. Cases that differ are kept.
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { CONFIGS, generate } from './ansible-inventory/generate.mjs';
import { inventoryFor } from '../../src/ansible/load.js';
import { formatList, graphLines } from '../../src/ansible/listing.js';
import { memoryWorkspace } from '../../src/workspace/overlay.js';

const [count = 2000, firstSeed = 1] = process.argv.slice(2).map(Number);

const about = execFileSync('ansible-inventory', ['--version'], { encoding: 'utf8' });
const python = /python version = .*\((\/.*)\)/.exec(about)[1];
const driver = fileURLToPath(new URL('ansible-inventory/driver.py', import.meta.url));
const scratch = mkdtempSync(join(tmpdir(), 'ansible-inventory-'));
const configText = (config) => `[defaults]\n${CONFIGS[config]}[inventory]\nany_unparsed_is_failed = true\n`;

function write({ seed, files, dynamic, sources, action }) {
  const folder = join(scratch, String(seed));
  for (const [path, text] of Object.entries(files)) {
    const isScript = dynamic.includes(path);
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), isScript ? `#!/bin/sh\ncat <<'END'\n${text}\nEND\n` : text, {
      mode: isScript ? 0o755 : 0o644,
    });
  }
  const args = [
    ...sources.flatMap((source) => ['-i', source]),
    ...(action === '--export' ? ['--list', action] : [action]),
  ];
  return { folder, args, out: join(folder, 'ansible.out') };
}

function ours({ files, sources, action, config }) {
  const workspace = memoryWorkspace({ ...files, 'ansible.cfg': configText(config) });
  const inventory = inventoryFor(workspace, {
    sources,
    workingFolder: '',
    graphOnly: action === '--graph',
    exported: action === '--export',
  });
  if (inventory.rejected) return undefined;
  return action === '--graph'
    ? [...graphLines(inventory.groups.get('all'))].join('\n')
    : formatList(inventory, action === '--export');
}

function difference(mine, theirs) {
  if (mine === undefined || theirs === undefined)
    return `only ${mine === undefined ? 'Ansible accepts' : 'we accept'} it`;
  const [left, right] = [mine.split('\n'), theirs.split('\n')];
  const line = left.findIndex((text, index) => text !== right[index]);
  return `line ${line + 1}: ours ${left[line]?.trim()}, Ansible's ${right[line]?.trim()}`;
}

const cases = Array.from({ length: count }, (_, index) => generate(firstSeed + index));
const total = { agreed: 0, rejected: 0, locked: 0 };
for (const config of CONFIGS.keys()) {
  const batch = cases.filter((each) => each.config === config);
  const jobs = batch.map(write);
  const configFile = join(scratch, `${config}.cfg`);
  writeFileSync(configFile, configText(config));
  const env = { ...process.env, ANSIBLE_CONFIG: configFile, ANSIBLE_LOCAL_TEMP: join(scratch, 'tmp') };
  const statuses = execFileSync(python, [driver], { input: JSON.stringify(jobs), encoding: 'utf8', env }).split('\n');
  for (const [index, { folder, out }] of jobs.entries()) {
    const theirs = statuses[index] === '0' ? readFileSync(out, 'utf8').trimEnd() : undefined;
    const mine = ours(batch[index]);
    // To merge mappings Ansible compares them, which needs the password of any vaulted value. We need none.
    if (
      theirs === undefined &&
      mine !== undefined &&
      readFileSync(`${out}.err`, 'utf8').includes('AnsibleVaultError')
    ) {
      total.locked += 1;
      continue;
    }
    if (mine !== theirs) {
      console.log(`${folder} (configuration ${config}, ${batch[index].action}): ${difference(mine, theirs)}`);
      continue;
    }
    total.agreed += 1;
    total.rejected += Number(theirs === undefined);
    rmSync(folder, { recursive: true });
  }
}
console.log(
  `${total.agreed} of ${count} agree with ${about.split('\n')[0]}; both reject ${total.rejected} of those; Ansible wants a vault password for ${total.locked}`,
);
const isSound = total.agreed + total.locked === count;
if (isSound) rmSync(scratch, { recursive: true });
process.exit(isSound ? 0 : 1);
