#!/usr/bin/env node
// Parses every template in a checkout's roles, and checks each manifest among them as if a task rendered it with the
// role's defaults. Upstream's templates work, so a fault or a finding needs explaining. Run `npm run bundle` first.
//
//   npx tsx scripts/oracles/role-templates.mjs CHECKOUT
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { check } from '../../src/engine/check.js';
import { parseTemplateFile } from '../../src/formats/jinja/index.js';
import { memoryWorkspace } from '../../src/workspace/overlay.js';
import { SourceFile } from '../../src/core/source-file.js';

const root = join(process.argv[2], 'roles');
const files = { 'hosts.ini': '[kube_hosts]\nnode1 ansible_host=10.0.0.11\n' };
const roles = new Set();
const manifests = [];
let templates = 0;
let faults = 0;

for (const path of readdirSync(root, { recursive: true }).sort()) {
  const [, role, part, name] = /^(.+?)\/(defaults|vars|templates)\/(.+)$/.exec(path) ?? [];
  if (!role || !statSync(join(root, path)).isFile()) continue;
  // Under other names, since a copy of upstream is left alone.
  const renamed = `own-${role.replace(/[/_]/g, '-')}`;
  const text = readFileSync(join(root, path), 'utf8');
  files[`roles/${renamed}/${part}/${name}`] = text;
  roles.add(renamed);
  if (part !== 'templates') continue;
  templates += 1;
  const { fault } = parseTemplateFile(new SourceFile(path, text));
  if (fault) console.log(`${path}: ${fault.message}`);
  faults += Number(Boolean(fault));
  if (/^apiVersion:/m.test(text)) manifests.push({ role: renamed, name });
}

const shared = [...roles].filter((role) => role.endsWith('-defaults'));
files['site.yml'] = '';
for (const role of new Set(manifests.map((manifest) => manifest.role))) {
  const own = manifests.filter((manifest) => manifest.role === role);
  files[`roles/${role}/tasks/main.yml`] = own.map(({ name }) => `- template: { src: ${name}, dest: /tmp }\n`).join('');
  files['site.yml'] += `- hosts: all\n  roles: [${[...shared, role].join(', ')}]\n`;
}

const report = await check({ workspace: memoryWorkspace(files) });
for (const { severity, rule, file, line, message } of report.findings)
  console.log(`${severity} ${rule} ${file}:${line} ${message}`);
const { checked: faulty, scanned = [] } = report.files;
const checked = [...faulty, ...scanned].filter(({ file }) => file.includes('/templates/')).length;
console.log(
  `${templates} templates, ${faults} not parsed; ${manifests.length} manifests, ${checked} checked, ` +
    `${manifests.length - checked} set aside; ${report.findings.length} findings`,
);
process.exitCode = faults > 0 || report.findings.some(({ severity }) => severity === 'error') ? 1 : 0;
