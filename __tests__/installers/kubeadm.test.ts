import { describe, expect, test } from '@jest/globals';
import { clusterWith, documentOf, initWith, joinWith } from '../../src/installers/kubeadm/example.js';
import { configMapWith } from '../../src/kubernetes/index.js';
import { testMarked } from '../support/marked.js';
import { checkFiles, checkScenario, places } from '../support/rule-tester.js';

const error = { severity: 'error' } as const;
const warning = { severity: 'warning' } as const;
const kubelet = (settings) =>
  clusterWith(`---\napiVersion: kubelet.config.k8s.io/v1beta1\nkind: KubeletConfiguration\n${settings}`);
const versions = (api, kubernetes) => ({
  'kubeadm.yaml': documentOf('ClusterConfiguration', `kubernetesVersion: ${kubernetes}`, api),
});
const join = (settings) => ({ 'join.yaml': documentOf('JoinConfiguration', settings) });
const TRUSTING = '    unsafeSkipCAVerification: true';

testMarked('kubeadm/unknown-key', {
  "a kubelet's key that may be new": kubelet('somethingNew: true'),
  "v1beta2's own keys": [clusterWith('dns:\n  type: CoreDNS', 'v1beta2'), { also: ['kubeadm/api-version'] }],
  'another case': [clusterWith('controlPlaneEndPoint: a #!'), { fixed: clusterWith('controlPlaneEndpoint: a #!') }],
  "another kind's key": [initWith('controlPlaneEndpoint: a #!'), { message: 'belongs in ClusterConfiguration' }],
  "another kind's nested key": [initWith('podSubnet: a #!'), { message: 'under "networking" in ClusterConfiguration' }],
  'a key that moved': clusterWith('apiServer:\n  timeoutForControlPlane: 4m #!'),
  'a key that came later': [
    clusterWith('encryptionAlgorithm: RSA-4096 #!', 'v1beta3'),
    { also: ['kubeadm/api-version'] },
  ],
  "a typo in the kubelet's": kubelet('cgroupdriver: systemd #!'),
});

testMarked('kubeadm/wrong-type', {
  'empty blocks and variables': clusterWith('apiServer:\nproxy:\n  disabled: $OFF'),
  'flags in the other form': [clusterWith('apiServer:\n  extraArgs:\n    v: 2'), { also: ['kubeadm/extra-args'] }],
  'a boolean flag in v1beta3': [
    clusterWith('apiServer:\n  extraArgs:\n    profiling: false #!', 'v1beta3'),
    { also: ['kubeadm/api-version'] },
  ],
  'an empty duration': kubelet('syncFrequency: #!'),
  'one DNS address without a list': kubelet('clusterDNS: 10.96.0.10 #!'),
});

testMarked('kubeadm/extra-args', {
  'a mapping in v1beta3': [
    clusterWith('scheduler:\n  extraArgs:\n    v: "2"', 'v1beta3'),
    { also: ['kubeadm/api-version'] },
  ],
  'a mapping in v1beta4': [
    clusterWith('scheduler:\n  extraArgs: #!\n    v: 2\n    a: b'),
    {
      fixed: clusterWith('scheduler:\n  extraArgs: #!\n    - name: v\n      value: "2"\n    - name: a\n      value: b'),
    },
  ],
  'a list in v1beta3': [
    clusterWith('etcd:\n  local:\n    extraArgs: [] #!', 'v1beta3'),
    { also: ['kubeadm/api-version'] },
  ],
  "the kubelet's": initWith('nodeRegistration:\n  kubeletExtraArgs: { v: "2" } #!'),
});

testMarked('kubeadm/invalid-value', {
  'a label as version': versions('v1beta4', 'stable-1.34'),
  'a version without a patch number': versions('v1beta4', 'v1.34 #!'),
  'a short token': [
    initWith('bootstrapTokens:\n  - token: abc123.def456 #!'),
    { ...error, message: /^"token" must match/ },
  ],
  'a token that was blanked out': [initWith('bootstrapTokens:\n  - token: removed #!'), warning],
  'a repository with a scheme': clusterWith('imageRepository: https://registry.corp.example #!'),
  'a value that kubeadm passes on': [kubelet('cgroupDriver: Systemd #!'), warning],
});

testMarked('kubeadm/api-version', {
  'v1beta2 on 1.26': versions('v1beta2', 'v1.26.15'),
  'v1beta3 on 1.30': versions('v1beta3', 'v1.30.5'),
  'v1beta2 on 1.27': [versions('v1beta2 #!', 'v1.27.0'), error],
  'v1beta2 with no version': [versions('v1beta2 #!', 'stable'), warning],
  'v1beta4 on 1.30': [versions('v1beta4 #!', '1.30.5'), warning],
  'v1beta3 on 1.31': [versions('v1beta3 #!', 'v1.31.0'), { severity: 'notice' }],
  'an unknown one': [versions('v1beta9 #!', 'v1.34.0'), warning],
});

testMarked('kubeadm/document', {
  'another object in the file': clusterWith('---\napiVersion: v1\nkind: Namespace'),
  'a document without a header': [clusterWith('---\nclusterName: a #!'), error],
  'a misspelt kind': [clusterWith(`---\n${documentOf('InitConfig #!', '')}`), warning],
  "the kubelet's under kubeadm's API": clusterWith(`---\n${documentOf('KubeletConfiguration', '', 'v1beta4 #!')}`),
});

testMarked('kubeadm/duplicate-key', {
  'one key in two documents': initWith(''),
  'a missing separator': [clusterWith(documentOf('InitConfiguration #!', '')), { message: 'run together' }],
});

const pods = (range, flag?) =>
  clusterWith(`networking:\n  podSubnet: ${range}\n${flag ? `controllerManager:\n  extraArgs:\n    - ${flag}` : ''}`);
testMarked('kubeadm/subnet', {
  'the bounds, in both families': [
    clusterWith('networking:\n  serviceSubnet: 10.96.0.0/28,fd00::/108\n  podSubnet: 10.0.0.0/8,fd01::/48'),
    { also: ['cluster/range-overlap'] },
  ],
  'no blocks for nodes': [
    pods('10.0.0.0/7', '{ name: allocate-node-cidrs, value: "false" }'),
    { also: ['cluster/public-range', 'cluster/range-overlap'] },
  ],
  'smaller blocks': pods('10.244.0.0/26', '{ name: node-cidr-mask-size-ipv4, value: "28" }'),
  'eight service addresses': clusterWith('networking:\n  serviceSubnet: 10.96.0.0/29 #!'),
  'too many blocks': pods('fd01::/40 #!'),
  'one family twice': pods('10.1.0.0/16,10.2.0.0/16 #!'),
  'the flag that kubeadm overlooks': pods('10.244.0.0/26', '{ name: node-cidr-mask-size, value: "28" } #!'),
});

testMarked('kubeadm/endpoint', {
  'no port, and wildcard or upper-case names': clusterWith(
    'controlPlaneEndpoint: api\napiServer:\n  certSANs: ["*.corp.example", API, "fd00::1"]',
  ),
  'IPv6 with a port': clusterWith('controlPlaneEndpoint: "[fd00::1]:6443"'),
  'leading zeros': initWith('localAPIEndpoint:\n  advertiseAddress: 010.0.0.011'),
  'upper case': [
    clusterWith('controlPlaneEndpoint: API:6443 #!'),
    { fixed: clusterWith('controlPlaneEndpoint: api:6443 #!') },
  ],
  'names with a port or none at all': clusterWith('apiServer:\n  certSANs:\n    - api:6443 #!\n    - "" #!'),
  'a name that is left blank': [clusterWith('apiServer:\n  certSANs:\n    - #!'), warning],
  'a name to advertise': [initWith('localAPIEndpoint:\n  advertiseAddress: cp1 #!'), error],
  "the sample's address": [initWith('localAPIEndpoint:\n  advertiseAddress: 1.2.3.4 #!'), warning],
  'a join without a port': [
    join('discovery:\n  bootstrapToken:\n    apiServerEndpoint: api #!'),
    { ...error, also: ['kubeadm/discovery'] },
  ],
  'a join with a bad port': [
    join('discovery:\n  bootstrapToken:\n    apiServerEndpoint: api:70000 #!'),
    { ...warning, also: ['kubeadm/discovery'] },
  ],
});

testMarked('kubeadm/etcd', {
  'plain HTTP without certificates': clusterWith('etcd:\n  local:\n  external:\n    endpoints: [http://a:2379]'),
  'half a key pair, and plain HTTP': clusterWith(
    'etcd:\n  external: #!\n    certFile: /a\n    endpoints: [http://a:2379] #!',
  ),
  'no scheme': clusterWith('etcd:\n  external:\n    endpoints: [10.0.0.5:2379] #!'),
});

testMarked('kubeadm/discovery', {
  'trust without a hash': joinWith(TRUSTING),
  'a file': join('discovery:\n  file:\n    kubeConfigPath: /a'),
  'a misspelt key': [joinWith('    caCertHash: []'), { also: ['kubeadm/unknown-key'] }],
  both: joinWith(`${TRUSTING}\n  file: #!\n    kubeConfigPath: /a`),
  neither: [join('discovery: {} #!'), error],
  'a section that is left blank': [join('discovery: #!'), warning],
  'a token that is left blank': [
    join('discovery:\n  bootstrapToken: #!\n    token:\n    apiServerEndpoint: ""\n    unsafeSkipCAVerification: true'),
    warning,
  ],
  'a hash without its prefix': [joinWith(`    caCertHashes: [${'a'.repeat(64)}] #!`), warning],
});

const joiner = (mark = '') => joinWith(`${TRUSTING}\ncontrolPlane: {}${mark}`)['join.yaml'];
const FOUNDER = initWith('localAPIEndpoint:\n  advertiseAddress: 10.0.0.11')['kubeadm.yaml'];
testMarked('kubeadm/no-stable-endpoint', {
  'a worker': { ...clusterWith(''), ...joinWith(TRUSTING) },
  'a join that may be for another cluster': {
    'a/kubeadm.yaml': clusterWith('')['kubeadm.yaml'],
    'b/join.yaml': joiner(),
  },
  'files in one folder': { ...clusterWith(''), 'join.yaml': joiner(' #!') },
  'files that an address pairs': { 'cp1/kubeadm.yaml': FOUNDER, 'cp2/join.yaml': joiner(' #!') },
});

testMarked('kubeadm/component-mismatch', {
  "the controller manager's range": clusterWith(
    'networking: { podSubnet: 10.244.0.0/16 }\ncontrollerManager:\n  extraArgs:\n    - { name: cluster-cidr, value: 10.1.0.0/16 } #!',
  ),
  'a cache on each node': kubelet('clusterDNS: [169.254.20.10]\nclusterDomain: cluster.local.'),
  'another service range': clusterWith(
    'apiServer:\n  extraArgs:\n    - { name: service-cluster-ip-range, value: 10.43.0.0/16 } #!',
  ),
  'another domain': kubelet('clusterDomain: shop.internal #!'),
  'another pod range': clusterWith(
    'networking:\n  podSubnet: 10.244.0.0/16\n---\napiVersion: kubeproxy.config.k8s.io/v1alpha1\nkind: KubeProxyConfiguration\nclusterCIDR: 10.32.0.0/12 #!',
  ),
});

const volumes = (...items) =>
  clusterWith(
    `apiServer:\n  extraArgs: [{ name: audit-log-path, value: /log/audit/a }]\n  extraVolumes:\n${items.map((item) => `    - ${item}`).join('\n')}`,
  );
testMarked('kubeadm/extra-volume', {
  'a writable volume inside a read-only one': volumes(
    '{ name: a, hostPath: /a, mountPath: /log, readOnly: true }',
    '{ name: b, hostPath: /b, mountPath: /log/audit }',
  ),
  'a read-only log': volumes('{ name: a, hostPath: /a, mountPath: /log, readOnly: true } #!'),
  'one name twice, and no path': volumes(
    '{ name: a, hostPath: /a, mountPath: /a }',
    '{ name: a, hostPath: /b, mountPath: /b } #!',
    '{ name: c } #!',
  ),
});

testMarked('kubeadm/cri-socket', {
  'dockershim with no version': [
    join('nodeRegistration:\n  criSocket: /var/run/dockershim.sock'),
    { also: ['kubeadm/discovery'] },
  ],
  "Docker's own": [join('nodeRegistration:\n  criSocket: /var/run/docker.sock #!'), { also: ['kubeadm/discovery'] }],
});

testMarked('kubeadm/feature-gate', {
  'its own': clusterWith('featureGates:\n  RootlessControlPlane: true'),
  'one that a newer release may have': [versions('v1beta4', 'v1.38.0\nfeatureGates:\n  Later: true #!'), warning],
});

describe('the cluster', () => {
  test('gathers the nodes of paired files, each once', async () => {
    const worker = joinWith(`${TRUSTING}\nnodeRegistration:\n  name: W1`)['join.yaml'];
    const report = await checkFiles({
      'shop/kubeadm.yaml': FOUNDER,
      'shop/w1.yaml': worker,
      'shop/w1-again.yaml': worker,
    });
    expect(report.clusters).toMatchObject([
      { name: 'shop', kubernetesVersion: 'v1.34.3', nodes: { 'control-plane': ['10.0.0.11'], worker: ['w1'] } },
    ]);
    expect(places(report)).toEqual([]);
  });

  test.each([
    ['pods among the services', pods('10.100.0.0/16'), ['warning cluster/range-overlap kubeadm.yaml:5']],
    ['a pod range below one block', pods('10.244.0.0/25'), ['error cluster/range-too-small kubeadm.yaml:5']],
    ['a space after the comma', pods('10.244.0.0/16, fd01::/56'), ['error cluster/invalid-address kubeadm.yaml:5']],
    ['leading zeros', pods('010.244.0.0/16,fd01:0001::/56'), []],
    ['DNS outside the services', kubelet('clusterDNS: [10.43.0.10]'), ['warning cluster/dns-address kubeadm.yaml:7']],
    [
      'an underscore in a lone node',
      joinWith(`${TRUSTING}\nnodeRegistration:\n  name: w_1`),
      ['error cluster/node-name join.yaml:9'],
    ],
    ['a missing colon', clusterWith('networking\n  podSubnet: a'), ['error syntax/yaml kubeadm.yaml:4']],
  ])('with %s', async (_, files, expected) => expect(places(await checkFiles(files))).toEqual(expected));

  test("a fragment inside kind's file is left alone", async () => {
    const text =
      'kind: Cluster\napiVersion: kind.x-k8s.io/v1alpha4\nkubeadmConfigPatches:\n- |\n  apiVersion: kubeadm.k8s.io/v1beta3\n  kind: ClusterConfiguration\n';
    expect((await checkFiles({ 'kind.yaml': text })).files.checked).toEqual([]);
  });

  test.each([
    ['api:6443', []],
    ['other:6443', ['warning change/network kubeadm.yaml:4']],
  ])('moves from the endpoint api to %s', async (endpoint, expected) => {
    const [before, files] = ['api', endpoint].map((value) => clusterWith(`controlPlaneEndpoint: ${value}`));
    expect(places(await checkScenario({ before, files }))).toEqual(expected);
  });
});

const FLANNEL = {
  'cni/flannel.yaml': configMapWith('kube-flannel-cfg', ['net-conf.json: |', '  {"Network": "10.244.0.0/16"}']),
};
const manager = (name, value) => `controllerManager:\n  extraArgs:\n    - { name: ${name}, value: ${value} }`;

testMarked('kubeadm/no-pod-subnet', {
  'another plugin': clusterWith(''),
  'a subnet that is filled in later': { ...FLANNEL, ...clusterWith('networking:\n  podSubnet: $PODS') },
  'the range as a flag': { ...FLANNEL, ...clusterWith(manager('cluster-cidr', '10.244.0.0/16')) },
  'a misplaced subnet, which is reported as that': [
    { ...FLANNEL, ...clusterWith('podSubnet: 10.244.0.0/16') },
    { also: ['kubeadm/unknown-key'] },
  ],
  'only a service subnet': { ...FLANNEL, ...clusterWith('networking: #!\n  serviceSubnet: 10.96.0.0/16') },
});

testMarked('kubeadm/kubelet-setting', {
  'a threshold with its grace period': kubelet(
    'evictionSoft: { memory.available: 1Gi }\nevictionSoftGracePeriod: { memory.available: 1m }',
  ),
  'a reserved CPU': kubelet('cpuManagerPolicy: static\nkubeReserved: { cpu: 500m }'),
  'a CPU reserved by a flag': kubelet(
    `cpuManagerPolicy: static\n---\n${documentOf('InitConfiguration', 'nodeRegistration:\n  kubeletExtraArgs: [{ name: reserved-cpus, value: "0" }]')}`,
  ),
  'a threshold without one': kubelet('evictionSoft:\n  memory.available: 1Gi #!'),
  'a low mark above the default high one': kubelet('imageGCLowThresholdPercent: 90 #!'),
  'no reserved CPU': kubelet('cpuManagerPolicy: static #!\nkubeReserved: { memory: 1Gi }'),
});

testMarked('kubeadm/skipped-phase', {
  'phases, common or not': initWith('skipPhases: [addon, addon/kube-proxy, upload-config, certs/ca]'),
  'an add-on without its parent': [
    initWith('skipPhases: [coredns] #!'),
    { fixed: initWith('skipPhases: [addon/coredns] #!') },
  ],
  'a typo': initWith('skipPhases: [addons/kube-proxy] #!'),
});

describe('a setting that goes', () => {
  const ENCRYPTED =
    'apiServer:\n  extraArgs:\n    - { name: encryption-provider-config, value: /etc/kubernetes/pki/keys.yaml }';
  const REMOVED = ['warning kubeadm/setting-removed kubeadm.yaml:2'];

  test.each([
    ['controlPlaneEndpoint: a', '', REMOVED],
    ['networking: { podSubnet: 10.244.0.0/16 }', '', REMOVED],
    ['etcd: { external: { endpoints: ["http://a:2379"] } }', '', REMOVED],
    [ENCRYPTED, '', REMOVED],
    [ENCRYPTED, 'apiServer:\n  extraArgs: ${FLAGS}', []],
    ['controlPlaneEndpoint: a', 'controlPlaneEndpoint: $ENDPOINT', []],
    ['controlPlaneEndpoint: a', 'controlPlaneEndPoint: a', ['warning kubeadm/unknown-key kubeadm.yaml:4']],
    ['', 'controlPlaneEndpoint: a', []],
  ])('from %j to %j', async (before, after, expected) => {
    expect(places(await checkScenario({ before: clusterWith(before), files: clusterWith(after) }))).toEqual(expected);
  });
});
