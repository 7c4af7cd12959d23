import { expect, test } from '@jest/globals';
import { testMarked } from '../../support/marked.js';
import { checkFiles } from '../../support/rule-tester.js';
import { lablabs, official, xanmanning } from './files.js';

const HOSTS = { 'hosts.ini': '[masters]\n10.8.0.11\n[workers]\n10.8.0.21\n' };
const VERSION = 'rke2_version: v1.30.6+rke2r1';
const OLD = 'rke2_cis_profile: cis-1.23';
const ROLE = '  roles: [lablabs.rke2]';
const play = (...lines) => `- hosts: all\n${lines.join('\n')}\n`;
const site = (...lines) => ({ ...HOSTS, 'site.yml': play(...lines) });
const everywhere = (text) => ({ 'group_vars/all.yml': `${VERSION}\n${text}\n` });
const error = { severity: 'error' };

testMarked('rke2/profile', {
  'a play that corrects the inventory': { ...site('  vars: { rke2_cis_profile: cis }', ROLE), ...everywhere(OLD) },
  'a play that runs another role': { ...site(`  vars: { ${OLD} }`, '  roles: [audit]'), ...everywhere('') },
  'two playbooks that disagree': {
    ...site(`  vars: { ${OLD} }`, ROLE),
    'next.yml': play('  vars: { rke2_cis_profile: cis }', ROLE),
    ...everywhere(''),
  },
  "another project's playbook": [
    {
      ...lablabs(''),
      'other/hosts.ini': '[web]\n10.9.0.11\n',
      'other/site.yml': play(`  vars: { ${OLD} }`, ROLE),
    },
    { also: ['cluster/no-control-plane'] },
  ],
  'a playbook with no inventory': [{ 'site.yml': play('  vars:', `    ${VERSION}`, `    ${OLD} #!`, ROLE) }, error],
  'play vars': [site('  vars:', `    ${VERSION}`, `    ${OLD} #!`, ROLE), error],
  'role parameters': [site('  roles:', '    - role: lablabs.rke2', `      ${VERSION}`, `      ${OLD} #!`), error],
  include_role: [
    site(
      '  tasks:',
      '    - include_role: { name: lablabs.rke2 }',
      '      vars:',
      `        ${VERSION}`,
      `        ${OLD} #!`,
    ),
    error,
  ],
  vars_files: [{ ...site('  vars_files: [cluster.yml]', ROLE), 'cluster.yml': `${VERSION}\n${OLD} #!\n` }, error],
  host_vars: [{ ...site(ROLE), 'host_vars/10.8.0.11.yml': `${VERSION}\n${OLD} #!\n` }, error],
  'a file passed with -e, which beats the play': [
    {
      ...site('  vars: { rke2_cis_profile: cis }', ROLE),
      Makefile: 'up:\n\tansible-playbook -i hosts.ini site.yml -e @extra.yml\n',
      'extra.yml': `${VERSION}\n${OLD} #!\n`,
    },
    error,
  ],
});

testMarked('k3s/inventory-variables', {
  'a version in the play': {
    ...official({ k3s_version: null }),
    'site.yml': play('  vars: { k3s_version: v1.32.5+k3s1 }', '  roles: [k3s.orchestration.k3s_server]'),
  },
  'the variables of an imported playbook': {
    ...official(),
    'site.yml': '- import_playbook: k3s.orchestration.site\n  vars:\n    api_endpoint: https://10.8.0.10 #!\n',
  },
});

const renamedGroups = (mark, variables = '') => ({
  'hosts.ini': `[heads]\n10.8.0.11${mark}\n[hands]\n10.8.0.21\n[all:vars]\nk3s_version=v1.32.5+k3s1\n${variables}`,
  'site.yml':
    '- hosts: heads\n  roles: [k3s.orchestration.k3s_server]\n- hosts: hands\n  roles: [k3s.orchestration.k3s_agent]\n',
});
testMarked('k3s/inventory-groups', {
  'groups that the roles are told of': [
    renamedGroups('', 'server_group=heads\nagent_group=hands\n'),
    { also: ['k3s/inventory-variables'] },
  ],
  'groups under other names': [renamedGroups(' #!'), { help: /server_group/, also: ['k3s/inventory-variables'] }],
});

const TWO_SERVERS = ['10.8.0.11:', '10.8.0.12:'];
const DATASTORE = '--datastore-endpoint=postgres://db.lab.example/k3s';
const LISTENS = '--https-listen-port 7443';
testMarked('k3s/inventory-joining', {
  'an external database': official({ use_external_database: 'true', extra_server_args: DATASTORE }, TWO_SERVERS),
  'one server on an external database': official({ extra_server_args: DATASTORE }),
  'an endpoint in the environment': official(
    { use_external_database: 'true', extra_service_envs: '["A=b"]' },
    TWO_SERVERS,
  ),
  'a lone server on loopback': official({ api_endpoint: '127.0.0.1' }, undefined, []),
  'a local proxy': official({ api_endpoint: '127.0.0.1', api_port: '8443' }),
  'a load balancer before another port': official({ extra_server_args: LISTENS }),
  'a database without the switch': official({ extra_server_args: `${DATASTORE} #!` }, TWO_SERVERS),
  'the switch without a database': official({ use_external_database: 'true #!' }, TWO_SERVERS),
  loopback: official({ api_endpoint: '127.0.0.1 #!' }),
  'an agent': official({ api_endpoint: '10.8.0.21 #!' }),
  'another port': official({ api_endpoint: '10.8.0.11', extra_server_args: `${LISTENS} #!` }),
});

test('lablabs.rke2 is told which group holds its servers', async () => {
  const helpFor = async (variables) => {
    const files = { 'hosts.ini': `[heads]\n10.8.0.11\n[all:vars]\n${variables}`, 'site.yml': play(ROLE) };
    return (await checkFiles(files)).findings.map(({ help }) => help);
  };
  expect(await helpFor('')).toEqual([expect.stringContaining('rke2_servers_group_name')]);
  expect(await helpFor('rke2_servers_group_name=heads\n')).toEqual([]);
});

const pinned = (version) => ({ 'requirements.yml': `roles:\n  - name: lablabs.rke2\n    version: ${version}\n` });
testMarked('rke2/renamed-variable', {
  'a release that reads it': { ...lablabs('rke2_server_taint: true'), ...pinned('1.18.0') },
  'a name that the repository reads': lablabs('node_taints: []\nrke2_server_node_taints: "{{ node_taints }}"'),
  'a later release': { ...lablabs('rke2_server_taint: true #!'), ...pinned('1.35.0') },
  'no pin': lablabs('rke2_server_taint: true #!'),
});

testMarked('k3s/renamed-variable', {
  'the new name': xanmanning('k3s_become: true'),
  'both names': xanmanning('k3s_become_for_all: true\nk3s_become: true'),
  'a switch of version 1': xanmanning('k3s_no_traefik: true #!'),
  'the old name of server_config_yaml': official({ config_yaml: '"disable: traefik" #!' }),
});
