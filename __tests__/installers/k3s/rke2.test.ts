import { testMarked } from '../../support/marked.js';
import { testRule } from '../../support/rule-tester.js';
import { node, rke2 } from './files.js';

// The rules that RKE2 shares with K3s, on RKE2's own paths, port and defaults.

const TOKEN = 'token-file: /etc/token';
const DUAL = ['cluster-cidr: 10.42.0.0/16,fd00:42::/56', 'service-cidr: 10.43.0.0/16,fd00:43::/112'];
const server = (...lines) => rke2('cni: canal', ...lines);
const inFolder = (path, text) => ({ [`nodes/pine/etc/rancher/rke2/${path}`]: `${text}\n` });

testMarked('rke2/address-families', {
  'dual stack throughout': server(...DUAL, 'node-ip: 10.8.0.11,fd00::11'),
  'dual-stack pods alone': server(`${DUAL[0]} #!`),
});

testMarked('rke2/literal-token', {
  'a token file': server(TOKEN),
  'a token from the environment': server('token: ${RKE2_TOKEN}'),
  'plain text': server('token: plum-cake-42 #!'),
});

testMarked('rke2/node-label', {
  'a zone, and the usual taint': server(
    'node-label: [topology.kubernetes.io/zone=a]',
    'node-taint: ["CriticalAddonsOnly=true:NoExecute"]',
  ),
  'a role label': server('node-label: [node-role.kubernetes.io/worker=true] #!'),
  'a taint without an effect': server('node-taint: [CriticalAddonsOnly=true] #!'),
});

testMarked('rke2/registries', {
  'a mirror for every registry': inFolder('registries.yaml', 'mirrors:\n  "*":\n    endpoint: [https://a.example.com]'),
  'a plural': inFolder('registries.yaml', 'mirrors:\n  docker.io:\n    endpoints: [https://a.example.com] #!'),
});

testMarked('rke2/replaced-option', {
  'a drop-in that appends': { ...server('tls-san: [a]'), ...inFolder('config.yaml.d/b.yaml', 'tls-san+: [b]') },
  'a key twice': server('tls-san: a', 'tls-san: b #!'),
});

const SAN = 'tls-san: api.example';
const pair = (...lines) => ({
  ...node('rke2', 'server-1', SAN, 'node-ip: 10.8.0.11', TOKEN),
  ...node('rke2', 'server-2', ...lines, 'node-ip: 10.8.0.12', TOKEN),
});

testMarked('rke2/separate-clusters', {
  'a server that joins': [pair(SAN, 'server: https://10.8.0.11:9345'), { also: ['cluster/etcd-quorum'] }],
  'servers behind different names': pair('tls-san: other.example'),
  'two first servers behind one name': pair(`${SAN} #!`),
});

testMarked('rke2/unread-file', {
  'config.yml that is copied there': { 'rke2/config.yml': 'cni: canal\n' },
  'config.yml on the machine': { 'etc/rancher/rke2/config.yml': 'cni: canal #!\n' },
});

const quiet = { config: { rules: { 'rke2/literal-token': 'off' } } } as const;

testRule('rke2/secrets-change', {
  valid: { 'a token that moves to a file': { before: server('token: plum'), files: server(TOKEN), options: quiet } },
  invalid: {
    'another token': {
      before: server('token: plum'),
      files: server('token: pear'),
      options: quiet,
      at: ['nodes/pine/etc/rancher/rke2/config.yaml:2'],
    },
  },
});
