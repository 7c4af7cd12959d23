import { describe, expect, test } from '@jest/globals';
import { defineRule, inventories } from '../../src/index.js';
import { kubespray, rke } from '../support/clusters.js';
import { also, checkFiles, checkScenario, places, testRule, type Files } from '../support/rule-tester.js';

const CONFIG = '.cluster-preflight.yml';
const HOSTS = 'inventory/prod/hosts.ini';
const KUBEADM = 'apiVersion: kubeadm.k8s.io/v1beta4\nkind: ClusterConfiguration\nkubernetesVersion: v1.34.3\n';
const WEB = '[web]\nweb1 ansible_host=10.0.0.1\n';
const CONFIG_MAP = 'apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: shop\n';
const SECRET = CONFIG_MAP.replace('ConfigMap', 'Secret');
const compare = (before: Files, files: Files) => checkScenario({ before, files });
const edit = (path: string, before: string, after: Files[string]) => ({
  before: { [path]: before },
  files: { [path]: after },
});

describe('a broken file is an error', () => {
  test.each([
    ['cluster.yml', `cluster_name: media\n ${rke(['10.50.0.11'])}`],
    ['hosts.ini', '[web]\nweb1 ansible_host 10.0.0.1\n[all:vars]\nansible_ssh_private_key_file=${HOME}/.ssh/id\n'],
    ['hosts.ini', '[web]\nweb1 ansible_host 10.0.0.1 ansible_ssh_private_key_file=${HOME}/.ssh/id\n'],
    ['hosts.yml', 'all:\n  hosts:\n    web1\n    web2:\n  vars:\n    ansible_user: ${USER}\n'],
    ['hosts.yml', 'all:\n  hosts:\n    web1\n    web2:\n  vars:\n    ansible_user: "{{ USER }}"\n'],
    ['k3s/config.yaml', 'tls-san\n  - 10.0.0.5\n'],
  ])('%s: %j', async (path, text) => {
    expect(await checkFiles({ [path]: text })).toMatchObject({ findings: [{ file: path, severity: 'error' }] });
  });

  test.each([
    '[web]\n${hosts}\n[db\ndb1 ansible_user=a\n',
    '[web]\nweb${count} ansible_user=deploy\n[db\n',
    '[web]\nweb1 ansible_host=${address} ansible_user deploy\n',
  ])('unless it is a template: %j', async (text) => {
    const { findings, files } = await checkFiles({ 'hosts.ini': text });
    expect(findings).toEqual([]);
    expect(files.skipped).toEqual([{ file: 'hosts.ini', reason: 'it is a template of an inventory' }]);
  });
});

test('healthy files of other tools are not listed', async () => {
  const { files } = await checkFiles({
    'cluster.yml': '- hosts: all\n  roles: [base]\n',
    'talos/cluster.yaml': 'cluster:\n  allowSchedulingOnControlPlanes: true\n',
    'eks/cluster.yaml': 'apiVersion: eksctl.io/v1alpha5\nkind: ClusterConfig\n',
    'web.yaml': 'apiVersion: v1\nkind: Service\nspec:\n  type: LoadBalancer\n  loadBalancerIP: 10.0.0.9\n',
  });
  expect(files.skipped).toEqual([]);
});

testRule('change/file-lost', {
  valid: {
    'a deleted file': {
      before: { 'a.yaml': KUBEADM, 'hosts.ini': WEB },
      files: { 'hosts.ini': WEB },
      also: ['change/cluster-vanished'],
    },
    'a newly encrypted inventory': edit('hosts.ini', WEB, '$ANSIBLE_VAULT;1.1;AES256\n3133\n'),
    'an inventory that becomes a plugin': edit('hosts.yml', 'all:\n  hosts:\n    a:\n', 'plugin: amazon.aws.aws_ec2\n'),
    'a manifest that drops its ConfigMap': {
      before: { 'app.yaml': `${CONFIG_MAP}---\n${SECRET}`, 'hosts.ini': WEB },
      files: { 'app.yaml': SECRET, 'hosts.ini': WEB },
    },
    'a manifest that becomes a template': edit('app.yaml', CONFIG_MAP, `${CONFIG_MAP}{{ if .labels }}\n`),
    'an excluded file': {
      before: { 'kubeadm.yaml': KUBEADM },
      files: { 'kubeadm.yaml': KUBEADM.toLowerCase(), [CONFIG]: 'exclude: [kubeadm.yaml]' },
    },
  },
  invalid: {
    'a key in the wrong case': {
      ...edit('kubeadm-config.yaml', KUBEADM, KUBEADM.replace('apiV', 'apiv')),
      at: ['kubeadm-config.yaml:1'],
      severity: 'error',
    },
    'a misspelt API group': { ...edit('init.yaml', KUBEADM, KUBEADM.replace('k8s.io', 'k8sio')), at: ['init.yaml:1'] },
    'a lost line': { ...edit('init.yaml', KUBEADM, KUBEADM.replace(/kind.*\n/, '')), at: ['init.yaml:1'] },
    'a file that is moved too': {
      before: { 'a/init.yaml': KUBEADM },
      files: { 'b/init.yaml': KUBEADM.replace('kind', 'Kind') },
      at: ['b/init.yaml:2'],
    },
    'an inventory that now reads as a template': { ...edit('hosts.ini', WEB, `${WEB}\${more}\n`), at: ['hosts.ini:3'] },
    'a file that is no longer text': {
      ...edit('hosts.ini', WEB, new Uint8Array([0, 0, 0, 1, 2, 0, 0, 0, 255])),
      at: ['hosts.ini:1'],
    },
  },
});

test('a lost file is one finding, and its cluster is not removed', async () => {
  const report = await compare({ 'kubeadm.yaml': KUBEADM }, { 'kubeadm.yaml': KUBEADM.replace('apiV', 'apiv') });
  expect(places(report)).toEqual(['error change/file-lost kubeadm.yaml:1']);
  expect(report.changes).toMatchObject([{ status: 'unreadable' }]);
});

describe('an old fault', () => {
  const inRange = (...hosts: number[]) =>
    kubespray({
      workers: ['w1', ...hosts.map((host) => `w${host} ansible_host=10.233.0.${host}`)],
      variables: 'kube_service_addresses: 10.233.0.0/18',
    });
  const PORT = 'ansible_port: ssh\n';
  const inventory = (variables: Record<string, string>, more = '') => ({
    'hosts.ini': `[web]\n${more}web1\nweb2\n[db]\ndb1 ansible_host=10.0.0.3\n`,
    ...variables,
  });
  const inline = (group: string) => inventory({}, '')['hosts.ini'] + `[${group}:vars]\nansible_port=ssh\n`;

  test.each([
    ['is written for a second node', inRange(3), inRange(3, 4)],
    ['is written for a sixth node', inRange(3, 4, 5, 6, 7), inRange(3, 4, 5, 6, 7, 8)],
    [
      'is copied to another host',
      inventory({ 'host_vars/web1.yml': PORT }),
      inventory({ 'host_vars/web1.yml': PORT, 'host_vars/web2.yml': PORT }),
    ],
    ['moves to another host', inventory({ 'host_vars/web1.yml': PORT }), inventory({ 'host_vars/web2.yml': PORT })],
    [
      'moves from a host to its group',
      inventory({ 'host_vars/web1.yml': PORT }),
      inventory({ 'group_vars/web.yml': PORT }),
    ],
    ['moves to a wider group', inventory({ 'group_vars/web.yml': PORT }), inventory({ 'group_vars/all.yml': PORT })],
    ['moves to a wider group in one file', { 'hosts.ini': inline('web') }, { 'hosts.ini': inline('all') }],
  ])('is new when it %s', async (_, before, after) => {
    expect((await checkFiles(before)).findings).toHaveLength(1);
    expect((await compare(before, after)).findings).toHaveLength(1);
  });

  test.each([
    [
      'one node is fixed',
      inRange(3, 4),
      { ...inRange(3), [HOSTS]: inRange(3, 4)[HOSTS]!.replace('233.0.4', '0.0.24') },
    ],
    [
      'a new host inherits it',
      inventory({ 'group_vars/web.yml': PORT }),
      inventory({ 'group_vars/web.yml': PORT }, 'web0\n'),
    ],
    ['it moves to fewer hosts', inventory({ 'group_vars/all.yml': PORT }), inventory({ 'group_vars/web.yml': PORT })],
    [
      'its host is renamed',
      { 'hosts.ini': '[web]\nweb1\n', 'host_vars/web1.yml': PORT },
      { 'hosts.ini': '[web]\nweb9\n', 'host_vars/web9.yml': PORT },
    ],
  ])('stays old when %s', async (_, before, after) => {
    const { findings, existing } = await compare(before, after);
    expect(findings).toEqual([]);
    expect(existing.errors + existing.warnings).toBe(1);
  });

  describe('whose message names its host', () => {
    const rule = defineRule({
      id: 'acme/no-root',
      on: inventories,
      severity: 'error',
      summary: 'Ansible does not log in as root.',
      check(each, report) {
        for (const host of each.hosts.values()) {
          const user = each.variable(host, 'ansible_user');
          if (user) report({ at: user, message: `"${host.name}" logs in as root` });
        }
      },
    });
    const variables = { 'group_vars/web.yml': 'ansible_user: root\n' };
    const add = async (line: string) =>
      places(
        await checkScenario({
          before: inventory(variables),
          files: inventory(variables, line),
          options: { rules: [rule] },
        }),
      );

    test('stays old for a host that inherits it', async () => {
      expect(await add('web0\n')).toEqual([]);
    });

    test('is new for a host that writes it', async () => {
      expect(await add('web0 ansible_user=root\n')).toContain('error acme/no-root hosts.ini:2');
    });
  });
});

const k3sServers = (group: string) => ({
  'inventory/hosts.ini': `[${group}]\nn1 ansible_host=10.0.0.11\nn2 ansible_host=10.0.0.12\nn3 ansible_host=10.0.0.13\n[kube:children]\n${group}\n`,
  'inventory/group_vars/kube.yml': 'k3s_release_version: v1.32.4+k3s1\nk3s_etcd_datastore: true\n',
  'inventory/group_vars/brains.yml':
    'k3s_control_node: true\nk3s_server:\n  cluster-cidr: 10.60.0.0/16\n  disable: [traefik]\n',
});
const rkeChange = (before: string[], after: string[]) => edit('cluster.yml', rke(before), rke(after));

testRule('change/role-lost', {
  valid: {
    'a group renamed with its variables': {
      before: k3sServers('brains'),
      files: Object.fromEntries(
        Object.entries(k3sServers('servers')).map(([path, text]) => [path.replace('brains', 'servers'), text]),
      ),
    },
    'one of two servers': also(
      ['change/node-removed'],
      rkeChange(['10.0.0.1', '10.0.0.2 controlplane'], ['10.0.0.1', '10.0.0.2 worker']),
    ),
    'workloads that move to a new worker': rkeChange(['10.0.0.1'], ['10.0.0.1 controlplane,etcd', '10.0.0.2 worker']),
  },
  invalid: {
    'a group renamed without its variables': {
      before: k3sServers('brains'),
      files: k3sServers('servers'),
      at: ['inventory/hosts.ini:2'],
      severity: 'warning',
    },
    'the last worker': {
      ...rkeChange(['10.0.0.1'], ['10.0.0.1 controlplane,etcd']),
      at: ['cluster.yml:1'],
      also: ['cluster/no-worker'],
    },
    'a live cluster': {
      before: k3sServers('brains'),
      files: {
        ...k3sServers('servers'),
        [CONFIG]: 'clusters:\n  lab: { inventory: inventory/hosts.ini, live: true }\n',
      },
      at: ['inventory/hosts.ini:2'],
      severity: 'error',
    },
  },
});

test('the variables that a renamed group leaves behind are no new cluster', async () => {
  const { changes } = await compare(k3sServers('brains'), k3sServers('servers'));
  expect(changes.map(({ status }) => status)).toEqual(['changed']);
});

const withNode = (controlPlane: string, worker = '') =>
  kubespray({
    controlPlane: [`cp1 ansible_host=10.0.0.11 ip=10.0.0.11 ${controlPlane}`],
    workers: [`w1 ansible_host=10.0.0.21 ip=10.0.0.21 ${worker}`],
  });

testRule('change/node-identity', {
  valid: {
    'an access_ip that repeats ip': { before: withNode(''), files: withNode('access_ip=10.0.0.11') },
    "a worker's access_ip": { before: withNode(''), files: withNode('', 'access_ip=10.9.0.21') },
  },
  invalid: {
    'a moved access_ip': {
      before: withNode('access_ip=10.0.0.11'),
      files: withNode('access_ip=10.9.0.11'),
      at: [`${HOSTS}:4`],
      message: 'etcd peer address (access_ip)',
    },
    'a removed access_ip': { before: withNode('access_ip=10.9.0.11'), files: withNode(''), at: [`${HOSTS}:4`] },
    etcd_access_address: { before: withNode(''), files: withNode('etcd_access_address=10.9.0.11'), at: [`${HOSTS}:4`] },
  },
});

const stacks = (before: string, after: string) => ({
  before: kubespray({ variables: before }),
  files: kubespray({ variables: after }),
});
const subnets = (services: string) => `${KUBEADM}networking:\n  serviceSubnet: ${services}\n`;

testRule('change/network', {
  valid: {
    'the same stack by its new name': stacks('enable_dual_stack_networks: true', 'ipv6_stack: true'),
    'a switch that cannot be seen': stacks('ipv6_stack: true', `ipv6_stack: "{{ lookup('env', 'V6') }}"`),
  },
  invalid: {
    'dual stack turned on': {
      ...stacks('', 'ipv6_stack: true'),
      at: ['inventory/prod/group_vars/all.yml:2'],
      message: 'from IPv4 to IPv4 and IPv6',
    },
    'IPv4 turned off': {
      ...stacks('ipv6_stack: true', 'ipv6_stack: true\nipv4_stack: false'),
      at: ['inventory/prod/group_vars/all.yml:3'],
    },
    'another primary family': {
      ...edit('kubeadm.yaml', subnets('10.96.0.0/16,fd00::/112'), subnets('fd00::/112,10.96.0.0/16')),
      at: ['kubeadm.yaml:5'],
    },
  },
});
