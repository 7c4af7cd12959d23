// Checks the examples in a checkout of K3s, RKE2, their manuals or their Ansible roles, and prints each error and warning.
// An example is a YAML file or a YAML block of a Markdown page, put where a user would put it.
// Usage: npx tsx scripts/oracles/k3s-examples.mjs k3s|rke2 FOLDER...
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { check, memoryWorkspace } from '../../src/index.js';
const [product, ...folders] = process.argv.slice(2);
const PLACES = [`etc/rancher/${product}/registries.yaml`, `etc/rancher/${product}/config.yaml`, 'inventory.yml'];
const BLOCK = /^( *)```ya?ml.*\n([^]*?)^ *```/gm;

function examplesIn(folder) {
  const paths = execFileSync('git', ['ls-files', '*.md', '*.yml', '*.yaml', ':!i18n', ':!.github'], { cwd: folder });
  return String(paths)
    .split('\n')
    .filter(Boolean)
    .flatMap((path) => {
      const text = readFileSync(join(folder, path), 'utf8');
      if (!path.endsWith('.md')) return [{ path, text }];
      return [...text.matchAll(BLOCK)].map(([, indent, block]) => ({
        path,
        text: block.replace(new RegExp(`^${indent}`, 'gm'), ''),
      }));
    });
}

/** The report for the first place in which the text is taken for the product's. */
async function reportOn(text) {
  for (const place of PLACES) {
    const report = await check({ workspace: memoryWorkspace({ [place]: text }) });
    const isRead = report.files.checked.some(({ kind }) => kind.toLowerCase().startsWith(product));
    if (isRead || report.clusters.some(({ installer }) => installer === product)) return report;
  }
  return undefined;
}

const totals = { examples: 0, error: 0, warning: 0, notice: 0 };
for (const { path, text } of folders.flatMap(examplesIn)) {
  const report = await reportOn(text);
  if (report) totals.examples += 1;
  for (const { severity, rule, message } of report?.findings ?? []) {
    totals[severity] += 1;
    if (severity !== 'notice') console.log(`${path}: ${severity} ${rule}: ${message}`);
  }
}
console.log(`${totals.examples} examples: ${totals.error} errors, ${totals.warning} warnings`);
process.exitCode = totals.error > 0 ? 1 : 0;
