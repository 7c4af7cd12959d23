#!/usr/bin/env node
// Checks upstream's sample variables at each tag from v2.20.0, with a sound three-node inventory: none may draw an error or a warning.
// Each is checked with the release pinned, with it unknown, and with the commented-out offline settings turned on. It runs nothing in the clone.
// Usage: npx tsx scripts/oracles/kubespray-samples.mjs KUBESPRAY_CLONE [COMMAND_LINE]
import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { Clone } from '../kubespray-tables/clone.mjs';

const [clonePath, cli = join(import.meta.dirname, '../../dist/cli/index.js')] = process.argv.slice(2);
if (!clonePath) {
  console.error('Usage: kubespray-samples.mjs KUBESPRAY_CLONE [COMMAND_LINE]');
  process.exit(2);
}

const NODES = [1, 2, 3].map((number) => `node${number} ansible_host=10.3.0.${number} ip=10.3.0.${number}`);
const PARENTS = { etcd: 'kube_control_plane', kube_node: 'kube_control_plane', k8s_cluster: 'kube_node' };
const INVENTORY = [
  '[kube_control_plane]',
  ...NODES,
  ...Object.entries(PARENTS).map(([group, child]) => `[${group}:children]\n${child}`),
].join('\n');
const OFFLINE_SETTING = /^# ?(?=(?:registry_host|files_repo|\w+_image_repo|\w+_url): )/gm;

function pinOf(tag) {
  const source = 'name: https://github.com/kubernetes-sigs/kubespray';
  return { path: 'requirements.yml', text: `collections:\n  - ${source}\n    type: git\n    version: ${tag}\n` };
}

const goneOffline = ({ path, text }) => ({
  path,
  text: path.endsWith('/offline.yml') ? text.replace(OFFLINE_SETTING, '') : text,
});

function faultsIn(files) {
  const root = mkdtempSync(join(tmpdir(), 'kubespray-sample-'));
  try {
    for (const { path, text } of files) {
      const target = join(root, path.replace('inventory/sample/', 'inventory/prod/'));
      mkdirSync(dirname(target), { recursive: true });
      writeFileSync(target, text);
    }
    const run = spawnSync('node', [cli, 'check', root, '--format', 'json', '--fail-on', 'never'], { encoding: 'utf8' });
    if (run.status !== 0) throw new Error(run.stderr);
    const { findings, clusters } = JSON.parse(run.stdout);
    if (clusters[0]?.installer !== 'kubespray') return ['no Kubespray cluster was found'];
    return findings
      .filter(({ severity }) => severity !== 'notice')
      .map(({ severity, rule, file, line, message }) => `${severity} ${rule} ${file}:${line} ${message}`);
  } finally {
    rmSync(root, { recursive: true });
  }
}

const clone = new Clone(clonePath);
const tags = clone.lines('tag', '--sort=version:refname').filter((tag) => /^v2\.[2-9]\d\.\d+$/.test(tag));
let faults = 0;
for (const tag of tags) {
  const sample = [
    ...clone.tree(tag, /^inventory\/sample\/(group_vars|patches)\//),
    { path: 'inventory/prod/hosts.ini', text: INVENTORY },
  ];
  const variants = {
    pinned: [...sample, pinOf(tag)],
    unknown: sample,
    offline: [...sample.map(goneOffline), pinOf(tag)],
  };
  for (const [variant, files] of Object.entries(variants))
    for (const fault of faultsIn(files)) {
      console.log(`${tag} ${variant}: ${fault}`);
      faults += 1;
    }
}
console.log(`${tags.length} tags, ${faults} errors and warnings`);
process.exitCode = faults > 0 || tags.length === 0 ? 1 : 0;
