import { describe, expect, test } from '@jest/globals';
import { isUnfilled } from '../../src/repo/placeholders.js';
import { checkFiles } from '../support/rule-tester.js';
import { given } from '../installers/kubespray/support.js';

const WITH_POD_RANGE = {
  Kubespray: (range) => given(`kube_pods_subnet: "${range}"`),
  RKE: (range) => ({
    'cluster.yml': `nodes:\n  - address: 10.0.0.11\n    user: ops\n    role: [controlplane, etcd, worker]\nservices:\n  kube-controller:\n    cluster_cidr: "${range}"\n`,
  }),
  kubeadm: (range) => ({
    'kubeadm.yaml': `apiVersion: kubeadm.k8s.io/v1beta4\nkind: ClusterConfiguration\nnetworking:\n  podSubnet: "${range}"\n`,
  }),
  K3s: (range) => ({ 'etc/rancher/k3s/config.yaml': `cluster-init: true\ncluster-cidr: "${range}"\n` }),
  k0s: (range) => ({
    'k0s.yaml': `apiVersion: k0s.k0sproject.io/v1beta1\nkind: ClusterConfig\nspec:\n  network:\n    podCIDR: "${range}"\n`,
  }),
};

describe.each(Object.entries(WITH_POD_RANGE))('the pod range of %s', (_, filesWith) => {
  const verdictOn = async (range) =>
    (await checkFiles(filesWith(range))).findings.map(({ severity, rule }) => `${severity} ${rule}`);

  test.each(['${POD_CIDR}', '$POD_CIDR', '__POD_CIDR__', '@POD_CIDR@', '%POD_CIDR%', '$POD_NET/16'])(
    'is left to a script as %s',
    async (range) => expect(await verdictOn(range)).toEqual([]),
  );
  test.each(['<POD_CIDR>', 'CHANGEME', 'REPLACE_ME', 'x.x.x.x/16', '10.x.0.0/16'])(
    'draws one warning as %s',
    async (range) => expect(await verdictOn(range)).toEqual(['warning cluster/placeholder']),
  );
  test('is an error if it is merely wrong', async () => {
    expect(await verdictOn('10.42.0/16')).toEqual([expect.stringMatching(/^error /)]);
  });
});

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
