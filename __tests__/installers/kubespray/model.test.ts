import { describe, expect, test } from '@jest/globals';
import { operationWith, playbook, soundCluster, variablesWith } from '../../../src/installers/kubean/examples.js';
import { checkFiles, places } from '../../support/rule-tester.js';
import { copyOf, given, hosts, HOSTS, inventoryOf, on, patchesUpTo, VARIABLES, VAULT } from './support.js';

const networkOf = async (files) => (await checkFiles(files)).clusters[0].network;

describe('effective values', () => {
  test("start from the release's defaults", async () => {
    const [cluster] = (await checkFiles(given())).clusters;
    expect(cluster).toMatchObject({
      kubernetesVersion: '1.34.3',
      nodes: { 'control-plane': ['cp1', 'cp2', 'cp3'], etcd: ['cp1', 'cp2', 'cp3'], worker: ['w1'] },
      network: { plugin: 'calico', pods: ['10.233.64.0/18'], services: ['10.233.0.0/18'] },
    });
  });

  test.each([
    ['a k8s_cluster that exists only at run time', inventoryOf({}, ''), 'k8s_cluster'],
    [
      'a group that is written under its former name',
      inventoryOf().replaceAll('kube_control_plane', 'kube-master'),
      'kube_control_plane',
    ],
  ])('come from %s', async (_, inventory, group) => {
    const files = {
      ...given(),
      [HOSTS]: inventory,
      [`inventory/group_vars/${group}.yml`]: 'kube_network_plugin: flannel\n',
    };
    expect((await networkOf(files)).plugin).toBe('flannel');
  });

  test('follow references', async () => {
    expect((await networkOf(given('site: 64', 'kube_pods_subnet: "10.{{ site }}.0.0/16"'))).pods).toEqual([
      '10.64.0.0/16',
    ]);
  });

  test.each([
    ['an encrypted file', { 'inventory/group_vars/k8s_cluster.yml': VAULT }],
    ['a command line', { 'run.sh': 'ansible-playbook -e kube_network_plugin=$CNI cluster.yml\n' }],
  ])('are not the defaults where %s may set them', async (_, files) => {
    expect((await networkOf({ ...given(), ...files })).plugin).toBeNull();
  });

  test("are judged for the other hosts where one host's variables are encrypted", async () => {
    const report = await checkFiles({ ...given('kube_version: v1.34.1'), 'inventory/host_vars/w1.yml': VAULT });
    expect(places(report)).toEqual([`error kubespray/version-prefix ${VARIABLES}:1`]);
  });
});

describe('recognition', () => {
  test.each([
    ['variables for a k8s_cluster that is not written', '[kube-master]\ncp1\n[etcd]\ncp1\n[kube_node]\nw1\n', 'a: 1'],
    ['no etcd group', '[kube_control_plane]\ncp1\n[kube_node]\nw1\n', 'etcd_deployment_type: kubeadm'],
  ])('takes an inventory with %s', async (_, inventory, variable) => {
    const { clusters } = await checkFiles({ [HOSTS]: inventory, 'inventory/group_vars/k8s_cluster.yml': variable });
    expect(clusters.map(({ installer }) => installer)).toEqual(['kubespray']);
  });

  const installersOf = async (files) => (await checkFiles(files)).clusters.map(({ installer }) => installer);

  test('takes variables whose hosts come later', async () => {
    const report = await checkFiles({
      'prod/group_vars/k8s_cluster.yml': 'kube_network_plugin: calico\nkube_pods_subnet: 10.233.0.0/18\n',
    });
    expect(places(report)).toEqual(['error cluster/range-overlap prod/group_vars/k8s_cluster.yml:2']);
  });

  test('leaves an inventory that only borrows a group name', async () => {
    expect(await installersOf({ 'hosts.ini': '[etcd]\ndb1\ndb2\n\n[postgres]\ndb1\n' })).not.toContain('kubespray');
  });

  test("skips a copy's samples, and keeps the owner's inventory inside it", async () => {
    const { clusters } = await checkFiles({
      ...copyOf('kubespray', patchesUpTo('1.34.3')),
      'kubespray/inventory/sample/inventory.ini': inventoryOf(),
      'kubespray/inventory/prod/hosts.ini': inventoryOf(),
    });
    expect(clusters.map(({ name }) => name)).toEqual(['prod']);
  });

  test('tells the inventories of one folder apart', async () => {
    const other = inventoryOf({ kube_node: ['w9'] });
    const { clusters } = await checkFiles({ 'site/a.ini': inventoryOf(), 'site/b.ini': other });
    expect(clusters.map(({ name }) => name)).toEqual(['site/a.ini', 'site/b.ini']);
  });
});

describe('groups', () => {
  test('a sample with no host in any role is no cluster beside a real one, and no error alone', async () => {
    const sample = { 'inventory/inventory.ini': '[all]\nnode1\n[kube_control_plane]\n[etcd]\n[kube_node]\n' };
    expect(places(await checkFiles({ ...given(), ...sample }))).toEqual([]);
    expect(places(await checkFiles(sample))).toEqual(['warning cluster/no-control-plane inventory/inventory.ini:3']);
  });

  test.each([
    ['2.27.0', []],
    ['2.28.0', ['error cluster/no-etcd']],
  ])('an empty etcd group with kubeadm on %s', async (version, expected) => {
    const files = { ...on(version, 'etcd_deployment_type: kubeadm'), [HOSTS]: inventoryOf({ etcd: [] }) };
    const { findings } = await checkFiles(files);
    expect(findings.map(({ severity, rule }) => `${severity} ${rule}`)).toEqual(expected);
  });

  test.each([
    ['2.25.0', 'error'],
    ['2.25.1', 'notice'],
    [undefined, 'notice'],
  ])('with no worker in %s: %s', async (version, severity) => {
    const report = await checkFiles({ ...on(version), [HOSTS]: inventoryOf({ kube_node: [] }) });
    expect(places(report)).toEqual([`${severity} cluster/no-worker ${HOSTS}:11`]);
  });

  test('name the look-alike of an empty control plane', async () => {
    const { findings } = await checkFiles({
      ...given(),
      [HOSTS]: inventoryOf({}, '').replace('kube_control_plane', 'kube_master'),
    });
    expect(findings).toMatchObject([
      { rule: 'cluster/no-control-plane', severity: 'error', line: 1, help: expect.stringContaining('"kube_master"') },
    ]);
  });

  test('with an even etcd are a warning where assertions are skipped', async () => {
    const report = await checkFiles(hosts({ etcd: ['cp1', 'cp2'] }, 'ignore_assert_errors: true'));
    expect(places(report)).toEqual([`warning cluster/etcd-quorum ${HOSTS}:6`]);
  });

  test('with a group listed as a host are one fault', async () => {
    const report = await checkFiles(hosts({ etcd: ['kube_control_plane'] }));
    expect(report.findings.map(({ rule }) => rule)).toEqual(['ansible/host-named-like-group']);
  });
});

test("the rules reach kubean's embedded variables, on the lines of the outer file", async () => {
  const lines = ['krew_enabled: true', 'helm_enable: true', 'files_repo: https://mirror.example.com'];
  const files = { ...soundCluster(), ...variablesWith(...lines), ...operationWith(playbook('cluster.yml')) };
  const { findings } = await checkFiles(files);
  const written = files['VarsConfCM.yml'].split('\n');
  expect(findings.map(({ rule, line }) => [rule, written[line - 1].trim()])).toEqual([
    ['kubespray/removed-variable', lines[0]],
    ['kubespray/misspelt-variable', lines[1]],
    ['kubespray/unused-mirror', lines[2]],
  ]);
});
