import { describe, expect, test } from '@jest/globals';
import { clusterWith, nodeWritten, serviceWith } from '../../../src/installers/rke/example.js';
import { checkFiles, checkScenario, places } from '../../support/rule-tester.js';

const HEALTHY = clusterWith('')['cluster.yml'];
const node = (address, roles, more = '') => `  - { address: ${address}, user: rke, role: [${roles}]${more} }`;

describe('recognition', () => {
  test.each([
    ['under any name', 'prod.yaml', HEALTHY],
    ['after a marker and a comment', 'cluster.yml', `# prod\n---\n${HEALTHY}`],
    ['indented throughout', 'cluster.yml', HEALTHY.replace(/^(?=.)/gm, '  ')],
    ['with CRLF', 'cluster.yml', HEALTHY.replaceAll('\n', '\r\n')],
    [
      'as JSON',
      'cluster.json',
      '{"nodes": [{"address": "a", "user": "b", "role": ["controlplane", "etcd", "worker"]}]}',
    ],
    ['written by a script', 'up.sh', `cat > cluster.yml <<'EOF'\n${HEALTHY}EOF\n`],
  ])('finds a file %s', async (_, path, text) => {
    const report = await checkFiles({ [path]: text });
    expect(report.clusters).toMatchObject([{ installer: 'rke' }]);
    expect(places(report)).toEqual([]);
  });

  test.each([
    ["kind's", 'cluster.yml', `kind: Cluster\napiVersion: kind.x-k8s.io/v1alpha4\n${HEALTHY}`],
    ['a playbook', 'cluster.yml', '- hosts: nodes\n  vars:\n    address: a\n    role: worker\n'],
    [
      'a list of Talos machines',
      'nodes.yaml',
      'nodes:\n  - address: 10.0.0.1\n    role: controlplane\n    disk: /dev/sda\n',
    ],
    [
      'a list of machines with users',
      'nodes.yaml',
      'nodes:\n  - address: 10.0.0.1\n    user: a\n    role: worker\n    mac: b\n',
    ],
    ['variables', 'group_vars/all.yml', HEALTHY],
    [
      "RKE's state",
      'cluster.rkestate',
      '{"desiredState": {"nodes": [{"address": "a", "user": "b", "role": ["etcd"]}]}}',
    ],
    ['broken notes', 'cluster.yml', 'nodes: the worker\naddress: see: wiki\n'],
  ])('leaves %s', async (_, path, text) => {
    const { files } = await checkFiles({ [path]: text });
    expect(files.checked.filter(({ kind }) => kind === 'rke')).toEqual([]);
  });

  test.each(['  - address: {{ ip }}', '{% for a in b %}', '${workers}', 'ssh_key_path: "{{ env "KEY" }}"'])(
    'skips a template with %s',
    async (line) => {
      const report = await checkFiles({ 'cluster.yml': `${HEALTHY}${line}\n` });
      expect(report.files.skipped).toEqual([{ file: 'cluster.yml', reason: 'it is a template' }]);
      expect(places(report)).toEqual([]);
    },
  );

  test('a syntax error is the only finding, even beside braces in an add-on', async () => {
    const report = await checkFiles(clusterWith('network\n  plugin: cilium\naddons: |\n  a: {{ b }}'));
    expect(places(report)).toEqual(['error syntax/yaml cluster.yml:5']);
  });
});

describe('the cluster', () => {
  test('is named after the folder that says something', async () => {
    const { clusters } = await checkFiles({ 'shop/rke/cluster.yml': HEALTHY });
    expect(clusters).toMatchObject([{ name: 'shop', network: { plugin: 'canal', pods: ['10.42.0.0/16'] } }]);
  });

  test.each([
    [
      'one address on two ports',
      clusterWith(node('10.0.0.11', 'worker', ', port: 2222')),
      ['error cluster/duplicate-address cluster.yml:5'],
    ],
    [
      'one internal address',
      clusterWith(node('10.0.0.12', 'worker', ', internal_address: 10.0.0.11')),
      ['warning cluster/duplicate-address cluster.yml:5'],
    ],
    [
      'one name in two cases',
      clusterWith(node('b', 'worker', ', hostname_override: N1'), 'hostname_override: n1'),
      ['error cluster/duplicate-name cluster.yml:6'],
    ],
    [
      'every address misspelt',
      nodeWritten('adress: a\nuser: rke\nrole: [controlplane, etcd, worker]'),
      ['error rke/unknown-key cluster.yml:2'],
    ],
    [
      'no etcd',
      nodeWritten('address: a\nuser: rke\nrole: [controlplane, worker]'),
      ['error cluster/no-etcd cluster.yml:1'],
    ],
    [
      'a misspelt role',
      nodeWritten('address: a\nuser: rke\nrole: [controlplane, ectd, worker]'),
      ['error rke/invalid-value cluster.yml:4'],
    ],
    [
      'an address with a port',
      nodeWritten('address: a:22\nuser: rke\nrole: [controlplane, etcd, worker]'),
      ['error rke/node-address cluster.yml:2'],
    ],
    [
      'a stale DNS default',
      serviceWith('kube-api', 'service_cluster_ip_range: 10.96.0.0/16'),
      ['error cluster/dns-address cluster.yml:7', 'warning rke/service-range-mismatch cluster.yml:7'],
    ],
    ['no DNS', clusterWith('dns: { provider: none }\nservices: { kubelet: { cluster_dns_server: 10.1.0.1 } }'), []],
    [
      'a range in the first of two blocks',
      clusterWith('services: { kube-controller: { cluster_cidr: 10.42 } }\nservices: { etcd: {} }'),
      ['error cluster/invalid-address cluster.yml:5', 'warning rke/duplicate-key cluster.yml:6'],
    ],
    [
      'a placeholder among real nodes',
      clusterWith(node('<IP2>', 'worker')),
      ['warning cluster/placeholder cluster.yml:5'],
    ],
    [
      'a sample',
      nodeWritten('address: <IP1>\nuser: rke\nrole: [controlplane, etcd, worker]'),
      ['warning cluster/placeholder cluster.yml:2'],
    ],
  ])('with %s', async (_, files, expected) => expect(places(await checkFiles(files))).toEqual(expected));

  test.each([
    ['network: { plugin: canal }', []],
    ['network: { plugin: calico }', ['warning change/network cluster.yml:5']],
    ['prefix_path: /opt/rke', ['warning change/fixed-setting cluster.yml:5']],
  ])('gains %s', async (line, expected) => {
    expect(places(await checkScenario({ before: clusterWith(''), files: clusterWith(line) }))).toEqual(expected);
  });
});

describe('a node that is reached elsewhere', () => {
  const OWN = ', hostname_override: n2, internal_address: 10.0.0.12';

  test.each([
    ['etcd', OWN, ['warning rke/address-changed cluster.yml:5']],
    ['worker', OWN, []],
    ['controlplane', ', hostname_override: n2', ['warning change/node-identity cluster.yml:5']],
  ])('with the role %s and %j', async (role, more, expected) => {
    const [before, files] = ['192.168.0.12', '192.168.0.57'].map((address) => clusterWith(node(address, role, more)));
    expect(places(await checkScenario({ before, files }))).toEqual(expected);
  });
});

test('an unknown monitoring provider, which changes nothing, is a notice', async () => {
  const report = await checkFiles(clusterWith('monitoring: { provider: metric-server }'));
  expect(places(report)).toEqual(['notice rke/invalid-value cluster.yml:5']);
});

test.each(['node', 'Nodes'])('finds a file whose nodes are under %s', async (key) => {
  const { findings } = await checkFiles({ 'cluster.yml': HEALTHY.replace('nodes:', `${key}:`) });
  expect(findings).toMatchObject([{ rule: 'rke/unknown-key', message: expect.stringContaining('"nodes"') }]);
});

test('a key written twice is a notice if the first is empty', async () => {
  const { findings } = await checkFiles(clusterWith('ssh_key_path: ""\nssh_key_path: ~/.ssh/rke\n'));
  expect(findings).toMatchObject([{ rule: 'rke/duplicate-key', severity: 'notice' }]);
});
