import { clusterWith } from '../../../src/installers/rke/example.js';
import { testMarked } from '../../support/marked.js';
import { testRule } from '../../support/rule-tester.js';

const stating = (rke) => ({ options: { installer: `rke@${rke}` } });
const PLUGIN = 'network:\n  plugin: cilium #!';
const doubted = { severity: 'warning', help: /Our data covers RKE/ };

testMarked('rke/invalid-value', {
  'a plugin that RKE ships': clusterWith('network:\n  plugin: calico'),
  'no release stated': [clusterWith(PLUGIN), { severity: 'error' }],
  'a covered release': [clusterWith(PLUGIN), { severity: 'error', ...stating('1.6.3') }],
  'a newer release': [clusterWith(PLUGIN), { ...doubted, ...stating('1.9.0'), also: ['config/unknown-release'] }],
  'a Kubernetes that needs a newer release': [
    clusterWith(`kubernetes_version: v1.32.4-rancher1-1\n${PLUGIN}`),
    doubted,
  ],
});

const WITHOUT_RBAC = 'kubernetes_version: v1.24.9-rancher1-1\nauthorization:\n  mode: none';
testRule('rke/authorization', {
  valid: { 'an RKE without pod security': { files: clusterWith(WITHOUT_RBAC), ...stating('1.4.3') } },
  invalid: {
    'an RKE with it': {
      files: clusterWith(WITHOUT_RBAC),
      at: ['cluster.yml:7'],
      severity: 'error',
      ...stating('1.4.4'),
    },
    'the default Kubernetes': {
      files: clusterWith('authorization:\n  mode: none'),
      at: ['cluster.yml:6'],
      severity: 'warning',
    },
    'either of them': { files: clusterWith(WITHOUT_RBAC), at: ['cluster.yml:7'], severity: 'warning' },
  },
});

const images = (image, isDefault = true) =>
  clusterWith(
    `private_registries:\n  - url: registry.lab:5000\n    is_default: ${isDefault}\nsystem_images:\n  etcd: ${image}`,
  );
testMarked('rke/image-outside-registry', {
  'an image in the registry': images('registry.lab:5000/rancher/etcd:v3.5'),
  'an image in another private one': images('mirror.lab/rancher/etcd:v3.5'),
  'a registry that is not the default': images('rancher/etcd:v3.5', false),
  'Docker Hub': images('rancher/etcd:v3.5 #!'),
  'another public registry': images('quay.io/coreos/etcd:v3.5 #!'),
});

const before = clusterWith('kubernetes_version: v1.28.13-rancher1-1');
testRule('rke/version-unpinned', {
  valid: {
    'never pinned': { before: clusterWith(''), files: clusterWith('cluster_name: local') },
    'a pin from the environment': { before, files: clusterWith('kubernetes_version: ${VERSION}') },
    'an image instead': {
      before,
      files: clusterWith('system_images:\n  kubernetes: rancher/hyperkube:v1.28.13-rancher1'),
    },
  },
  invalid: {
    removed: { before, files: clusterWith(''), at: ['cluster.yml:1'], message: /v1\.28\.13/ },
    emptied: { before, files: clusterWith('kubernetes_version: ""'), at: ['cluster.yml:5'] },
  },
});
