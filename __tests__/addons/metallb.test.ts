import { expect, test } from '@jest/globals';
import { settingsWith } from '../../src/installers/k0s/example.js';
import { clusterWith as kubeadmWith } from '../../src/installers/kubeadm/example.js';
import { legacyWith, officePool, poolWith, resourceWith } from '../../src/addons/metallb/examples.js';
import { clusterWith as rkeWith } from '../../src/installers/rke/example.js';
import { also, checkFiles, places, testRule } from '../support/rule-tester.js';

const advertised = { 'l2.yaml': resourceWith('L2Advertisement', 'all', []) };
/** The first address is on line 8, and the first line of any spec on line 7. */
const pool = (...addresses: string[]) => ({ 'pool.yaml': poolWith('office', ...addresses), ...advertised });
const spec = (kind: string, ...lines: string[]) => ({ 'it.yaml': resourceWith(kind, 'it', lines) });
const beside = (kind: string, ...lines: string[]) => ({ ...officePool(), ...spec(kind, ...lines) });
const both = (...documents: string[]) => ({ 'all.yaml': documents.join('---\n') });
/** The first line is line 8. */
const legacy = (...lines: string[]) => ({ 'config.yaml': legacyWith(lines) });
const legacyPool = (address: string, ...more: string[]) => [
  'address-pools:',
  '- name: office',
  '  protocol: layer2',
  `  addresses: [${address}]`,
  ...more,
];
const indent = (lines: string[], depth: number) => lines.map((line) => `${' '.repeat(depth)}${line}\n`).join('');
const helmRelease = (version: string, address = '10.0.0.0/28') => ({
  'release.yaml': `kind: HelmRelease\nspec:\n  chart:\n    spec: {chart: metallb, version: ${version}}\n  values:\n    configInline:\n${indent(legacyPool(address), 6)}`,
});
const overlay = (patch: string, base = poolWith('office', '10.0.1.0/28')) => ({
  'base/kustomization.yaml': 'resources: [pool.yaml, l2.yaml]\n',
  'base/l2.yaml': resourceWith('L2Advertisement', 'all', []),
  'base/pool.yaml': base,
  'prod/kustomization.yaml': 'resources: [../base]\npatches:\n  - path: range.yaml\n',
  'prod/range.yaml': patch,
});

testRule('metallb/invalid-address', {
  valid: {
    'every form': pool(
      '10.0.0.1 - 10.0.0.9',
      '10.0.1.5/24',
      '10.0.2.1/32',
      '10.0.3.1-10.0.3.1',
      'fd00::1-fd00::ff',
      '203.0.114.0/28',
    ),
    'what another tool fills in': pool('${LB_RANGE}', '$FIRST-$LAST', '__RANGE__', 'LB_RANGE', '"{{ range }}"'),
    'a base that an overlay fills': overlay(
      poolWith('office', '10.0.0.0/28'),
      resourceWith('IPAddressPool', 'office', ['addresses: []']),
    ),
    'a part of a kustomization that is not listed': {
      'pool.yaml': resourceWith('IPAddressPool', 'office', ['addresses: []']),
      'kustomization.yaml': 'patches:\n  - target: {kind: IPAddressPool}\n    path: other.yaml\n',
      'other.yaml': '- {op: add, path: /spec/addresses/-, value: 10.0.0.0/28}\n',
    },
    "Docker's address pools": also(['metallb/unadvertised-pool'], {
      ...officePool(),
      'daemon.yaml': 'address-pools:\n  - base: 10.0.0.0\n',
    }),
  },
  invalid: {
    'a bare address': {
      files: pool('10.0.0.5'),
      at: ['pool.yaml:8'],
      severity: 'error',
      fixed: { 'pool.yaml': poolWith('office', '10.0.0.5/32') },
    },
    'a short end': {
      files: pool('"10.0.0.5-9"'),
      at: ['pool.yaml:8'],
      fixed: { 'pool.yaml': poolWith('office', '"10.0.0.5-10.0.0.9"') },
    },
    'a reversed range': {
      files: pool('10.0.0.9-10.0.0.5'),
      at: ['pool.yaml:8'],
      message: /starts after it ends/,
    },
    'leading zeros': {
      files: pool('10.0.0.05/32'),
      at: ['pool.yaml:8'],
      fixed: { 'pool.yaml': poolWith('office', '10.0.0.5/32') },
    },
    'a prefix on a range': {
      files: pool('10.0.0.5-10.0.0.9/24'),
      at: ['pool.yaml:8'],
      severity: 'error',
    },
    'joined items': {
      files: pool('10.0.0.0/28,10.0.1.0/28'),
      at: ['pool.yaml:8'],
      message: /joins several/,
    },
    "kube-vip's key": {
      files: pool('cidr-global: 10.0.0.0/28'),
      at: ['pool.yaml:8'],
      fixed: { 'pool.yaml': poolWith('office', '10.0.0.0/28') },
    },
    'ends of two families': {
      files: pool('10.0.0.1-fd00::1'),
      at: ['pool.yaml:8'],
      severity: 'warning',
    },
    'a redacted range': {
      files: pool('192.168.x.1-192.168.x.9', '<ip-range>'),
      at: ['pool.yaml:8', 'pool.yaml:9'],
      severity: 'warning',
    },
    'an empty list': { files: spec('IPAddressPool', 'addresses: []'), at: ['it.yaml:4'] },
    'a string': {
      files: spec('IPAddressPool', 'addresses: 10.0.0.0/28'),
      at: ['it.yaml:7'],
      message: /needs a list/,
      also: ['metallb/unadvertised-pool'],
    },
    'a wrong address in a patch': { files: overlay(poolWith('office', '10.0.0.5')), at: ['prod/range.yaml:8'] },
    'a ConfigMap': {
      files: legacy(...legacyPool('10.0.0.5')),
      at: ['config.yaml:11'],
      fixed: legacy(...legacyPool('10.0.0.5/32')),
      also: ['metallb/legacy-format'],
    },
    'a HelmRelease': {
      files: helmRelease('0.12.1', '10.0.0.5'),
      at: ['release.yaml:10'],
      also: ['metallb/legacy-format'],
    },
    'Helm values': {
      files: { 'values.yaml': `metallb:\n  configInline: |\n${indent(legacyPool('10.0.0.5'), 4)}` },
      at: ['values.yaml:6'],
      also: ['metallb/legacy-format'],
    },
    'values inside a HelmChart': {
      files: {
        'chart.yaml': `kind: HelmChart\nspec:\n  valuesContent: |\n    configInline:\n${indent(legacyPool('10.0.0.5'), 6)}`,
      },
      at: ['chart.yaml:8'],
      also: ['metallb/legacy-format'],
    },
    'a file without an extension': {
      files: { 'metallb/config': indent(legacyPool('10.0.0.5'), 0) },
      at: ['metallb/config:4'],
      also: ['metallb/legacy-format'],
    },
    'a rendered template': {
      files: {
        'hosts.ini': '[control]\ncp1 ansible_host=10.0.0.11\n',
        'group_vars/all.yml': 'pool: 10.0.0.200-220\n',
        'site.yml': '- hosts: control\n  tasks:\n    - template: {src: pool.yaml.j2, dest: /tmp/pool.yaml}\n',
        'templates/pool.yaml.j2': poolWith('office', '{{ pool }}'),
      },
      at: ['group_vars/all.yml:1'],
      also: ['metallb/unadvertised-pool'],
    },
  },
});

const [wide, narrow] = [poolWith('wide', '10.0.0.0/24'), poolWith('narrow', '10.0.0.250-10.0.1.9')];
testRule('metallb/overlapping-addresses', {
  valid: {
    neighbours: pool('10.0.0.0/28', '10.0.0.16-10.0.0.20'),
    'other folders': also(['metallb/unadvertised-pool'], { 'a/pool.yaml': wide, 'b/pool.yaml': narrow }),
    'two copies of one pool': also(['metallb/unadvertised-pool'], { 'pool.yaml': wide, 'pool-new.yaml': wide }),
  },
  invalid: {
    'within one pool': {
      files: pool('10.0.0.0/28', '10.0.0.0/28'),
      at: ['pool.yaml:9'],
      severity: 'error',
      message: /repeats/,
    },
    'within one file': {
      files: both(wide, narrow),
      at: ['all.yaml:17'],
      severity: 'error',
      also: ['metallb/unadvertised-pool'],
    },
    'within one folder': {
      files: { 'a.yaml': wide, 'b.yaml': narrow },
      at: ['b.yaml:8'],
      severity: 'warning',
      also: ['metallb/unadvertised-pool'],
    },
    'legacy pools': {
      files: legacy(...legacyPool('10.0.0.0/24', '- {name: b, protocol: layer2, addresses: [10.0.0.5/32]}')),
      at: ['config.yaml:12'],
      severity: 'error',
      also: ['metallb/legacy-format'],
    },
  },
});

testRule('metallb/duplicate-pool', {
  valid: { 'two files': also(['metallb/unadvertised-pool'], { 'a.yaml': wide, 'b.yaml': wide }) },
  invalid: {
    resources: {
      files: both(wide, wide),
      at: ['all.yaml:13'],
      severity: 'warning',
      also: ['metallb/unadvertised-pool'],
    },
    legacy: {
      files: legacy(...legacyPool('10.0.0.0/28', '- {name: office, protocol: layer2, addresses: [10.0.1.0/28]}')),
      at: ['config.yaml:12'],
      severity: 'error',
      also: ['metallb/legacy-format'],
    },
  },
});

testRule('metallb/invalid-field', {
  valid: {
    'no spec': beside('L2Advertisement'),
    'an empty spec': { 'it.yaml': `${resourceWith('L2Advertisement', 'it', [])}spec:\n` },
    'a patch without addresses': overlay(resourceWith('IPAddressPool', 'office', ['autoAssign: false'])),
    'variables for numbers': spec('BGPPeer', 'myASN: ${ASN}', 'peerASN: PEER_ASN', 'peerAddress: 10.0.0.1'),
    'a number as a legacy name': also(
      ['metallb/legacy-format'],
      legacy('address-pools:', '- {name: 1, protocol: layer2, addresses: [10.0.0.0/28]}'),
    ),
  },
  invalid: {
    'no addresses': { files: spec('IPAddressPool', 'autoAssign: true'), at: ['it.yaml:6'], message: /addresses/ },
    'a repeated pool': {
      files: beside('L2Advertisement', 'ipAddressPools:', '- office', '- office'),
      at: ['it.yaml:9'],
    },
    'a repeated selector': {
      files: beside('L2Advertisement', 'nodeSelectors:', '- matchLabels: {a: b}', '- matchLabels: {a: b}'),
      at: ['it.yaml:9'],
    },
    'too long an aggregate': { files: beside('BGPAdvertisement', 'aggregationLength: 33'), at: ['it.yaml:7'] },
    'a zero AS': { files: spec('BGPPeer', 'myASN: 0', 'peerASN: 1', 'peerAddress: 10.0.0.1'), at: ['it.yaml:7'] },
    'no protocol': {
      files: legacy('address-pools:', '- {name: a, addresses: [10.0.0.0/28]}'),
      at: ['config.yaml:9'],
      also: ['metallb/legacy-format'],
    },
    'BGP settings in a layer2 pool': {
      files: legacy(...legacyPool('10.0.0.0/28', '  bgp-advertisements: [{localpref: 1}]')),
      at: ['config.yaml:12'],
      also: ['metallb/legacy-format'],
    },
  },
});

testRule('metallb/unknown-field', {
  valid: {
    'all of a pool': also(
      ['metallb/unadvertised-pool'],
      spec(
        'IPAddressPool',
        'addresses: [10.0.0.0/28]',
        'avoidBuggyIPs: true',
        'serviceAllocation: {priority: 1, namespaces: [a]}',
      ),
    ),
  },
  invalid: {
    'a legacy key': {
      files: spec('IPAddressPool', 'addresses: [10.0.0.0/28]', 'protocol: layer2'),
      at: ['it.yaml:8'],
      severity: 'warning',
      help: /L2Advertisement/,
      also: ['metallb/unadvertised-pool'],
    },
    'a misspelt required key': {
      files: spec('IPAddressPool', 'adresses: [10.0.0.0/28]'),
      at: ['it.yaml:7'],
      severity: 'error',
    },
    'a current key in the legacy form': {
      files: legacy(...legacyPool('10.0.0.0/28', '  autoAssign: false')),
      at: ['config.yaml:12'],
      severity: 'error',
      also: ['metallb/legacy-format'],
    },
    'a misspelt root': { files: legacy('address-pool: []'), at: ['config.yaml:8'], also: ['metallb/legacy-format'] },
  },
});

testRule('metallb/unknown-kind', {
  valid: {
    'an older peer': also(['metallb/invalid-peer'], {
      'it.yaml': resourceWith('BGPPeer', 'it', ['myASN: 1']).replace('v1beta2', 'v1beta1'),
    }),
  },
  invalid: {
    'wrong case': { files: spec('IpAddressPool'), at: ['it.yaml:2'], severity: 'error', fixed: spec('IPAddressPool') },
    'a version of the past': {
      files: { 'it.yaml': wide.replace('v1beta1', 'v1alpha1') },
      at: ['it.yaml:1'],
      severity: 'error',
      also: ['metallb/unadvertised-pool'],
    },
    'a version that may come': {
      files: { 'it.yaml': wide.replace('v1beta1', 'v1') },
      at: ['it.yaml:1'],
      severity: 'warning',
      also: ['metallb/unadvertised-pool'],
    },
  },
});

testRule('metallb/aggregation-length', {
  valid: {
    "a range's largest block": { ...pool('10.0.0.10-10.0.0.40'), ...spec('BGPAdvertisement', 'aggregationLength: 28') },
    'a pool that it does not cover': also(
      ['metallb/unknown-pool'],
      beside('BGPAdvertisement', 'aggregationLength: 24', 'ipAddressPools: [other]'),
    ),
    'the default beside selectors': beside('BGPAdvertisement', 'aggregationLength: 32', 'serviceSelectors: [{}]'),
  },
  invalid: {
    'a range': {
      files: { ...pool('10.0.0.10-10.0.0.40'), ...spec('BGPAdvertisement', 'aggregationLength: 27') },
      at: ['it.yaml:7'],
      message: /\/28/,
    },
    IPv6: {
      files: { ...pool('fd00::/120'), ...spec('BGPAdvertisement', 'aggregationLengthV6: 64') },
      at: ['it.yaml:7'],
    },
    selectors: {
      files: beside('BGPAdvertisement', 'aggregationLength: 30', 'serviceSelectors: [{}]'),
      at: ['it.yaml:7'],
    },
    legacy: {
      files: legacy(
        'address-pools:',
        '- {name: a, protocol: bgp, addresses: [10.0.0.0/28], bgp-advertisements: [{aggregation-length: 24}]}',
      ),
      at: ['config.yaml:9'],
      also: ['metallb/legacy-format'],
    },
  },
});

testRule('metallb/invalid-community', {
  valid: {
    'numbers and a name': {
      ...beside('BGPAdvertisement', 'communities: ["65535:65282", "large:4200000001:1:2", quiet]'),
      'shared/names.yaml': resourceWith('Community', 'names', ['communities: [{name: quiet, value: "1:2"}]']),
    },
  },
  invalid: {
    'three numbers': {
      files: beside('BGPAdvertisement', 'communities: ["1:2:3"]'),
      at: ['it.yaml:7'],
      severity: 'error',
    },
    'an undefined name': {
      files: beside('BGPAdvertisement', 'communities: [no-export]'),
      at: ['it.yaml:7'],
      severity: 'warning',
    },
    'a wrong definition': {
      files: legacy(...legacyPool('10.0.0.0/28'), 'bgp-communities: {a: "70000:1"}'),
      at: ['config.yaml:12'],
      severity: 'error',
      also: ['metallb/legacy-format'],
    },
  },
});

const peer = (...lines: string[]) => spec('BGPPeer', 'myASN: 64512', ...lines);
const [ASN, ADDRESS] = ['peerASN: 64513', 'peerAddress: 10.0.0.1'];
testRule('metallb/invalid-peer', {
  valid: {
    'an unnumbered peer': peer('dynamicASN: external', 'interface: eth0', 'holdTime: 1m30s', 'keepaliveTime: 30s'),
    'no hold time': peer(ASN, ADDRESS, 'holdTime: 0s', 'ebgpMultiHop: true'),
    'an address for Kustomize to replace': peer(ASN, 'peerAddress: _replaced_'),
  },
  invalid: {
    'no AS': { files: peer(ADDRESS), at: ['it.yaml:4'], message: /peerASN/ },
    'two kinds of address': { files: peer(ASN, ADDRESS, 'interface: eth0'), at: ['it.yaml:10'] },
    'a name': { files: peer(ASN, 'peerAddress: router.lan'), at: ['it.yaml:9'], severity: 'error' },
    'multi-hop within one AS': { files: peer('peerASN: 64512', ADDRESS, 'ebgpMultiHop: true'), at: ['it.yaml:10'] },
    'two passwords': {
      files: peer(ASN, ADDRESS, 'password: hunter22', 'passwordSecret: {name: a}'),
      at: ['it.yaml:11'],
    },
    'a slow keepalive': { files: peer(ASN, ADDRESS, 'holdTime: 9s', 'keepaliveTime: 1m'), at: ['it.yaml:11'] },
    'legacy timers': {
      files: legacy(
        ...legacyPool('10.0.0.0/28'),
        'peers:',
        ...['2s', '90'].map((time) => `- {my-asn: 1, peer-asn: 2, peer-address: 10.0.0.1, hold-time: ${time}}`),
      ),
      at: ['config.yaml:13', 'config.yaml:14'],
      also: ['metallb/legacy-format'],
    },
  },
});

const advertising = (...names: string[]) =>
  resourceWith('L2Advertisement', 'it', [`ipAddressPools: [${names.join()}]`]);
testRule('metallb/unknown-pool', {
  valid: {
    'no pool in sight': { 'it.yaml': advertising('office') },
    'a pool in another folder': {
      'main/all.yaml': `${wide}---\n${advertising('wide', 'narrow')}`,
      'shop/pool.yaml': narrow,
    },
    'a pool whose name is filled in': {
      'pool.yaml': poolWith('${POOL}', '10.0.0.0/28'),
      'it.yaml': advertising('office'),
    },
  },
  invalid: {
    'a slip': {
      files: { ...officePool(), 'it.yaml': advertising('ofice') },
      at: ['it.yaml:7'],
      fixed: { 'it.yaml': advertising('office') },
    },
    "a copy of another cluster's": {
      files: {
        'a/all.yaml': `${wide}---\n${advertising('wide')}`,
        'b/pool.yaml': narrow,
        'b/it.yaml': advertising('wide'),
      },
      at: ['b/it.yaml:7'],
    },
  },
});

const labelled = wide.replace('  namespace', '  labels: {zone: a}\n  namespace');
const selecting = (selector: string) =>
  resourceWith('BGPAdvertisement', 'it', [`ipAddressPoolSelectors: [${selector}]`]);
testRule('metallb/unadvertised-pool', {
  valid: {
    'an advertisement of all pools': beside('L2Advertisement'),
    'a shared base': { 'prod/pool.yaml': wide, 'base/it.yaml': resourceWith('L2Advertisement', 'it', []) },
    labels: both(labelled, selecting('{matchLabels: {zone: a}}')),
    expressions: both(labelled, selecting('{matchExpressions: [{key: zone, operator: NotIn, values: [b]}]}')),
    'a name that is filled in': both(wide, advertising('"${POOL}"')),
    'a misspelt name, which is one fault': also(['metallb/unknown-pool'], both(wide, advertising('wyde'))),
  },
  invalid: {
    'no advertisement': { files: officePool(), at: ['pool.yaml:4'], severity: 'notice' },
    'one left out': {
      files: { 'a.yaml': wide, ...officePool(), 'it.yaml': advertising('office') },
      at: ['a.yaml:4'],
      severity: 'warning',
    },
    'other labels': { files: both(labelled, selecting('{matchLabels: {zone: b}}')), at: ['all.yaml:4'] },
  },
});

const stray = { ...officePool(), 'it.yaml': resourceWith('L2Advertisement', 'it', [], 'default') };
testRule('metallb/mixed-namespaces', {
  valid: {
    'any one namespace': { 'all.yaml': `${wide}---\n${advertising('wide')}`.replaceAll('metallb-system', 'network') },
    'a namespace from Kustomize': {
      ...stray,
      'kustomization.yaml': 'namespace: network\nresources: [pool.yaml, it.yaml]\n',
    },
  },
  invalid: { 'a stray advertisement': { files: stray, at: ['it.yaml:5'], fixed: spec('L2Advertisement') } },
});

const sound = legacy(...legacyPool('10.0.0.0/28'));
const installing = (version: string) => ({
  'kustomization.yaml': `resources:\n  - github.com/metallb/metallb/config/native?ref=v${version}\n  - config.yaml\n`,
});
testRule('metallb/legacy-format', {
  valid: { 'current resources': beside('L2Advertisement') },
  invalid: {
    'an unknown release': { files: sound, at: ['config.yaml:8'], severity: 'notice' },
    'a later release': {
      files: { ...sound, ...installing('0.14.8') },
      at: ['config.yaml:8'],
      severity: 'error',
      message: /v0\.14\.8/,
    },
    'an earlier release': { files: { ...sound, ...installing('0.9.6') }, at: ['config.yaml:8'], severity: 'notice' },
    'a leftover': {
      files: { ...sound, ...installing('0.14.8'), ...officePool() },
      at: ['config.yaml:8'],
      severity: 'warning',
      also: ['kustomize/unlisted', 'metallb/unadvertised-pool'],
    },
    'a later chart': { files: helmRelease('0.13.7'), at: ['release.yaml:7'], severity: 'error' },
    "Bitnami's chart": { files: helmRelease('4.1.0'), at: ['release.yaml:7'], severity: 'warning' },
    AddressPool: {
      files: spec('AddressPool', 'protocol: layer2', 'addresses: [10.0.0.0/28]'),
      at: ['it.yaml:2'],
      severity: 'warning',
    },
  },
});

const service = (lines: string, annotation = 'a: b') => ({
  'apps/wiki.yaml': `apiVersion: v1\nkind: Service\nmetadata:\n  name: wiki\n  annotations: {${annotation}}\nspec:\n  type: LoadBalancer\n  ${lines}\n`,
});
testRule('metallb/address-outside-pools', {
  valid: {
    'an address of a pool': {
      ...officePool(),
      ...advertised,
      ...service('loadBalancerIP: 192.168.10.225'),
    },
    'a pool that is filled in': {
      ...pool('10.0.0.0/28', '${MORE}'),
      ...service('loadBalancerIP: 10.0.1.1'),
    },
    'another load balancer': {
      ...officePool(),
      ...advertised,
      ...service('loadBalancerIP: 10.0.1.1\n  loadBalancerClass: kube-vip.io/kube-vip-class'),
    },
    "a cloud's address": {
      ...officePool(),
      ...advertised,
      ...service('loadBalancerIP: 34.1.2.3'),
    },
    'several clusters': also(['metallb/unadvertised-pool'], {
      'a/pool.yaml': wide,
      'b/pool.yaml': narrow,
      ...service('loadBalancerIP: 10.9.0.1'),
    }),
  },
  invalid: {
    'the field': {
      files: { ...officePool(), ...advertised, ...service('loadBalancerIP: 192.168.10.240') },
      at: ['apps/wiki.yaml:8'],
    },
    'the annotation': {
      files: {
        ...officePool(),
        ...advertised,
        ...service('ports: []', 'metallb.io/loadBalancerIPs: "192.168.10.225, fd00::1"'),
      },
      at: ['apps/wiki.yaml:5'],
      message: /fd00::1/,
    },
  },
});

test.each<[string, Record<string, string>, string[]]>([
  [
    'a broken advertisement leaves its pool alone',
    { ...officePool(), ...advertised, 'it.yaml': `${advertising('office')}  a: b: c\n` },
    ['error syntax/yaml it.yaml:8'],
  ],
  [
    'broken text in a ConfigMap is reported where it stands',
    legacy(...legacyPool('10.0.0.0/28', '  a: b: c')),
    ['error syntax/yaml config.yaml:12'],
  ],
  [
    'a definition of the kind is no resource',
    {
      'crd.yaml':
        'apiVersion: apiextensions.k8s.io/v1\nkind: CustomResourceDefinition\nspec:\n  group: metallb.io/v1\n  names:\n    kind: IPAddressPool\n',
    },
    [],
  ],
])('%s', async (_, files, expected) => {
  expect(places(await checkFiles(files))).toEqual(expected);
});

const asking = (name: string, group = 'metallb.io') => ({
  'apps/wiki.yaml': `apiVersion: v1\nkind: Service\nmetadata:\n  name: wiki\n  annotations:\n    ${group}/address-pool: ${name}\nspec:\n  type: LoadBalancer\n`,
});
testRule('metallb/service-pool', {
  valid: {
    'a pool that exists': { ...officePool(), ...advertised, ...asking('office') },
    'a legacy pool': also(['metallb/legacy-format'], { ...legacy(...legacyPool('10.0.0.0/28')), ...asking('office') }),
    'a variable': { ...officePool(), ...advertised, ...asking('${POOL}') },
    'a pool whose name is filled in later': also(['metallb/unadvertised-pool'], {
      'pool.yaml': poolWith('${POOL}', '10.0.0.0/28'),
      ...asking('office'),
    }),
  },
  invalid: {
    'a slip': {
      files: { ...officePool(), ...advertised, ...asking('ofice') },
      at: ['apps/wiki.yaml:6'],
      fixed: asking('office'),
    },
    'the older annotation': {
      files: { ...officePool(), ...advertised, ...asking('default', 'metallb.universe.tf') },
      at: ['apps/wiki.yaml:6'],
    },
  },
});

test("takes Bitnami's early charts for releases that read the legacy form", async () => {
  expect(places(await checkFiles(helmRelease('2.5.4')))).toEqual(['notice metallb/legacy-format release.yaml:7']);
});

test.each([
  ['RKE', rkeWith('authentication: { sans: [192.168.10.230] }')],
  ['kubeadm', kubeadmWith('apiServer: { certSANs: [192.168.10.230] }')],
  ['k0s', settingsWith('api: { sans: [192.168.10.230] }')],
])("compares a pool with the names in %s's certificate", async (_, files) => {
  const report = await checkFiles({ ...files, ...beside('L2Advertisement') });
  expect(places(report)).toEqual(['warning cluster/pool-contains-api pool.yaml:8']);
});

test('a required field under another name is one finding', async () => {
  const report = await checkFiles(spec('IPAddressPool', 'address: [10.0.0.0/28]'));
  expect(places(report)).toEqual(['error metallb/invalid-field it.yaml:7']);
});

const sharing = (name: string, key?: string) =>
  `apiVersion: v1\nkind: Service\nmetadata:\n  name: ${name}\n  annotations: {${key ? `metallb.io/allow-shared-ip: ${key}` : ''}}\nspec:\n  type: LoadBalancer\n  loadBalancerIP: 192.168.10.230\n`;

testRule('metallb/shared-address', {
  valid: {
    'one sharing key': {
      ...officePool(),
      ...advertised,
      ...both(sharing('tcp', 'dns'), sharing('udp', 'dns')),
    },
    'Services in different folders': {
      ...officePool(),
      ...advertised,
      'a/it.yaml': sharing('a'),
      'b/it.yaml': sharing('b'),
    },
  },
  invalid: {
    'no key': {
      files: { ...officePool(), ...advertised, ...both(sharing('a'), sharing('b')) },
      at: ['all.yaml:17'],
    },
    'two keys': {
      files: { ...officePool(), ...advertised, ...both(sharing('a', 'x'), sharing('b', 'z')) },
      at: ['all.yaml:17'],
    },
  },
});

const kustomized = (resources: string) => ({
  ...pool('10.0.0.0/28'),
  ...spec('L2Advertisement', 'ipAddressPools: [office]'),
  'kustomization.yaml': `# l2.yaml config.yaml\nresources: ${resources}\n`,
});

testRule('metallb/unadvertised-pool', {
  valid: { 'both in the kustomization': kustomized('[pool.yaml, it.yaml]'), 'neither in it': kustomized('[]') },
  invalid: {
    'an advertisement that Kustomize leaves out': {
      files: kustomized('[pool.yaml] # it.yaml'),
      at: ['pool.yaml:4'],
      message: 'does not list it.yaml',
    },
  },
});

test.each([
  ['pool.yaml', []],
  ['pool.yaml, config.yaml', ['notice metallb/legacy-format config.yaml:8']],
])('a legacy ConfigMap beside a kustomization of %s', async (resources, expected) => {
  const files = { ...kustomized(`[it.yaml, ${resources}]`), ...legacy(...legacyPool('10.0.1.0/28')) };
  expect(places(await checkFiles(files))).toEqual(expected);
});

const PEER = ['myASN: 64512', 'peerASN: 64513', 'peerAddress: 10.0.0.1'];
const withBfd = (values: string, profile = 'quick') => ({
  'kustomization.yaml': 'resources: [peer.yaml, bfd.yaml, release.yaml, "https://example.com/sources.yaml"]\n',
  'peer.yaml': resourceWith('BGPPeer', 'router', [...PEER, `bfdProfile: ${profile}`]),
  'bfd.yaml': resourceWith('BFDProfile', 'quick', ['receiveInterval: 300']),
  'release.yaml': `apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: metallb}
spec:
  interval: 1h
  chart:
    spec: {chart: metallb, version: 0.14.8, sourceRef: {kind: HelmRepository, name: metallb}}
  values: {${values}}
`,
});

testRule('metallb/bfd-profile', {
  valid: {
    "the chart's default": withBfd(''),
    'FRR-K8s in its place': withBfd('speaker: {frr: {enabled: false}}, frrk8s: {enabled: true}'),
    'a profile that may be elsewhere': withBfd('', 'shared'),
  },
  invalid: {
    'FRR turned off': {
      files: withBfd('speaker: {frr: {enabled: false}}'),
      at: ['peer.yaml:10'],
      message: 'without FRR',
    },
    'a typo': { files: withBfd('', 'quikc'), at: ['peer.yaml:10'], message: 'did you mean "quick"' },
  },
});

const NAMESAKES = {
  'lb/a.yaml': poolWith('office', '10.0.0.0/28'),
  'lb/b.yaml': poolWith('office', '10.0.1.0/28'),
  'lb/l2.yaml': resourceWith('L2Advertisement', 'all', []),
};

testRule('metallb/duplicate-name', {
  valid: { 'files that may be alternatives': NAMESAKES },
  invalid: {
    'a Fleet bundle': {
      files: { ...NAMESAKES, 'fleet.yaml': 'defaultNamespace: metallb-system\n' },
      at: ['lb/b.yaml:4'],
    },
  },
});

test('a pool is judged as the overlay that patches it builds it', async () => {
  const patch = '- {op: add, path: /spec/addresses/-, value: 10.0.0.5}';
  const files = {
    ...overlay(patch),
    'prod/kustomization.yaml': 'resources: [../base]\npatches: [{path: range.yaml, target: {name: office}}]\n',
    'test/kustomization.yaml': 'resources: [../base]\n',
  };
  expect(places(await checkFiles(files))).toEqual(['error metallb/invalid-address prod/range.yaml:1']);
});
