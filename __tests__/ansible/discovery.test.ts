import { expect, test } from '@jest/globals';
import { inventories, rejectedInventories } from '../../src/ansible/discovery/registry.js';
import { detailsOf } from '../../src/ansible/index.js';
import { analyseHead } from '../../src/engine/check.js';
import { memoryWorkspace } from '../../src/workspace/overlay.js';
import { checkFiles, places, type Files } from '../support/rule-tester.js';

const WEB = '[web]\nweb1 ansible_host=10.0.0.1\n';
const ROLES = '[prod:children]\nweb\n';
const PLAYBOOK = '- hosts: all\n  tasks: []\n';
const config = (sources: string) => ({ 'ansible.cfg': `[defaults]\ninventory = ${sources}\n` });

/** Each inventory as its files in the order of reading, marked `!` if rejected and `?` if its hosts are not all known. */
async function discover(files: Files): Promise<string[]> {
  const analysis = await analyseHead({ workspace: memoryWorkspace(files) });
  return [...analysis.get(inventories), ...analysis.get(rejectedInventories)]
    .map((each) => `${each.rejected ? '!' : ''}${each.hostsKnown ? '' : '?'}${[...each.files].join(' ')}`)
    .sort();
}

test.each<[string, Files, string[]]>([
  [
    'any name',
    { 'site/frankfurt': WEB, 'b.cfg': WEB, 'c.yaml': 'all:\n  hosts:\n    a:\n' },
    ['b.cfg', 'c.yaml', 'site/frankfurt'],
  ],
  [
    'plain groups under a telling name',
    { 'hosts/production': '[web]\nweb1\n', 'inventory.yml': 'web:\n  hosts:\n    a:\n' },
    ['hosts/production', 'inventory.yml'],
  ],
  [
    'JSON, saved output and TOML',
    {
      'a.json': '{"all": {"hosts": {"a": null}}}',
      'b.json': '{"w": ["a"], "_meta": {"hostvars": {}}}',
      'inventory/c.toml': '[web.hosts]\na = {}\n',
    },
    ['a.json', 'b.json', 'inventory/c.toml'],
  ],
  ['a bare list that ansible.cfg names', { ...config('./machines ; note'), machines: 'web1\nweb2\n' }, ['machines']],
  [
    'a folder that ansible.cfg names',
    { ...config('i'), 'i/a/web.ini': WEB, 'i/b/roles.ini': ROLES },
    ['i/a/web.ini i/b/roles.ini'],
  ],
  ['a named source that is outside', { ...config('hosts, ~/more'), hosts: WEB }, ['?hosts']],
  [
    'environments in a named folder',
    { ...config('i'), 'i/a/hosts': WEB, 'i/a/group_vars/all': '', 'i/b/hosts': WEB, 'i/b/group_vars/all': '' },
    ['i/a/hosts i/a/group_vars/all', 'i/b/hosts i/b/group_vars/all'],
  ],
  [
    'clusters in a named folder',
    { ...config('i'), 'i/a.ini': '[kube_control_plane]\na\n', 'i/b.ini': '[kube_control_plane]\nb\n' },
    ['i/a.ini', 'i/b.ini'],
  ],
  [
    'one cluster under old and new names',
    { 'i/a.ini': '[kube-master]\na\n', 'i/b.ini': '[kube_control_plane]\na\n' },
    ['i/a.ini', 'i/b.ini'],
  ],
  ['sibling environments', { 'i/prod.ini': WEB, 'i/staging.ini': WEB }, ['i/prod.ini', 'i/staging.ini']],
  ['a file that needs its neighbour', { 'i/a-roles.ini': ROLES, 'i/web.ini': WEB }, ['i/web.ini i/a-roles.ini']],
  [
    'groups that environments share',
    { 'i/common.ini': ROLES, 'i/prod.ini': WEB, 'i/staging.ini': WEB },
    ['i/prod.ini i/common.ini', 'i/staging.ini i/common.ini'],
  ],
  [
    'a group that only another environment has',
    { 'i/prod.ini': `${WEB}[x:children]\ndb\n`, 'i/staging.ini': `${WEB}[db]\ndb1\n` },
    ['!i/prod.ini', 'i/staging.ini'],
  ],
  [
    'roles that are far from their hosts',
    { 'shared/roles.ini': ROLES, 'prod/hosts': WEB },
    ['?shared/roles.ini', 'prod/hosts'],
  ],
  [
    'an overlay with hosts of its own',
    { 'extras/logs/hosts': `[logs]\nlog1\n${ROLES}`, 'prod/hosts': WEB },
    ['?extras/logs/hosts', 'prod/hosts'],
  ],
  ['groups for hosts that are generated', { 'inventory/groups': ROLES }, ['?inventory/groups']],
  ['hosts in a section for groups', { hosts: '[web:children]\nweb1\nweb2\n' }, ['!hosts']],
  [
    'a slip among the groups of a neighbour',
    { 'i/roles.ini': `${ROLES}dbb\n`, 'i/web.ini': `${WEB}[db]\ndb1\n` },
    ['!i/web.ini i/roles.ini'],
  ],
  [
    'environments that share a named source',
    {
      'common/hosts': WEB,
      'a/ansible.cfg': '[defaults]\ninventory = ../common,roles\n',
      'a/roles': ROLES,
      'b/ansible.cfg': '[defaults]\ninventory = ../common,roles\n',
      'b/roles': ROLES,
      'c/ansible.cfg': '[defaults]\ninventory = ../common\n',
    },
    ['common/hosts a/roles', 'common/hosts b/roles'],
  ],
  [
    "a plugin's configuration that ends in .config",
    { ...config('hosts, more.config'), hosts: WEB, 'more.config': 'plugin: constructed\nstrict: false\n' },
    ['?hosts'],
  ],
  [
    'YAML for a plugin of its own',
    { 'ansible.cfg': '[inventory]\nenable_plugins = own_yaml\n', 'hosts.yml': 'all:\n  hosts:\n    a:\n' },
    ['hosts.yml'],
  ],
  ['plain groups after a byte order mark', { 'hosts.ini': '\ufeff[web]\nweb1\n' }, ['!hosts.ini']],
  ['a bare list beside a playbook', { hosts: 'web1\nweb2\n', 'deploy.yml': PLAYBOOK }, ['hosts']],
  ['faults on every host line', { hosts: '[web]\nweb1 10.0.0.1\nweb2 10.0.0.2\n', 'site.yml': PLAYBOOK }, ['!hosts']],
  ['a broken header', { inventory: '[web servers]\nweb1\nweb2\n', 'site.yml': PLAYBOOK }, ['!inventory']],
  ['a misspelt suffix', { hosts: '[web]\nweb1\n[web:var]\na=1\nb=2\nc=3\n' }, ['!hosts']],
  ['a template that the file itself fills', { hosts: '[web]\n{{ site }}-web\n[all:vars]\nsite=a\n' }, ['!hosts']],
  [
    'numbered files in the wrong order',
    { 'i/10-roles.ini': ROLES, 'i/20-web.ini': WEB },
    ['!i/10-roles.ini i/20-web.ini'],
  ],
  [
    'addresses apart from groups',
    { 'inventory/addresses': 'web1 ansible_host=10.0.0.1\n', 'inventory/groups': '[web]\nweb1\n' },
    ['inventory/addresses inventory/groups'],
  ],
  [
    'a file for each role of a cluster',
    { 'i/a.ini': '[kube_control_plane]\na\n', 'i/b.ini': '[kube_node]\nb\n' },
    ['i/a.ini i/b.ini'],
  ],
  [
    'variables beside the playbooks',
    { 'inventory/hosts': WEB, 'playbooks/site.yml': PLAYBOOK, 'playbooks/group_vars/web.yml': 'a: 1\n' },
    ['inventory/hosts playbooks/group_vars/web.yml'],
  ],
  [
    "another project's variables",
    { 'a/hosts': WEB, 'b/hosts': WEB, 'b/site.yml': PLAYBOOK, 'b/group_vars/web.yml': '' },
    ['a/hosts', 'b/hosts b/group_vars/web.yml'],
  ],
  [
    'variables with no inventory',
    {
      'c/group_vars/web.yml': 'a: 1\n',
      'c/group_vars/README': 'Notes',
      'c/group_vars/keys/deploy': 'ssh-ed25519 AAAA',
    },
    ['?c/group_vars/web.yml'],
  ],
  [
    'variables beside a script',
    { 'c/hosts': { executable: '#!/bin/sh\n# --list\n' }, 'c/group_vars/all.yml': '' },
    ['?c/group_vars/all.yml'],
  ],
  ['an executable static inventory', { hosts: { executable: WEB } }, ['hosts']],
  [
    'a linked inventory',
    { 'shared/hosts': WEB, 'prod/hosts': { link: '../shared/hosts' }, 'prod/group_vars/all.yml': '' },
    ['shared/hosts prod/group_vars/all.yml'],
  ],
  [
    'linked variables',
    { 'prod/hosts': WEB, 'prod/group_vars': { link: '../shared/group_vars' }, 'shared/group_vars/all.yml': '' },
    ['prod/hosts shared/group_vars/all.yml'],
  ],
  [
    'links that loop or leave',
    {
      ...config('i'),
      'i/hosts': WEB,
      'i/loop': { link: '.' },
      'i/group_vars/all/up': { link: '..' },
      'i/group_vars/web': { link: '/etc' },
    },
    ['i/hosts'],
  ],
  [
    'a declared cluster',
    {
      'a/web.ini': WEB,
      'b/roles.ini': ROLES,
      'extra.yml': 'a: 1\n',
      '.cluster-preflight.yml': 'clusters:\n  prod:\n    inventory: [a, b/roles.ini]\n    extra-vars: [extra.yml]\n',
    },
    ['a/web.ini b/roles.ini extra.yml'],
  ],
])('finds %s', async (_, files, expected) => {
  expect(await discover(files)).toEqual(expected);
});

test.each<[string, Files]>([
  ['a resolver file', { hosts: '127.0.0.1 localhost\n10.0.0.1 web1 web1.example.com\n', 'ansible.cfg': '' }],
  ['known hosts', { known_hosts: 'web1,10.0.0.1 ssh-ed25519 AAAAC3Nz=\n' }],
  [
    'settings',
    {
      'inventory/ec2.ini': '[ec2]\nregions = all\nroute53 = False\n',
      'ansible/my.cnf': '[mysqld]\nskip-name-resolve\n',
    },
  ],
  [
    'settings with lists, beside playbooks',
    { 'site.yml': PLAYBOOK, 'tox.ini': '[tox]\nenvlist =\n  lint\n  unit\n  docs\n', '.rules': '[skip]\nold\nslow\n' },
  ],
  ['sections of notes, far from Ansible', { hosts: '[office]\nprinter second floor\n' }],
  [
    'a template of a project',
    { '{{ name }}/ansible.cfg': '[defaults]\ninventory = hosts\n', '{{ name }}/hosts': '[web]\n{{ first }} a\n' },
  ],
  ["a script's data", { 'inventory.yml': 'servers:\n  hosts:\n    - name: a\n' }],
  ['a list for a plugin of its own', { 'ansible/inventory.yml': 'hosts:\n  - infra:\n      ansible_user: a\n' }],
  ['Helm values', { 'values.yaml': 'ingress:\n  hosts:\n    - a\nchildren: []\n' }],
  ['a playbook', { 'hosts.yml': '- hosts: all\n  vars:\n    ansible_user: a\n' }],
  ['a heredoc in a script', { 'inventory.sh': `cat > hosts <<EOF\n${WEB}EOF\n` }],
  ["a role's file", { 'roles/a/templates/hosts': WEB }],
  ['templates of variables', { '{{ name }}/group_vars/all.yml': '{% if a %}\na: {{ a }}\n' }],
  ['encrypted variables', { 'group_vars/all.yml': 'U2FsdGVkX19abc\n' }],
  ['a stub for localhost', { inventory: '[local]\nlocalhost ansible_connection=local\n' }],
  [
    'bootstrap templates',
    {
      'a/hosts': '[web]\nweb1 ansible_host=${WEB}\n',
      'b/hosts.yml': 'all:\n  hosts:\n    a:\n      ansible_host: {{ADDRESS}}\n',
    },
  ],
])('leaves %s alone', async (_, files) => {
  const report = await checkFiles(files);
  expect([report.findings, report.files.checked]).toEqual([[], []]);
});

test('leaves samples alone where ansible.cfg names the inventory', async () => {
  expect(await discover({ ...config('main.ini'), 'main.ini': WEB, 'conf/demo.ini': WEB, 'staging.ini': WEB })).toEqual([
    'main.ini',
    'staging.ini',
  ]);
});

test('says that Ansible passes over an inventory in its folder', async () => {
  const { files } = await checkFiles({ ...config('inventory'), 'inventory/hosts': WEB, 'inventory/more.cfg': WEB });
  expect(files.skipped).toEqual([{ file: 'inventory/more.cfg', reason: expect.stringContaining('Ansible skips') }]);
});

test('does not list a Makefile as a likely inventory', async () => {
  const { files } = await checkFiles({
    Makefile: 'ping:\n\tansible all -e ansible_user=${USER}\n\tansible db -e ansible_port=22\n',
  });
  expect(files).toEqual({ checked: [], skipped: [] });
});

test('lists the variables files that no inventory reads', async () => {
  const { files } = await checkFiles({
    hosts: WEB,
    'group_vars/web.yml': '',
    'group_vars/db.yml': 'a: 1\n',
    'group_vars/README.md': '',
  });
  expect(files.skipped.map(({ file }) => file)).toEqual(['group_vars/db.yml']);
});

test.each<[string, Files, number]>([
  ['the use, if nothing else tells', {}, 4],
  ['the header, if a play targets the other name', { 'site.yml': '- hosts: proxy\n  tasks: []\n' }, 1],
  ['the header, if the other name has variables', { 'group_vars/proxy.yml': 'a: 1\n' }, 1],
])('of an undefined group and a similar header, blames %s', async (_, others, line) => {
  const { findings } = await checkFiles({ hosts: '[proxys]\na\n[prod:children]\nproxy\n', ...others });
  expect(findings).toMatchObject([{ rule: 'ansible/undefined-group', line, fix: { edits: [{ line }] } }]);
});

test('says what it cannot see into, and reports nothing about it', async () => {
  const files = {
    ...config('inventory'),
    'inventory/a.py': '#!/usr/bin/env python\n',
    'inventory/aws_ec2.yml': 'plugin: amazon.aws.aws_ec2\n',
    'inventory/hosts': WEB,
    'inventory/group_vars/all/vault': '$ANSIBLE_VAULT;1.1;AES256\n6162\n',
    'inventory/host_vars/web1.yml': new Uint8Array([0, 71, 73, 84]),
    'inventory/group_vars/web.sops.yml': 'ansible_port: ENC[AES256_GCM,data:a]\nsops:\n  mac: ENC[a]\n',
  };
  const report = await checkFiles(files);
  expect(report.findings).toEqual([]);
  expect(report.files.skipped.map(({ reason }) => /script|plugin|Vault|binary/.exec(reason)?.[0]).sort()).toEqual([
    'Vault',
    'binary',
    'plugin',
    'script',
  ]);
  const [inventory] = (await analyseHead({ workspace: memoryWorkspace(files) })).get(inventories);
  expect([...detailsOf(inventory!).allDefinitions()].find(({ name }) => name === 'ansible_port')?.value.kind).toBe(
    'unknown',
  );
});

test("a slip in a script's saved output is one syntax error", async () => {
  const saved = '{\n"web": { "hosts": ["web1",] },\n"db": { "hosts": ["db1"] },\n"_meta": { "hostvars": {} }\n}\n';
  expect(places(await checkFiles({ 'inventory/hosts.json': saved }))).toEqual([
    'error syntax/json inventory/hosts.json:2',
  ]);
});
