import { describe, expect, test } from '@jest/globals';
import { planUpgrade } from '../../src/engine/upgrade/index.js';
import { operationWith, playbook, soundCluster, variablesWith } from '../../src/installers/kubean/examples.js';
import { formatUpgrade } from '../../src/report/upgrade.js';
import { memoryWorkspace } from '../../src/workspace/overlay.js';
import { kubespray, rke } from '../support/clusters.js';

const plan = (files, to, more = {}) => planUpgrade({ workspace: memoryWorkspace(files), to, ...more });
const route = ({ steps }) => steps.map(({ version, kubernetesVersion }) => `${version} ${kubernetesVersion}`);
const edits = ({ steps }) =>
  steps.map((step) => step.edits.map(({ file, line, rule, message }) => `${file}:${line} ${rule ?? message}`));

const VARIABLES = 'inventory/prod/group_vars/all.yml';
const budget =
  'apiVersion: policy/v1beta1\nkind: PodDisruptionBudget\nmetadata:\n  name: web\nspec:\n  minAvailable: 1\n';
const kubeadm = (version, rest = '', api = 'v1beta3') => ({
  'kubeadm.yaml': `apiVersion: kubeadm.k8s.io/${api}\nkind: ClusterConfiguration\nkubernetesVersion: ${version}\n${rest}`,
});
const k0s = (version) =>
  `apiVersion: k0sctl.k0sproject.io/v1beta1\nkind: Cluster\nspec:\n  hosts:\n    - { role: single, ssh: { address: 10.0.0.1 } }\n  k0s:\n    version: ${version}\n`;

describe('Kubespray', () => {
  test('passes through each minor release, and drops the v where the release does', async () => {
    const result = await plan(kubespray({ release: '2.27.0', variables: 'kube_version: v1.31.4' }), 'kubespray@2.30.0');
    expect(route(result)).toEqual(['2.28.1 1.32.8', '2.29.1 1.33.7', '2.30.0 1.34.3']);
    expect(edits(result)[0]).toEqual([
      'requirements.yml:4 Change Kubespray from v2.27.0 to v2.28.1',
      `${VARIABLES}:2 Change kube_version from v1.31.4 to 1.32.8`,
    ]);
    expect(result.steps[2].notes[0]).toContain('containerd_version from 2.1.5 to 2.2.1');
  });

  test('a removed variable is listed once, at its step, and only for this cluster', async () => {
    const variables = 'ingress_nginx_enabled: true';
    const files = {
      ...kubespray({ release: '2.29.1', variables }),
      ...kubespray({ release: '2.29.1', variables, folder: 'inventory/staging' }),
    };
    const result = await plan(files, 'kubespray@2.32', { cluster: 'prod' });
    expect(route(result)).toEqual(['2.30.0 1.34.3', '2.31.0 1.35.4', '2.32.x null']);
    expect(edits(result).map((step) => step.slice(1))).toEqual([[], [`${VARIABLES}:2 kubespray/removed-variable`], []]);
    expect(result.limits.join(' ')).toMatch(/same pin decides the version of "staging".*does not cover 2\.32/);
  });

  test('--from stands in for a missing pin', async () => {
    const files = { ...kubespray(), 'requirements.yml': '' };
    await expect(plan(files, 'kubespray@2.30.0')).rejects.toThrow('Give it with --from');
    const result = await plan(files, 'kubespray@2.30.0', { from: 'v2.29.0' });
    expect(edits(result)).toEqual([['null:null Use Kubespray 2.30.0; we found no line that pins it']]);
  });
});

test('kubean skips its own releases, but none of Kubespray', async () => {
  const image = 'ghcr.io/kubean-io/spray-job:v0.25.2';
  const files = {
    ...soundCluster(),
    ...variablesWith('kube_version: 1.32.5'),
    ...operationWith(playbook('cluster.yml'), { image }),
  };
  const result = await plan(files, 'kubean@0.32.4');
  expect(route(result)).toEqual(['0.29.1 1.33.5', '0.32.4 1.34.3']);
  expect(edits(result)[0]).toEqual([
    expect.stringMatching(/^ClusterOperation.yml:\d+ Change kubean from v0.25.2 to v0.29.1$/),
    expect.stringMatching(/^VarsConfCM.yml:8 Change kube_version from 1.32.5 to 1.33.5$/),
  ]);
});

test('kubean holds Kubernetes back where its default would skip a minor release', async () => {
  const image = 'ghcr.io/kubean-io/spray-job:v0.8.6';
  const result = await plan(
    { ...soundCluster(), ...operationWith(playbook('cluster.yml'), { image }) },
    'kubean@0.9.0',
  );
  expect(result.from.kubernetesVersion).toBe('1.26.7');
  expect(result.steps.flatMap(({ notes }) => notes)).toContainEqual(
    expect.stringMatching(/^Set kube_version to v1\.27\./),
  );
});

test('kubeadm lists removed flags, API versions and its own format, each at its step', async () => {
  const flags = 'apiServer:\n  extraArgs:\n    insecure-port: "0"\n';
  const files = { ...kubeadm('v1.23.4', flags, 'v1beta2'), 'apps/budget.yaml': budget };
  const all = edits(await plan(files, 'kubeadm@1.27.3'));
  expect(all[0]).toContainEqual(expect.stringMatching(/^kubeadm.yaml:6 .*removed-flag/));
  expect(all[1]).toEqual([
    'kubeadm.yaml:3 Change kubernetesVersion from v1.24.x to v1.25.x',
    'apps/budget.yaml:1 kubernetes/removed-api',
  ]);
  expect(all[3]).toContainEqual(expect.stringMatching(/^kubeadm.yaml:1 kubeadm\//));
});

test.each([
  ['k3s', 'k3s2', 'k3s1'],
  ['rke2', 'rke2r2', 'rke2r1'],
])('%s starts from the Plan that is ahead, and edits both pins', async (name, build, first) => {
  const files = {
    'inventory.yml': `${name}_cluster:\n  children:\n    ${name === 'k3s' ? 'server' : 'rke2_servers'}:\n      hosts:\n        10.0.0.1:\n  vars:\n    ${name === 'k3s' ? 'k3s_version' : 'rke2_install_version'}: v1.31.4+${build}\n`,
    'plan.yaml': `apiVersion: upgrade.cattle.io/v1\nkind: Plan\nmetadata:\n  name: server\nspec:\n  version: v1.32.1+${first}\n  upgrade:\n    image: rancher/${name}-upgrade\n`,
  };
  expect(edits(await plan(files, `${name}@1.33`))).toEqual([
    [
      expect.stringContaining(`from v1.31.4+${build} to v1.33.x+${first}`),
      `plan.yaml:6 Change the upgrade Plan's version from v1.32.1+${first} to v1.33.x+${first}`,
    ],
  ]);
});

test("k0s lists a script's copy of the version, and not an application's", async () => {
  const files = {
    'k0sctl.yaml': k0s('v1.33.1+k0s.1'),
    'fetch.sh': '#!/bin/sh\nAPP=1.33.1\nK0S_VERSION=v1.33.1+k0s.1\n',
  };
  expect(edits(await plan(files, 'k0s@v1.34.2+k0s.0'))).toEqual([
    [
      'k0sctl.yaml:7 Change version from v1.33.1+k0s.1 to v1.34.2+k0s.0',
      'fetch.sh:3 Change the same version here, from v1.33.1+k0s.1 to v1.34.2+k0s.0',
    ],
  ]);
});

test('Talos raises Kubernetes only where the next release needs it', async () => {
  const nodes = 'nodes:\n  - { hostname: cp1, ipAddress: 10.0.0.11, controlPlane: true, installDisk: /dev/sda }\n';
  const talconfig = `clusterName: home\ntalosVersion: v1.10.2\nkubernetesVersion: v1.29.3\nendpoint: https://10.0.0.11:6443\n${nodes}`;
  const result = await plan({ 'talconfig.yaml': talconfig }, 'talos@1.12.4');
  expect(route(result)).toEqual(['1.11.6 1.29.3', '1.11.6 1.30.x', '1.12.4 1.30.x']);
  expect(edits(result)).toEqual([
    ['talconfig.yaml:2 Change Talos from v1.10.2 to v1.11.6'],
    ['talconfig.yaml:3 Change kubernetesVersion from v1.29.3 to v1.30.x'],
    ['talconfig.yaml:2 Change Talos from v1.11.6 to v1.12.4'],
  ]);
});

const two = { ...kubespray(), ...kubespray({ folder: 'inventory/staging' }) };

test.each([
  [two, 'kubespray@2.31.0', undefined, 'Name one kubespray cluster: "prod" or "staging".'],
  [two, 'kubespray@2.31.0', 'stagin', 'Did you mean "staging"?'],
  [two, 'kubespray@2.29.1', 'inventory/prod/', 'is a downgrade'],
  [two, 'kubespray@1.35', 'prod', 'There is no route from Kubespray 2.30.0 to 1.35'],
  [two, 'k3s@1.35', 'prod', 'uses kubespray, not k3s'],
  [two, 'kubespray', 'prod', 'needs a version'],
  [{ 'cluster.yml': rke(['10.0.0.1']) }, 'rke@1.8', undefined, 'no upgrade routes for rke'],
  [{}, 'k3s@1.35', undefined, 'describes no cluster'],
])('refuses case %#', async (files, to, cluster, message) => {
  await expect(plan(files, to, { cluster })).rejects.toThrow(message);
});

test('a cluster that is there already has no steps', async () => {
  expect(formatUpgrade(await plan(kubespray(), 'kubespray@2.30'), 'text')).toContain('nothing to upgrade');
});

test('no secret beside a pin is repeated, and a path stays text', async () => {
  const files = { '@team/k0sctl.yaml': k0s('v1.33.1+k0s.0'), 'up.sh': 'TOKEN=zq7xkS3cr3tV4lu3 K0S=v1.33.1-zq7xk up\n' };
  const markdown = formatUpgrade(await plan(files, 'k0s@1.34'), 'markdown');
  expect(markdown).toContain('- [ ] `@team/k0sctl.yaml:7`');
  expect(markdown).toContain('`up.sh:1`');
  expect(markdown).not.toContain('zq7xk');
});
