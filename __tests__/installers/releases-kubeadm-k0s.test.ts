import { clusterOf, host } from '../../src/installers/k0s/example.js';
import { documentOf, joinWith } from '../../src/installers/kubeadm/example.js';
import { resourceWith } from '../../src/addons/metallb/examples.js';
import { testMarked } from '../support/marked.js';
import { testRule } from '../support/rule-tester.js';

const error = { severity: 'error' } as const;
const warning = { severity: 'warning' } as const;
const doubted = { ...warning, help: 'Our data covers' } as const;

const kubeadm = (version, settings = '', api = 'v1beta4') => ({
  'kubeadm.yaml': documentOf(
    'ClusterConfiguration',
    `${version ? `kubernetesVersion: ${version}\n` : ''}${settings}`,
    api,
  ),
});
const apiServer = (version, gates) =>
  kubeadm(version, `apiServer:\n  extraArgs:\n    - name: feature-gates\n      value: ${gates}`);
const oldJoin = (mark) => ({ 'join.yaml': joinWith('')['join.yaml'].replace('v1beta4', `v1beta3${mark}`) });

testMarked('kubeadm/api-version', {
  'v1beta3 on 1.37': [kubeadm('v1.37.0', '', 'v1beta3 #!'), error],
  'v1beta3 on the label of 1.37': [kubeadm('stable-1.37', '', 'v1beta3 #!'), error],
  'v1beta3 on 1.36': [kubeadm('v1.36.2', '', 'v1beta3 #!'), { severity: 'notice' }],
  'v1beta3 with no pin': [kubeadm('', '', 'v1beta3 #!'), { severity: 'notice' }],
  'v1beta2 with no pin': [kubeadm('', '', 'v1beta2 #!'), { severity: 'notice' }],
  'v1beta3 on a floating release': [kubeadm('stable', '', 'v1beta3 #!'), doubted],
  'v1beta3 beyond our data': [kubeadm('v1.40.0', '', 'v1beta3 #!'), doubted],
  'v1beta4 beyond our data': kubeadm('v1.40.0'),
  "a join that its cluster's release reads": [
    { ...kubeadm('v1.30.0', '', 'v1beta3'), ...oldJoin('') },
    { also: ['kubeadm/discovery'] },
  ],
  "a join that its cluster's release refuses": [
    { ...kubeadm('v1.37.0'), ...oldJoin(' #!') },
    { ...error, also: ['kubeadm/discovery'] },
  ],
});

testRule('kubeadm/api-version', {
  valid: { 'an older kubeadm': kubeadm('v1.30.0', '', 'v1beta3') },
  invalid: {
    'the kubeadm that the user states': {
      files: kubeadm('v1.36.0', '', 'v1beta3'),
      options: { installer: ['kubeadm@1.37'] },
      at: ['kubeadm.yaml:1'],
      ...error,
    },
  },
});

testMarked('kubeadm/feature-gate', {
  'a gate in its last release': kubeadm('v1.36.0', 'featureGates:\n  PublicKeysECDSA: true'),
  'a removed gate': [kubeadm('v1.37.0', 'featureGates:\n  PublicKeysECDSA: true #!'), error],
  'a removed gate with no pin': [kubeadm('', 'featureGates:\n  EtcdLearnerMode: true #!'), warning],
  'a gate that came later': [kubeadm('v1.31.0', 'featureGates:\n  NodeLocalCRISocket: true #!'), warning],
  'a gate of no release, with no pin': [kubeadm('', 'featureGates:\n  ImageVolume: true #!'), error],
  'an unknown gate on a floating release': [kubeadm('latest', 'featureGates:\n  Later: true #!'), doubted],
});

testMarked('kubeadm/invalid-value', {
  'a known choice': kubeadm('v1.39.0', 'encryptionAlgorithm: RSA-4096'),
  'a choice of no known release': [kubeadm('v1.34.0', 'encryptionAlgorithm: Ed25519 #!'), error],
  'a choice that may be new': [kubeadm('v1.39.0', 'encryptionAlgorithm: Ed25519 #!'), doubted],
});

testMarked('kubeadm/subnet', {
  'a usual size': kubeadm('v1.39.0', 'networking:\n  podSubnet: 10.0.0.0/16'),
  'a bound that may have gone': [
    kubeadm('v1.39.0', 'networking:\n  podSubnet: 10.0.0.0/7 #!'),
    { ...doubted, also: ['cluster/public-range', 'cluster/range-overlap'] },
  ],
  'a bound that came later': [kubeadm('v1.19.0', 'networking:\n  serviceSubnet: 10.0.0.0/8 #!', 'v1beta2'), doubted],
});

testMarked('component/flag-syntax', {
  "a gate with its component's name": apiServer('v1.34.3', 'kube:ImageVolume=true'),
  'the same with no pin': apiServer('', 'kube:ImageVolume=true,A=false'),
  'the same before 1.31': [
    apiServer('v1.30.3', 'kube:ImageVolume=true #!'),
    { ...error, also: ['kubeadm/api-version'] },
  ],
  'the same without a value': [apiServer('v1.34.3', 'kube:ImageVolume #!'), error],
});

testMarked('component/removed-gate', {
  'a gate that is locked but known': [apiServer('v1.24.3', 'TTLAfterFinished=true'), { also: ['kubeadm/api-version'] }],
  'no pin': apiServer('', 'TTLAfterFinished=true'),
  'a gate that may be new': apiServer('v1.34.3', 'Later=true'),
  'a removed gate': apiServer('v1.33.0', 'A=true,kube:CPUManager=true #!'),
  'one gate for two components, which is one finding': kubeadm(
    'v1.33.0',
    'apiServer:\n  extraArgs: [{ name: feature-gates, value: CPUManager=true }] #!\nscheduler:\n  extraArgs: [{ name: feature-gates, value: CPUManager=true }]',
  ),
  "one in the kubelet's document": kubeadm(
    'v1.31.0',
    '---\napiVersion: kubelet.config.k8s.io/v1beta1\nkind: KubeletConfiguration\nfeatureGates:\n  SeccompDefault: true #!',
  ),
});

const labelled = (version, mark) =>
  kubeadm(
    version,
    `---\n${documentOf('InitConfiguration', `nodeRegistration:\n  kubeletExtraArgs:\n    - { name: node-labels, value: k8s.io/a=b }${mark}`)}`,
  );

testMarked('component/reserved-label', {
  'a release that allowed it': [labelled('v1.15.0', ''), { also: ['kubeadm/api-version'] }],
  'a label that may have been opened': [labelled('v1.39.0', ' #!'), doubted],
});

const GATE = 'installFlags: [--feature-gates=IPv6SingleStack=true]';
function k0s(version, settings, flags = GATE) {
  const text = clusterOf([host('controller+worker', 11, flags)], ...settings)['k0sctl.yaml'];
  return { 'k0sctl.yaml': version ? `${text}    version: v${version}+k0s.0\n` : text };
}
const narrow = (mark) => ['network:', '  podCIDR: fd71::/108', `  serviceCIDR: fd72::/112${mark}`];
const wide = (mark) => [
  'network:',
  '  dualStack:',
  '    enabled: true',
  '    IPv6podCIDR: fd71::/108',
  `    IPv6serviceCIDR: fd72::/64${mark}`,
];

testMarked('k0s/address-family', {
  'a /112 before 1.35': k0s('1.34.1', narrow('')),
  'a /112 from 1.35': [k0s('1.35.1', narrow(' #!')), error],
  'a /112 with no pin': [k0s('', narrow(' #!')), warning],
  'a /112 beyond our data': [k0s('1.38.1', narrow(' #!')), doubted],
  'a /64 that neither k0s nor the API server bounds': k0s('1.34.1', wide('')),
  'a /64 that the API server refuses': [k0s('1.30.1', wide(' #!')), error],
  'IPv6 alone without its gate': [
    k0s('1.35.1', ['network:', '  podCIDR: fd71::/108 #!', '  serviceCIDR: fd72::/108'], 'uploadBinary: true'),
    error,
  ],
});

const proxy = (...lines) => ['network:', '  kubeProxy:', ...lines.map((line) => `    ${line}`)];
const calico = (mark) => ['network:', '  calico:', `    mode: none${mark}`];

testMarked('k0s/invalid-value', {
  'any mode of a disabled kube-proxy': k0s('1.33.1', proxy('disabled: true', 'mode: none')),
  'an unknown mode': [k0s('1.33.1', proxy('mode: none #!')), error],
  'a mode that may be new': [k0s('1.38.1', proxy('mode: ebpf #!')), doubted],
  'a mode that came later': [k0s('1.30.1', proxy('mode: nftables #!')), error],
  'that mode with no pin': k0s('', proxy('mode: nftables')),
  "calico's mode before k0s checked it": k0s('1.30.1', calico('')),
  "calico's mode since": [k0s('1.31.1', calico(' #!')), error],
});

const withPort = (mark) => ['api:', `  externalAddress: api.corp.example:443${mark}`];

testMarked('k0s/api-address', {
  'a port in a release that takes one': k0s('1.32.10', withPort('')),
  'the address of every interface': [k0s('1.33.6', ['api:', '  externalAddress: 0.0.0.0 #!']), error],
  'a port with no pin': k0s('', withPort('')),
  'a port in an earlier patch release': [k0s('1.33.5', withPort(' #!')), error],
});

const unicast = (peers) => [
  'network:',
  '  controlPlaneLoadBalancing:',
  '    keepalived:',
  '      vrrpInstances:',
  '        - unicastSourceIP: 10.0.0.11',
  `          unicastPeers: ${peers}`,
];

testMarked('k0s/keepalived', {
  'other peers': [k0s('1.33.1', unicast('[10.0.0.12]')), { also: ['k0s/invalid-value'] }],
  'itself as a peer': [k0s('1.33.1', unicast('[10.0.0.11, 10.0.0.12] #!')), { ...error, also: ['k0s/invalid-value'] }],
});

const peer = (ref, choice = 'auto #!') => ({
  'metallb/config/peer.yaml': resourceWith('BGPPeer', 'router', [
    'myASN: 1',
    'peerAddress: 10.0.0.1',
    `dynamicASN: ${choice}`,
  ]),
  'metallb/install.sh': `kubectl apply -f https://raw.githubusercontent.com/metallb/metallb/${ref}/config/manifests/metallb-native.yaml\n`,
});

testMarked('metallb/invalid-field', {
  'a known choice': peer('main', 'internal'),
  'a choice that its release lacks': [peer('v0.15.2'), error],
  'a choice that may be new': [peer('v0.18.0'), doubted],
  'a choice on a branch': [peer('main'), doubted],
});
