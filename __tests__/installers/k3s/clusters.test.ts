import { describe, expect, test } from '@jest/globals';
import { markedLines, testMarked } from '../../support/marked.js';
import { checkFiles, checkScenario, places } from '../../support/rule-tester.js';
import { agent, dropIn, first, grouped, JOIN, k3s, lablabs, node, official, rke2, second, TOKEN } from './files.js';

testMarked('k3s/servers-disagree', {
  'a default that is written out': [
    { ...first(), ...second('cluster-cidr: 10.42.0.0/16', 'cluster-dns: 10.43.0.10') },
    { also: ['cluster/etcd-quorum'] },
  ],
  'a list and a string': [
    { ...first('disable: [traefik, servicelb]'), ...second('disable: servicelb') },
    { also: ['cluster/etcd-quorum'] },
  ],
  'an agent, which omits them': { ...first('cluster-cidr: 10.52.0.0/16'), ...agent(JOIN) },
  'servers of two clusters': {
    ...first('cluster-cidr: 10.52.0.0/16'),
    ...node('k3s', 'server-9', 'cluster-init: true', 'node-ip: 10.9.0.11'),
  },
  'a script that adds flags': [
    {
      ...first('secrets-encryption: true'),
      ...second('tls-san: a'),
      'nodes/server-2/install.sh': 'INSTALL_K3S_EXEC="server --secrets-encryption"\n',
    },
    { also: ['cluster/etcd-quorum'] },
  ],
  'two ranges': [
    { ...first('service-cidr: 10.53.0.0/16'), ...second('service-cidr: 10.54.0.0/16 #!') },
    { severity: 'error', also: ['cluster/etcd-quorum'] },
  ],
  'a backend against the default': [
    { ...first(), ...second('flannel-backend: host-gw #!') },
    { message: /"vxlan" by default/, also: ['cluster/etcd-quorum'] },
  ],
  'servicelb on one server': [{ ...first(), ...second('disable: servicelb #!') }, { also: ['cluster/etcd-quorum'] }],
  'a role that only an option shows': [
    { ...first(), ...k3s(JOIN, 'cluster-domain: lab.local #!') },
    { severity: 'warning' },
  ],
  'host variables': official({}, [
    '10.8.0.11:',
    '10.8.0.12:',
    '10.8.0.13: { extra_server_args: --secrets-encryption } #!',
  ]),
});

testMarked('rke2/servers-disagree', {
  'a worker beside config.yaml': {
    'rke2/config.yaml': 'tls-san: api.example.com\ncluster-cidr: 10.52.0.0/16\n',
    'rke2/worker.yaml': `server: https://api.example.com:9345\n${TOKEN}\n`,
  },
  'a server beside config.yaml': {
    'rke2/config.yaml': 'tls-san: api.example.com\ncluster-cidr: 10.52.0.0/16\n',
    'rke2/server-2.yaml': `server: https://api.example.com:9345\n${TOKEN}\ncluster-cidr: 10.53.0.0/16 #!\n`,
  },
});

testMarked('k3s/cannot-join', {
  'a listed name': [
    { ...first('node-name: a', 'tls-san: api.example'), ...agent('server: https://api.example:6443') },
    { also: ['k3s/option-combination'] },
  ],
  'a name that may be the server': [
    { ...first(), ...agent('server: https://oak.example:6443') },
    { also: ['k3s/option-combination'] },
  ],
  'the full form of the token': [
    { ...first('token: plum'), ...second('token: K10ab12::server:plum') },
    { also: ['cluster/etcd-quorum', 'k3s/literal-token'] },
  ],
  'a stand-in for the token': [
    { ...first('token: plum'), ...second('token: YOUR_TOKEN') },
    { also: ['cluster/etcd-quorum', 'k3s/literal-token'] },
  ],
  "the agents' token": [
    { ...first('token: plum', 'agent-token: pear'), ...agent(JOIN, 'token: pear') },
    { also: ['k3s/literal-token'] },
  ],
  'an address in no certificate': [
    { ...first(), ...agent('server: https://10.8.0.10:6443 #!') },
    { also: ['k3s/option-combination'] },
  ],
  "a load balancer's name in no certificate": [
    { ...first(), ...agent('server: https://kube-api.example:6443 #!') },
    { also: ['k3s/option-combination'] },
  ],
  'another token': [
    { ...first('token: plum'), ...second('token: pear #!') },
    { also: ['cluster/etcd-quorum', 'k3s/literal-token'] },
  ],
  'a first server on SQLite': { ...node('k3s', 'server-1', 'node-ip: 10.8.0.11 #!'), ...second('tls-san: a') },
});

testMarked('k3s/separate-clusters', {
  'a server that joins': [
    { ...first('tls-san: api.example'), ...second('tls-san: api.example') },
    { also: ['cluster/etcd-quorum'] },
  ],
  'variants of one file': {
    'k3s/calico.yaml': 'cluster-init: true\ntls-san: api.example\n',
    'k3s/cilium.yaml': 'cluster-init: true\ntls-san: api.example\n',
  },
  'a name that every cluster has': { ...first('tls-san: localhost'), ...node('k3s', 'server-2', 'tls-san: localhost') },
  'a shared datastore': {
    ...node('k3s', 'server-1', 'tls-san: api.example', 'datastore-endpoint: https://db:2379'),
    ...node('k3s', 'server-2', 'tls-san: api.example', 'datastore-endpoint: https://db:2379'),
  },
  'cluster-init twice': {
    ...first('tls-san: api.example'),
    ...node('k3s', 'server-2', 'tls-san: api.example', 'cluster-init: true #!'),
  },
});

const DUAL = ['cluster-cidr: 10.42.0.0/16,fd00:42::/56', 'service-cidr: [10.43.0.0/16, "fd00:43::/112"]'];

testMarked('k3s/address-families', {
  'dual stack throughout': k3s(...DUAL, 'node-ip: 10.8.0.11,fd00::11'),
  'an IPv6 pod range alone': k3s('cluster-cidr: fd00:42::/56'),
  'dual-stack pods alone': k3s(`${DUAL[0]} #!`),
  'one node address': k3s(...DUAL, 'node-ip: 10.8.0.11 #!'),
});

testMarked('k3s/inventory-groups', {
  'no agents': official({}, undefined, []),
  'a host in both groups': official({}, ['10.8.0.11:'], ['10.8.0.11: #!']),
  'agents outside': [
    {
      'hosts.ini': '[server]\na\n[agent]\nb #!\n[k3s_cluster:children]\nserver\n[all:vars]\nk3s_version=x\n',
    },
    { also: ['k3s/inventory-variables'] },
  ],
});

const unset = (variables) => ({ 'inventory.yml': official(variables)['inventory.yml'].replace(':', ': #!') });

testMarked('k3s/inventory-variables', {
  "the sample's endpoint": official({
    api_endpoint: `"{{ hostvars[groups['server'][0]]['ansible_host'] | default(groups['server'][0]) }}"`,
  }),
  'an IPv6 endpoint and a release candidate': official({ api_endpoint: 'fd00::10', k3s_version: 'v1.33.0-rc2+k3s1' }),
  'no version with airgap_dir': official({ k3s_version: null, airgap_dir: '/srv/images' }),
  'a range without the firewall': official({
    extra_server_args: '--cluster-cidr=10.52.0.0/16',
    manage_firewall: 'false',
  }),
  'no endpoint': unset({ api_endpoint: null }),
  'a short version': official({ k3s_version: 'v1.32.5 #!' }),
  'a port': [official({ api_endpoint: '10.8.0.10:6443 #!' }), { severity: 'error' }],
  'a mapping': official({ server_config_yaml: '#!\ndisable: traefik' }),
  'a range in arguments': [official({ extra_server_args: '--cluster-cidr=10.52.0.0/16 #!' }), { severity: 'notice' }],
});

const THREE = ['10.8.0.11:', '10.8.0.12:', '10.8.0.13:'];
const rulesOf = ({ findings }) => findings.map(({ severity, rule }) => `${severity} ${rule}`);

describe('the shared rules', () => {
  test.each([
    ['error cluster/invalid-address', k3s('cluster-cidr: 10.42.0.0 #!')],
    ['warning cluster/dns-address', rke2('service-cidr: 10.53.0.0/16', 'cluster-dns: 10.43.0.10 #!')],
    ['warning cluster/range-overlap', k3s('cluster-cidr: 10.43.0.0/17 #!')],
    ['warning cluster/duplicate-name', { ...first('node-name: oak'), ...agent(JOIN, 'node-name: oak #!') }],
    ['error cluster/invalid-address', { 'roles/k/defaults/main.yml': 'k3s_config:\n  service-cidr: 10.43/16 #!\n' }],
  ])('give %s', async (rule, files) => {
    expect(places(await checkFiles(files))).toEqual(markedLines(files).map((line) => `${rule} ${line}`));
  });

  test.each([
    ['three servers', official({}, THREE), []],
    ['two servers', official({}, THREE.slice(1)), ['warning cluster/etcd-quorum']],
    [
      'two servers on a database',
      official({ use_external_database: 'true', extra_server_args: '--datastore-endpoint=etcd://db' }, THREE.slice(1)),
      [],
    ],
    ['no server', official({}, []), ['error cluster/no-control-plane']],
    ['two server files', { ...first(), ...second() }, ['warning cluster/etcd-quorum']],
    [
      "two servers for the owner's RKE2 role",
      grouped(['servers', 'agents'], 'rke2_version: v1', 2),
      ['warning cluster/etcd-quorum'],
    ],
    ["two servers for the owner's K3s role", grouped(['k3s_masters', 'rest'], 'k3s_version: v1', 2), []],
    ['two servers of another kind', grouped(['nfs_servers', 'workers'], 'rke2_version: v1', 2), []],
    [
      "a range for the owner's role",
      grouped(['control_plane', 'workers'], 'k3s_version: v1\nk3s_cluster_cidr: 10.8.0.0/16'),
      ['warning cluster/address-in-range'],
    ],
    [
      'two server files and a broken one',
      { ...first(), ...second(), ...node('k3s', 'server-3', JOIN, 'tls-san: [') },
      ['error syntax/yaml'],
    ],
    ['two RKE2 servers', lablabs('', 2), ['warning cluster/etcd-quorum']],
    [
      'a node as the floating address',
      lablabs('rke2_ha_mode: true\nrke2_api_ip: 10.8.0.12', 3),
      ['warning cluster/virtual-address'],
    ],
    [
      'a pool over the agents',
      grouped(
        ['master', 'node'],
        'k3s_version: v1.32.5+k3s1\nextra_server_args: --disable servicelb\nmetal_lb_ip_range: 10.8.0.20-10.8.0.29',
      ),
      ['warning cluster/pool-contains-node'],
    ],
  ])('judge %s', async (_, files, expected) => {
    expect(rulesOf(await checkFiles(files))).toEqual(expected);
  });
});

describe('a change', () => {
  const FIXED = ['warning change/fixed-setting'];

  test.each([
    ['of the pod range', first(), first('cluster-cidr: 10.52.0.0/16'), ['warning change/network']],
    ['of the service range', first(), first('service-cidr: 10.53.0.0/16'), ['warning change/network']],
    ['of the plugin', rke2('cni: canal'), rke2('cni: cilium'), ['warning change/network']],
    ['that adds multus', rke2('cni: canal'), rke2('cni: [multus, canal]'), []],
    ['that drops flannel', first(), first('flannel-backend: none'), ['warning change/network']],
    ["of flannel's backend", first(), first('flannel-backend: wireguard-native'), []],
    ['of the domain', first(), first('cluster-domain: lab.local'), FIXED],
    ['of the DNS address', first(), first('cluster-dns: 10.43.0.53'), FIXED],
    ['that writes defaults out', first(), first('cluster-dns: 10.43.0.10', 'data-dir: /var/lib/rancher/k3s/'), []],
    ['of the data folder', first(), first('data-dir: /srv/k3s'), FIXED],
    [
      'of the datastore',
      k3s('tls-san: a'),
      k3s('tls-san: a', 'datastore-endpoint: mysql://k3s:plum@tcp(db)/k3s'),
      FIXED,
    ],
    ['from SQLite to etcd', official(), official({}, THREE), []],
    ['of the token', first('token: plum'), first('token: pear'), ['warning k3s/secrets-change']],
    ['to a token file', first('token: plum'), first(TOKEN), []],
    ['that ends encryption', first('secrets-encryption: true'), first(), ['warning k3s/secrets-change']],
    ['that starts encryption', first(), first('secrets-encryption: true'), []],
    [
      'that skips a release',
      official(),
      official({ k3s_version: 'v1.34.1+k3s1' }),
      ['warning change/kubernetes-version'],
    ],
    ['by one release', official(), official({ k3s_version: 'v1.33.1+k3s1' }), []],
    ['that loses the quorum', official({}, THREE), official(), ['warning change/etcd-quorum']],
    ['that puts a new server first', official(), official({}, THREE.toReversed()), ['warning change/first-node']],
  ])('%s', async (_, before, files, expected) => {
    const report = await checkScenario({ before, files });
    expect(rulesOf(report)).toEqual(expected);
    expect(JSON.stringify(report)).not.toMatch(/plum|pear/);
  });
});

describe('discovery', () => {
  test.each([
    ['a config.yaml by its path', { 'k3s/config.yaml': 'disable: traefik\n' }, 'K3s configuration'],
    ['a drop-in alone', dropIn('debug', 'debug: true'), 'K3s configuration'],
    ['any name by its keys', { 'a.yml': 'cni: calico\ntls-san: a\nnode-taint: a:NoExecute\n' }, 'RKE2 configuration'],
    ['a server and a token', { 'app/config.yaml': 'server: https://a\ntoken: b\n' }, undefined],
    ["another tool's settings", { 'k3s/config.yaml': 'name: lab\nnodes: 3\ndebug: true\n' }, undefined],
    ['a manifest', { 'k3s/config.yaml': 'apiVersion: k3d.io/v1\ntls-san: a\n' }, undefined],
    ['a template', k3s('tls-san: {{ vip }}'), undefined],
  ])('of %s', async (_, files, kind) => {
    expect((await checkFiles(files)).files.checked[0]?.kind).toBe(kind);
  });
});
