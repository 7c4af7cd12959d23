import { describe, expect, test } from '@jest/globals';
import { kubevipWith } from '../../src/addons/kube-vip/examples.js';
import { poolWith } from '../../src/addons/metallb/examples.js';
import { classify, isUnfilled } from '../../src/core/classify.js';
import * as kubean from '../../src/installers/kubean/examples.js';
import * as viya4 from '../../src/installers/viya4/examples.js';
import { fullSummary } from '../../src/report/markdown/summary.js';
import { formatText } from '../../src/report/text/index.js';
import { checkFiles } from '../support/rule-tester.js';
import { given } from '../installers/kubespray/support.js';

const WITH_RANGE = {
  Kubespray: (range) => given(`kube_pods_subnet: "${range}"`),
  RKE: (range) => ({
    'cluster.yml': `nodes:\n  - address: 10.0.0.11\n    user: ops\n    role: [controlplane, etcd, worker]\nservices:\n  kube-controller:\n    cluster_cidr: "${range}"\n`,
  }),
  kubeadm: (range) => ({
    'kubeadm.yaml': `apiVersion: kubeadm.k8s.io/v1beta4\nkind: ClusterConfiguration\nnetworking:\n  podSubnet: "${range}"\n`,
  }),
  K3s: (range) => ({ 'etc/rancher/k3s/config.yaml': `cluster-init: true\ncluster-cidr: "${range}"\n` }),
  Talos: (range) => ({ 'talos/patch.yaml': `cluster:\n  network:\n    podSubnets: ["${range}"]\n` }),
  k0s: (range) => ({
    'k0s.yaml': `apiVersion: k0s.k0sproject.io/v1beta1\nkind: ClusterConfig\nspec:\n  network:\n    podCIDR: "${range}"\n`,
  }),
  RKE2: (range) => ({ 'etc/rancher/rke2/config.yaml': `cni: canal\ncluster-cidr: "${range}"\n` }),
  kubean: (range) => ({ ...kubean.soundCluster(), ...kubean.variablesWith(`kube_pods_subnet: "${range}"`) }),
  viya4: (range) => viya4.variablesWith({ kubernetes_pod_subnet: `"${range}"` }),
  Terraform: (range) => ({
    'cluster.tfvars': `cluster_name = "edge"\nnumber_of_k8s_masters = 1\nnumber_of_k8s_nodes = 1\nflavor_k8s_master = "a"\nflavor_k8s_node = "a"\nexternal_net = "a"\nfloatingip_pool = "a"\nsubnet_cidr = "${range}"\n`,
  }),
  MetalLB: (range) => ({ 'pool.yaml': poolWith('office', `"${range}"`) }),
  'kube-vip': (range) => kubevipWith(`cidr-global: "${range}"`),
};

const SOPS = 'ENC[AES256_GCM,data:c2VjcmV0,iv:aXY=,tag:dGFn,type:str]';
const VERDICTS: [text: string, kind: string, severities: string[]][] = [
  ['${POD_CIDR}', 'environment', []],
  ['$(POD_CIDR)', 'environment', []],
  ['{{ pod_cidr }}', 'template', []],
  [SOPS, 'encrypted', []],
  ['$POD_CIDR', 'token', []],
  ['$pod_cidr', 'token', []],
  ['$POD_NET/16', 'token', []],
  ['__POD_CIDR__', 'token', []],
  ['@POD_CIDR@', 'token', []],
  ['%POD_CIDR%', 'token', []],
  ['{pod_cidr}', 'token', []],
  ['<POD_CIDR>', 'placeholder', ['warning']],
  ['CHANGEME', 'placeholder', ['warning']],
  ['REPLACE_ME', 'placeholder', ['warning']],
  ['x.x.x.x/16', 'placeholder', ['warning']],
  ['10.x.0.0/16', 'placeholder', ['warning']],
  ['10.*.*.0/16', 'placeholder', ['warning']],
  ['10.42.0/16', 'literal', ['error']],
];

test.each(VERDICTS)('%s, which is %s, gets one verdict everywhere', async (text, kind, severities) => {
  expect(classify(text)).toBe(kind);
  const verdicts = {};
  for (const [system, filesWith] of Object.entries(WITH_RANGE)) {
    const sound = new Set((await checkFiles(filesWith('10.42.0.0/16'))).findings.map(({ message }) => message));
    const { findings } = await checkFiles(filesWith(text));
    verdicts[system] = findings.filter(({ message }) => !sound.has(message)).map(({ severity }) => severity);
  }
  expect(verdicts).toEqual(Object.fromEntries(Object.keys(WITH_RANGE).map((system) => [system, severities])));
});

test.each(['RKE', 'kubeadm', 'K3s', 'RKE2', 'k0s', 'MetalLB', 'kube-vip'])(
  "%s does not see SOPS's record",
  async (system) => {
    const files = Object.entries(WITH_RANGE[system](SOPS)).map(([path, text]) => [
      path,
      `${text}sops:\n  mac: ${SOPS}\n`,
    ]);
    const { findings } = await checkFiles(Object.fromEntries(files));
    expect(findings.filter(({ severity }) => severity !== 'notice')).toEqual([]);
  },
);

describe('the report', () => {
  test.each(['Kubespray', 'RKE', 'kubeadm', 'K3s', 'k0s'])(
    'says what an unknown value silenced in %s',
    async (system) => {
      const files = WITH_RANGE[system](SOPS);
      const report = await checkFiles(files);
      const [file, text] = Object.entries<string>(files).find(([, text]) => text.includes(SOPS))!;
      const line = text.split('\n').findIndex((each) => each.includes(SOPS)) + 1;
      expect(report.unknowns).toEqual([{ file, line, reason: 'encrypted', setting: 'pod range' }]);
      for (const output of [formatText(report), fullSummary(report, {})]) {
        expect(output).toContain('not checked: pod range');
        expect(output).not.toContain('c2VjcmV0');
      }
    },
  );

  test('has no list where all is known', async () => {
    expect(await checkFiles(WITH_RANGE.RKE('10.42.0.0/16'))).not.toHaveProperty('unknowns');
  });
});

test.each([
  ['10.0.x.x', 'text', 'redacted'],
  ['v1.28.x', 'text', 'literal'],
  ['$HOME/.ssh', 'expanded', 'token'],
  ['LB_RANGE', 'text', 'literal'],
  ['LB_RANGE', 'address', 'token'],
  ['FD00::ABC', 'address', 'literal'],
  ['your-token', 'secret', 'placeholder'],
  ['vsphere', 'secret', 'literal'],
] as const)('%s as %s is %s', (text, expected, kind) => expect(classify(text, expected)).toBe(kind));

test.each([
  '10.42.0.0/16',
  'ops@example.com',
  'fe80::1%eth0',
  '50%',
  'todo',
  '$HOME/.ssh/id_rsa',
  '$6$salt$hash',
  'a_b_',
  'Ops <ops@x.io>',
])('%s is a real value', (text) => expect(isUnfilled(text)).toBe(false));
