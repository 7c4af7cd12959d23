import * as k0s from '../../src/installers/k0s/example.js';
import * as kubeadm from '../../src/installers/kubeadm/example.js';
import * as rke from '../../src/installers/rke/example.js';
import * as viya4 from '../../src/installers/viya4/examples.js';
import { kubesprayInventory } from '../../src/cluster/rules/example.js';
import { checkFiles, type Files } from '../support/rule-tester.js';

const k3s = (option: string, item: string): Files => ({ 'etc/rancher/k3s/config.yaml': `${option}:\n  - "${item}"\n` });
const k0sFlag = (flag: string): Files => k0s.hostWith('installFlags:', `  - "${flag}"`);
const kubeadmNode = (lines: string): Files => kubeadm.initWith(`nodeRegistration:\n  name: cp1\n${lines}`);
const kubeadmLabel = (label: string): Files =>
  kubeadmNode(`  kubeletExtraArgs:\n    - name: node-labels\n      value: "${label}"`);
const kubespray = (variables: string): Files => ({
  ...kubesprayInventory(['cp1 ansible_host=10.0.0.11']),
  'inventory/group_vars/k8s_cluster.yml': `${variables}\n`,
});
const taint = (key: string, value: string): string => `{ key: "${key}", value: "${value}", effect: NoSchedule }`;

const PLACES: Record<string, (key: string, value: string) => Files> = {
  'RKE label': (key, value) => rke.clusterWith('', 'labels:', `  "${key}": "${value}"`),
  'RKE taint': (key, value) => rke.clusterWith('', 'taints:', `  - ${taint(key, value)}`),
  'K3s label': (key, value) => k3s('node-label', `${key}=${value}`),
  'K3s taint': (key, value) => k3s('node-taint', `${key}=${value}:NoSchedule`),
  'k0s label': (key, value) => k0sFlag(`--labels=${key}=${value}`),
  'k0s taint': (key, value) => k0sFlag(`--taints=${key}=${value}:NoSchedule`),
  'kubeadm label': (key, value) => kubeadmLabel(`${key}=${value}`),
  'kubeadm taint': (key, value) => kubeadmNode(`  taints:\n    - ${taint(key, value)}`),
  'Kubespray label': (key, value) => kubespray(`node_labels:\n  "${key}": "${value}"`),
  'Kubespray taint': (key, value) => kubespray(`node_taints:\n  - "${key}=${value}:NoSchedule"`),
  'viya4 taint': (key, value) => viya4.variablesWith({ node_taints: `\n  cas:\n    - "${key}=${value}:NoSchedule"` }),
};

async function faultsIn(files: Files): Promise<number> {
  return (await checkFiles(files)).findings.filter(({ rule }) => /label|taint/.test(rule)).length;
}

describe.each(Object.entries(PLACES))('a %s', (_, filesWith) => {
  test.each([
    ['corp.example/Rack_1', 'row-4', 0],
    ['rack', '', 0],
    ['rack', '$RACK', 0],
    ['rack', '__RACK__', 0],
    ['a..b/x', 'y', 1],
    ['Corp.example/x', 'y', 1],
    ['rack', 'hall/2', 1],
    ['rack', 'a=b', 1],
    ['rack', 'a'.repeat(64), 1],
  ])('%s=%s has %i faults', async (key, value, faults) => {
    expect(await faultsIn(filesWith(key, value))).toBe(faults);
  });
});

test.each([
  ['node-role.kubernetes.io/gpu=true', 1],
  ['kubernetes.io/instance-type=big', 1],
  ['node.kubernetes.io/instance-type=big', 0],
  ['topology.kubernetes.io/zone=a', 0],
])('a kubelet that sets %s has %i faults', async (label, faults) => {
  const all = [
    k3s('node-label', label),
    k3s('kubelet-arg', `node-labels=${label}`),
    k0sFlag(`--labels=${label}`),
    kubeadmLabel(label),
  ];
  expect(await Promise.all(all.map(faultsIn))).toEqual(all.map(() => faults));
});

test.each([
  ['db:NoExecute', 0],
  ['db=x', 1],
  ['db=x:noschedule', 1],
  ['db=x:NoSchedule:NoSchedule', 1],
])('the taint %s has %i faults', async (text, faults) => {
  const all = [
    k3s('node-taint', text),
    k0sFlag(`--taints=${text}`),
    kubespray(`node_taints:\n  - "${text}"`),
    viya4.variablesWith({ node_taints: `\n  cas:\n    - "${text}"` }),
  ];
  expect(await Promise.all(all.map(faultsIn))).toEqual(all.map(() => faults));
});
