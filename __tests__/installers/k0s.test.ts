import { describe, expect, test } from '@jest/globals';
import {
  clusterOf,
  host,
  hostWith,
  NODE_LOCAL,
  settingsWith,
  threeControllersWith,
} from '../../src/installers/k0s/example.js';
import { testMarked } from '../support/marked.js';
import { checkFiles, checkScenario, places } from '../support/rule-tester.js';

const error = { severity: 'error' } as const;
const warning = { severity: 'warning' } as const;
const network = (...lines) => settingsWith('network:', ...lines.map((line) => `  ${line}`));
const keepalived = (...lines) =>
  network('controlPlaneLoadBalancing:', '  keepalived:', ...lines.map((line) => `    ${line}`));
const reached = (connection) => clusterOf([`    - role: single\n      ${connection}`]);
const SETTINGS = 'apiVersion: k0s.k0sproject.io/v1beta1\nkind: ClusterConfig\nspec:\n';
const BALANCED = `${SETTINGS}  api:\n    externalAddress: api.corp.example\n`;
const HOSTS = threeControllersWith()['k0sctl.yaml'];

testMarked('k0s/unknown-key', {
  'another case, and a new key, inside k0s': network('podCidr: 10.1.0.0/16', 'somethingNew: 1'),
  "the README's spelling": reached('winrm: { address: a }'),
  'hosts among the settings of k0s': { 'k0s.yaml': `${SETTINGS}  hosts: [] #!\n` },
  "a typo in k0sctl's": [hostWith('instalFlags: [] #!'), error],
  "a host's key under k0s": [clusterOf([host('single', 11), '  k0s:\n    installFlags: [] #!']), error],
  'settings outside config': [
    clusterOf([host('single', 11), '  k0s:\n    network: {} #!']),
    { ...error, help: 'spec.k0s.config.spec' },
  ],
  'a key that may be new': [hostWith('somethingNew: 1 #!'), warning],
  'a typo inside k0s': [network('podsCIDR: 10.1.0.0/16 #!'), warning],
});

testMarked('k0s/wrong-type', {
  'variables, and numbers as text': reached('ssh: { address: a, port: $PORT }\n      environment: { A: 1 }'),
  'a quoted port': reached('ssh: { address: a, port: "22" } #!'),
  'a number as a flag': settingsWith('api:', '  extraArgs:', '    v: 2 #!'),
});

testMarked('k0s/invalid-value', {
  'a password from the environment': keepalived(
    'vrrpInstances:',
    '  - { virtualIPs: [10.0.0.10/24], authPass: $A_LONG_NAME }',
  ),
  'a role': clusterOf([host('master #!', 11)]),
  'no hosts': { 'k0sctl.yaml': 'apiVersion: k0sctl.k0sproject.io/v1beta1\nkind: Cluster\nspec:\n  hosts: [] #!\n' },
  'a long password and a high router id': [
    keepalived(
      'vrrpInstances:',
      '  - virtualIPs: [10.0.0.10/24]',
      '    authPass: ninechars #!',
      '    virtualRouterID: 256 #!',
    ),
    { message: /^"authPass" must have at most 8/ },
  ],
  'a chart without a namespace': settingsWith(
    'extensions:',
    '  helm:',
    '    charts:',
    '      - { name: a, chartname: b } #!',
  ),
  'a file of settings alone': { 'k0s.yaml': `${SETTINGS}  storage:\n    type: sqlite #!\n` },
});

testMarked('k0s/duplicate-key', {
  'two hosts': clusterOf([host('controller', 11), host('worker', 21)]),
  'a host without its dash': [hostWith('role: worker #!', 'ssh: { address: b }'), { help: 'new host' }],
});

testMarked('k0s/host-role', {
  'a role that a flag sets': clusterOf([
    host('controller', 11, 'noTaints: true', 'installFlags: [--enable-worker]'),
    host('worker', 21),
  ]),
  'a role that a variable may set': clusterOf([
    host('controller', 11, 'noTaints: true', 'installFlags: [$FLAG]'),
    host('worker', 21),
  ]),
  'one of two controllers leaving': clusterOf([host('controller', 11), host('controller', 12, 'reset: true')]),
  'noTaints on the only host': clusterOf([host('single', 11, 'noTaints: true')]),
  'noTaints on a controller': clusterOf([host('controller', 11, 'noTaints: true #!'), host('worker', 21)]),
  'single by a flag': clusterOf([host('controller #!', 11, 'installFlags: [--single]'), host('worker', 21)]),
  'every controller leaving': clusterOf([host('controller', 11, 'reset: true #!'), host('worker', 21)]),
  'no role': [clusterOf([host('controller', 11), '    - ssh: { address: a } #!']), warning],
});

testMarked('k0s/host-address', {
  localhost: reached('localhost: { enabled: true }'),
  'an alias for OpenSSH': reached('openSSH: { address: me@alias }'),
  'a port in the address': reached('ssh: { address: "a:22" } #!'),
  'no connection': clusterOf(['    - role: single #!']),
  'two connections': hostWith('openSSH: { address: a } #!'),
});

testMarked('k0s/host-files', {
  'an upload that is off, and a whole file': hostWith(
    'useExistingK0s: true',
    'uploadBinary: false',
    'files: [{ src: a, dstDir: /b }]',
  ),
  'a download beside the existing binary': [hostWith('useExistingK0s: true', 'k0sDownloadURL: https://a #!'), warning],
  'an upload beside it, among several hosts': [
    clusterOf([host('controller', 11, 'useExistingK0s: true', 'uploadBinary: true #!'), host('worker', 21)]),
    error,
  ],
  'a file with no destination': hostWith('files: [{ src: a }] #!'),
});

testMarked('k0s/install-flag', {
  'quotes, and a component that may be new': hostWith(
    'installFlags:',
    '  - --kubelet-extra-args="--v=2"',
    '  - --disable-components helm,something-new',
  ),
  'an open quote': hostWith('installFlags:', '  - --labels="a=b #!'),
  "a controller's flag on a worker": clusterOf([
    host('controller', 11),
    host('worker', 21, 'installFlags: [--enable-metrics-scraper] #!'),
  ]),
  'a shortened component': hostWith('installFlags: [--disable-components=konnectivity] #!'),
});

const version = (text, ...lines) => clusterOf([host('single', 11, ...lines), `  k0s:\n    version: ${text}`]);
testMarked('k0s/version', {
  'a release candidate without a v': version('1.33.0-rc.1+k0s.0'),
  'a binary of its own': version('v1.32.4', 'k0sBinaryPath: ./k0s'),
  "an image's tag": [version('v1.32.4-k0s.1 #!'), { fixed: version('v1.32.4+k0s.1 #!') }],
});

const DUAL = ['dualStack:', '  enabled: true', '  IPv6podCIDR: fd00::/108'];
testMarked('k0s/address-family', {
  'dual stack in bird mode, in another case': network(
    'provider: calico',
    'calico: { mode: bird }',
    ...DUAL,
    '  ipv6ServiceCIDR: fd01::/112',
  ),
  'dual stack that is off': network('dualStack: { enabled: false }'),
  'dual stack in vxlan mode': network(
    'provider: calico',
    'calico: { mode: vxlan } #!',
    ...DUAL,
    '  IPv6serviceCIDR: fd01::/108',
  ),
  'a wide second service range': network(...DUAL, '  IPv6serviceCIDR: fd01::/64 #!'),
  'IPv4 as the second range': network(...DUAL, '  IPv6serviceCIDR: 10.1.0.0/16 #!'),
  'two families': network('podCIDR: fd00::/108 #!'),
  'a narrow single-stack range, without its gate': network('podCIDR: fd00::/108 #!', 'serviceCIDR: fd01::/112 #!'),
});

testMarked('k0s/api-address', {
  'a port on the external address': settingsWith(
    'api: { address: 10.0.0.11, externalAddress: "api:443", sans: ["fd00::1"] }',
  ),
  'a name as the address': [settingsWith('api: { address: cp1 } #!'), warning],
  "a name in k0s's own file": [{ 'k0s.yaml': `${SETTINGS}  api: { address: cp1 } #!\n` }, error],
  'a port in a name': settingsWith('api: { sans: ["api:6443"] } #!'),
  'one address for three': [
    threeControllersWith('api: { address: 10.0.0.11 } #!'),
    { ...warning, also: ['k0s/no-load-balancer'] },
  ],
});

testMarked('k0s/keepalived', {
  "a virtual server's bare address": keepalived('virtualServers: [{ ipAddress: 10.0.0.10 }]'),
  'a bare virtual IP while disabled': keepalived('vrrpInstances: [{ virtualIPs: [10.0.0.10], authPass: a }] #!'),
  'a prefix on a virtual server': keepalived('virtualServers: [{ ipAddress: 10.0.0.10/24 }] #!'),
  'peers without a source': [
    keepalived('vrrpInstances: [{ unicastPeers: [10.0.0.12] }] #!'),
    { also: ['k0s/invalid-value'] },
  ],
});

testMarked('k0s/load-balancer-conflict', {
  'node-local balancing that is off': settingsWith(
    'api: { externalAddress: a }',
    'network: { nodeLocalLoadBalancing: { enabled: false } }',
  ),
  'a single node': clusterOf([host('single', 11)], 'network: { controlPlaneLoadBalancing: { enabled: true } } #!'),
  'an address in a second document': {
    'k0sctl.yaml': `${threeControllersWith(...NODE_LOCAL)['k0sctl.yaml'].trimEnd()} #!\n---\n${BALANCED}`,
  },
});

testMarked('k0s/no-load-balancer', {
  'an address from the environment': threeControllersWith('api: { externalAddress: $LB }'),
  Keepalived: threeControllersWith('network: { controlPlaneLoadBalancing: { enabled: true } }'),
  'a second document': { 'k0sctl.yaml': `${HOSTS}---\n${BALANCED}` },
  'a second file': { 'k0sctl.yaml': HOSTS, 'k0s.yaml': BALANCED },
  'a misspelt key': [threeControllersWith('api: { externalAdress: a }'), { also: ['k0s/unknown-key'] }],
  'no settings': { 'k0sctl.yaml': HOSTS.replace('hosts:', 'hosts: #!') },
});

testMarked('k0s/storage', {
  'a database server': [
    threeControllersWith('storage: { type: kine, kine: { dataSource: "postgres://db/k0s" } }'),
    { also: ['k0s/no-load-balancer'] },
  ],
  'SQLite on one controller': settingsWith('storage: { type: kine }'),
  'half the TLS files': [
    settingsWith('storage: { etcd: { externalCluster: { caFile: /a } } } #!'),
    { also: ['k0s/invalid-value'] },
  ],
});

const helm = (chart, repositories = '[{ name: corp, url: "https://charts.corp.example" }]', ...more) =>
  settingsWith(
    'extensions:',
    '  helm:',
    `    repositories: ${repositories}`,
    '    charts:',
    '      - name: a',
    '        namespace: a',
    `        chartname: ${chart}`,
    ...more.map((line) => `        ${line}`),
  );
testMarked('k0s/helm-chart', {
  'an OCI chart': helm('oci://registry.corp.example/web', '[]'),
  'a file': helm('/srv/web.tgz', '[]'),
  'a repository whose name is filled in later': helm('other/web', '[{ name: $NAME, url: a }]'),
  'healthy values': helm('corp/web', undefined, 'values: |', '  a: b'),
  'no repositories': helm('corp/web #!', '[]'),
  'a typo': [helm('crop/web #!'), { fixed: helm('corp/web #!') }],
  'values that do not parse': helm('corp/web', undefined, 'values: |', '  a: b', '  c: d: e #!'),
});

describe('the cluster', () => {
  const two = [host('controller+worker', 11), host('controller', 12)];
  const behind = (port) => `    - role: worker\n      ssh: { address: 10.0.0.11, port: ${port} }`;

  test.each([
    ['two controllers', clusterOf(two, ...NODE_LOCAL), ['warning cluster/etcd-quorum k0sctl.yaml:4']],
    [
      'two controllers on a database',
      clusterOf(two, ...NODE_LOCAL, 'storage: { type: kine, kine: { dataSource: $DB } }'),
      [],
    ],
    ['no controller', clusterOf([host('worker', 21)]), ['error cluster/no-control-plane k0sctl.yaml:4']],
    ['no worker', clusterOf([host('controller', 11)]), ['warning cluster/no-worker k0sctl.yaml:4']],
    ['one address on two ports', clusterOf([host('controller', 11), behind(2222)]), []],
    [
      'one connection twice',
      clusterOf([host('controller', 11), behind(22)]),
      ['error cluster/duplicate-address k0sctl.yaml:8'],
    ],
    [
      'one name twice',
      clusterOf([host('controller', 11, 'hostname: a'), host('worker', 21, 'hostname: A')]),
      ['error cluster/duplicate-name k0sctl.yaml:10'],
    ],
    [
      "a controller's own address as the external one",
      threeControllersWith('api: { externalAddress: 10.0.0.11 }'),
      ['warning cluster/virtual-address k0sctl.yaml:14'],
    ],
    ['one controller at the external address', settingsWith('api: { externalAddress: 10.0.0.11 }'), []],
    ['a malformed range', network('podCidr: 10.244.0.0'), ['error cluster/invalid-address k0sctl.yaml:11']],
  ])('with %s', async (_, files, expected) => expect(places(await checkFiles(files))).toEqual(expected));

  test('takes its network from the file of settings beside it', async () => {
    const { clusters } = await checkFiles({ 'k0sctl.yaml': HOSTS, 'k0s.yaml': BALANCED });
    expect(clusters).toMatchObject([{ path: 'k0sctl.yaml', network: { apiEndpoint: 'api.corp.example' } }]);
  });

  test.each([
    ["changes a host's role", clusterOf([host('single', 11)]), hostWith(), ['warning k0s/host-changed k0sctl.yaml:5']],
    ['writes a role as a flag', hostWith(), clusterOf([host('controller', 11, 'installFlags: [--enable-worker]')]), []],
    ["moves a host's data", hostWith(), hostWith('dataDir: /srv/k0s'), ['warning k0s/host-changed k0sctl.yaml:7']],
    [
      'adds a host again after its reset',
      clusterOf([host('controller+worker', 11), host('controller', 12, 'reset: true')]),
      clusterOf([host('controller+worker', 11), host('worker', 12)]),
      [],
    ],
    [
      'changes its storage',
      hostWith(),
      settingsWith('storage: { type: kine }'),
      ['warning change/fixed-setting k0sctl.yaml:10'],
    ],
    ['changes its plugin', hostWith(), network('provider: calico'), ['warning change/network k0sctl.yaml:11']],
    [
      'resets a controller',
      clusterOf(two, ...NODE_LOCAL),
      clusterOf([two[0], host('controller', 12, 'reset: true')], ...NODE_LOCAL),
      [],
    ],
  ])('%s', async (_, before, files, expected) =>
    expect(places(await checkScenario({ before, files }))).toEqual(expected),
  );
});
