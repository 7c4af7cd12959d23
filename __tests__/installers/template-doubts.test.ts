import { describe, expect, test } from '@jest/globals';
import { readInventory } from '../../src/ansible/index.js';
import { resolveVariable } from '../../src/ansible/templating/index.js';
import { Database } from '../../src/workspace/database.js';
import { memoryWorkspace } from '../../src/workspace/overlay.js';
import { toPlain } from '../../src/core/value.js';
import { INVENTORY, PLAYBOOK, variables } from '../../src/ansible/rendering/examples.js';
import { checkFiles, places, testRule, type Files } from '../support/rule-tester.js';

const severities = async (files: Files) =>
  (await checkFiles({ ...INVENTORY, ...files })).findings.map(({ severity, rule }) => `${severity} ${rule}`);

test.each([
  ['site: { zones: }', '{{ site.zones }}', '2.16.3', 'warning'],
  ['site: { zones: 3 }', '{{ site.zones }}', '2.16.3', 'warning'],
  ['site: { zones: }', '{{ site.zones }}', '', 'warning'],
  ['site: { zones: }', '{{ site.zones }}', '2.20.3', 'error'],
  ['site: { zones: true }', '{{ site.zones }}', '2.16.3', 'error'],
  ['site:', '{{ site }}', '2.16.3', 'error'],
])('a loop over %s through %s, with the pin "%s"', async (site, zones, pin, severity) => {
  const requirements = { 'requirements.txt': pin && `ansible-core==${pin}\n` };
  expect(await severities({ ...PLAYBOOK, ...requirements, ...variables(site, `zones: "${zones}"`) })).toEqual([
    `${severity} template/not-iterable`,
  ]);
});

describe('a definition that -e beats', () => {
  const cycle = variables(`stage: "{{ stage | default('dev') }}"`);
  const script = (command: string) => ({ 'deploy.sh': `#!/bin/sh\n${command}\n` });

  test.each([
    ['ansible-playbook site.yml -e stage=prod', 'warning'],
    ['ansible-playbook site.yml \\\n  --extra-vars "a=1 stage=$1"', 'warning'],
    [`ansible-playbook site.yml --extra-vars='{"stage": "prod"}'`, 'warning'],
    ['ansible-playbook site.yml -e @env/prod.yml', 'warning'],
    ['ARGS="-e stage=prod"\nansible-playbook site.yml $ARGS', 'warning'],
    ['# ansible-playbook site.yml -e stage=prod', 'error'],
    ['ansible-playbook site.yml -e backstage=prod', 'error'],
    ['docker run -e stage=prod app\nansible-playbook site.yml', 'error'],
  ])('%s', async (command, severity) => {
    expect(await severities({ ...cycle, ...script(command), 'env/prod.yml': 'stage: prod\n' })).toEqual([
      `${severity} template/reference-cycle`,
    ]);
  });

  test.each([
    ['zones:', 'zones', 'template/not-iterable'],
    ['zones: "{{ a b }}"', 'zones', 'template/invalid-syntax'],
    ['zones: "{{ a"', 'zones', 'template/unclosed'],
    ['ansible_port: 99999', 'ansible_port', 'ansible/invalid-port'],
  ])('%s is no error', async (line, name, rule) => {
    const files = { ...PLAYBOOK, ...variables(line), ...script(`ansible-playbook site.yml -e ${name}=$1`) };
    expect(await severities(files)).toEqual([`warning ${rule}`]);
  });
});

const printing = (lines: string, zones = '{ north: open, south: closed }') => ({
  ...INVENTORY,
  ...PLAYBOOK,
  ...variables(`zones: ${zones}`),
  'templates/zones.yaml.j2': `apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: zones\ndata:\n${lines}\n`,
});

testRule('template/missing-indent', {
  valid: {
    'an indent filter': printing('  {{ zones | to_nice_yaml | indent(2) }}'),
    'a print at the margin': printing('{{ zones | to_nice_yaml | indent(2, true) }}'),
    'nested entries at the margin': printing(
      '  zones.yml: |\n{{ zones | to_nice_yaml(indent=2) | indent(4, first=True) }}',
      '{ north: { gate: open }, south: { gate: closed } }',
    ),
    'a single entry': printing('  {{ zones | to_nice_yaml }}', '{ north: open }'),
    JSON: printing('  {{ zones | to_nice_json(indent=1) }}'),
  },
  invalid: {
    entries: { files: printing('  {{ zones | to_nice_yaml }}'), at: ['templates/zones.yaml.j2:6'], help: 'indent(2)' },
    'a file in a block scalar': {
      files: printing('  zones.yml: |\n    {{ zones | to_nice_yaml | indent(2) }}'),
      at: ['templates/zones.yaml.j2:7'],
      help: 'indent(4)',
    },
  },
});

const fleet = (size: number) =>
  `[web]\n${Array.from({ length: size }, (_, n) => `n${n} ip=10.60.${n >> 8}.${n % 256}\n`).join('')}`;

test.each([
  "{% for h in groups['all'] %}{{ hostvars[h].ip }},{% endfor %}{{ ip }}",
  '{% set all = groups.all %}{% for h in all %}{{ hostvars[h].ip }},{% endfor %}{{ ip }}',
  "{% set l = [] %}{% for h in groups.all %}{% if l.append(hostvars[h].ip) %}{% endif %}{% endfor %}{{ l | join(',') }},{{ ip }}",
  "{{ groups['all'] | map('extract', hostvars, 'ip') | join(',') }},{{ ip }}",
])('%s stays within the budget for 2,000 hosts', (template) => {
  const files = { hosts: fleet(2000), 'group_vars/all.yml': `no_proxy: "${template}"\n` };
  const inventory = readInventory(new Database(memoryWorkspace(files)), ['hosts']);
  const ips = [...files.hosts.matchAll(/ip=(.*)/g)].map(([, ip]) => ip);
  const all = ips.join();
  const wrong = [...inventory.hosts.values()].filter(
    (host, index) => toPlain(resolveVariable(inventory, host, 'no_proxy')!) !== `${all},${ips[index]}`,
  );
  expect(wrong.length).toBe(0);
});

test.each([
  ['{% set me = ip %}{% for h in groups.all if hostvars[h].ip != me %}{{ h }}{% endfor %}', ['n1', 'n0']],
  ['{% macro own() %}{{ ip }}{% endmacro %}{% for h in [1] %}{{ own() }}{% endfor %}', ['10.60.0.0', '10.60.0.1']],
  ["{% set l = ['a'] %}{% set _ = l.append(ip) %}{{ l | join }}", ['a10.60.0.0', 'a10.60.0.1']],
])("%s is each host's own", (template, expected) => {
  const files = { hosts: fleet(2), 'group_vars/all.yml': `mine: "${template}"\n` };
  const inventory = readInventory(new Database(memoryWorkspace(files)), ['hosts']);
  expect([...inventory.hosts.values()].map((host) => toPlain(resolveVariable(inventory, host, 'mine')!))).toEqual(
    expected,
  );
});

describe('a limit that is reached is a warning', () => {
  test('a chain of variables', async () => {
    const chain = Array.from({ length: 60 }, (_, n) => `v${n}: "{{ v${n + 1} }}"`);
    const report = await checkFiles({ ...INVENTORY, ...variables('ansible_port: "{{ v0 }}"', ...chain, 'v60: 22') });
    expect(places(report)).toEqual(['warning template/limit inventory/group_vars/all.yml:1']);
    expect(report.findings[0]?.message).toMatch(/50 variables/);
  });

  test('the renderings of a task', async () => {
    const report = await checkFiles({
      ...PLAYBOOK,
      'inventory/hosts.ini': fleet(101),
      ...variables('zones: ["{{ inventory_hostname }}"]'),
    });
    expect(places(report)).toEqual(['warning template/limit templates/zones.yaml.j2:1']);
    expect(report.findings[0]?.message).toMatch(/100 renderings/);
  });
});

test.each([
  ['site.name', '2.20.3', []],
  ['site.name', '2.16.3', ['warning template/reference-cycle']],
  ['site.url', '2.20.3', ['warning template/reference-cycle']],
  ['site | to_json', '2.20.3', ['warning template/reference-cycle']],
])('a part of a mapping that reads %s, with %s', async (read, pin, expected) => {
  const files = {
    'requirements.txt': `ansible-core==${pin}\n`,
    ...variables(`site: { name: a, url: "{{ ${read} }}" }`),
  };
  expect(await severities(files)).toEqual(expected);
});

test('an address that -e replaces is no error', async () => {
  const files = { 'inventory/hosts.ini': '[web]\nweb1 ansible_host=10.0.0.999\n' };
  const script = { Makefile: 'up:\n\tansible-playbook site.yml -e ansible_host=$(IP)\n' };
  expect(await severities({ ...files, ...script })).toEqual(['warning ansible/invalid-address']);
});

test.each(['{% macro f() %}{{ f() }}{% endmacro %}{{ f() }}', '{{ range(9999999) | list | length }}'])(
  '%s gets a warning that names a limit',
  async (text) => {
    expect(await severities(variables(`ansible_port: "${text}"`))).toEqual(['warning template/limit']);
  },
);
