import { readFileSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { Ajv } from 'ajv';
import { parse } from 'yaml';
import { metallbPool, oneNode, rkeFile, withPods } from '../../src/cluster/rules/example.js';
import { parseCidr } from '../../src/core/addresses.js';
import { assembleClusters } from '../../src/cluster/assemble.js';
import { certificateNames } from '../../src/cluster/pools.js';
import poolContainsApi from '../../src/cluster/rules/pool-contains-api.js';
import { written } from '../../src/core/fact.js';
import { SourceFile } from '../../src/core/source-file.js';
import { kubevipWith as config } from '../../src/addons/kube-vip/examples.js';
import { attach } from '../../src/cluster/attachment.js';
import { configMapWith } from '../../src/kubernetes/index.js';
import { also, checkFiles, places, testRule } from '../support/rule-tester.js';

const RANGE = '10.0.0.200-10.0.0.220';
const GLOBAL = `range-global: ${RANGE}`;
const [FIRST, SECOND] = ['kubevip.yaml:7', 'kubevip.yaml:8'];
const mends = (wrong: string, right: string) => ({ files: config(wrong), at: [FIRST], fixed: config(right) });

testRule('kube-vip/invalid-address', {
  valid: {
    'every form': config(
      'cidr-a: 0.0.0.0/32',
      'cidr-b: 10.0.1.0/31,fd00::/120',
      'range-c: 10.0.2.1-10.0.2.1',
      `range-d: ${RANGE},${RANGE}`,
    ),
    'what another tool fills in': config('range-global: ${LB_RANGE}', 'cidr-a: __CIDR__'),
    'a patch that removes a pool': {
      ...config('cidr-global: null'),
      'kustomization.yaml': 'resources: [https://example.com/base.yaml]\npatches: [{path: kubevip.yaml}]\n',
    },
    'the same keys in another ConfigMap': { 'a.yaml': configMapWith('ranges', ['range-global: 1-9']) },
  },
  invalid: {
    'a space after a comma': mends('cidr-global: 10.0.0.0/28, 10.0.1.0/28', 'cidr-global: 10.0.0.0/28,10.0.1.0/28'),
    'spaces around the dash': mends('range-global: 10.0.0.200 - 10.0.0.220', GLOBAL),
    'a final comma': mends(`${GLOBAL},`, GLOBAL),
    'a short end': mends('range-global: 10.0.0.200-220', GLOBAL),
    'a bare address as a CIDR': mends('cidr-global: 10.0.0.5', 'cidr-global: 10.0.0.5/32'),
    'a bare address as a range': mends('range-global: 10.0.0.5', 'range-global: 10.0.0.5-10.0.0.5'),
    'a reversed range': mends('range-global: 10.0.0.220-10.0.0.200', GLOBAL),
    'two families': { files: config('range-global: 10.0.0.1-fd00::1'), at: [FIRST], severity: 'error' },
    'both kinds': { files: config(`${GLOBAL},10.0.1.0/28`), at: [FIRST], message: /mixes/ },
    'no value': { files: config('range-global:'), at: [FIRST], severity: 'error' },
    'a final line break': { files: config('range-global: |', `  ${RANGE}`), at: [FIRST], message: /line break/ },
  },
});

const playbook = (item: string) => ({
  'hosts.ini': '[control]\ncp1 ansible_host=10.0.0.11\n',
  'group_vars/all.yml': `pools:\n  - ${item}\n`,
  'site.yml': '- hosts: control\n  tasks:\n    - template: {src: vip.yaml.j2, dest: /tmp/vip.yaml}\n',
  'templates/vip.yaml.j2': `${config()['kubevip.yaml']}{% for pool in pools %}\n  {{ pool }}\n{% endfor %}\n`,
});
testRule('kube-vip/missing-key', {
  valid: { 'a rendered entry': playbook(`"${GLOBAL}"`) },
  invalid: {
    'a bare CIDR': mends('10.0.0.0/28', 'cidr-global: 10.0.0.0/28'),
    'a rendered range': {
      files: playbook(RANGE),
      at: ['group_vars/all.yml:2'],
      fixed: { 'group_vars/all.yml': `pools:\n  - "${GLOBAL}"\n` },
    },
  },
});

testRule('kube-vip/unknown-key', {
  valid: {
    'every key': config(
      GLOBAL,
      'cidr-any-namespace: 10.0.1.0/28',
      'interface-global: eth1',
      'allow-share-shop: "true"',
      'search-order: asc',
    ),
  },
  invalid: Object.fromEntries(
    ['range_global', 'global-range', 'range', 'range-Global', 'range-gloabl', 'rnage-global'].map((key) => [
      key,
      mends(`${key}: ${RANGE}`, GLOBAL),
    ]),
  ),
});

testRule('kube-vip/no-addresses', {
  valid: {
    'a range that ends in .255': config('range-global: 10.0.0.254-10.0.0.255'),
    DHCP: config('cidr-global: 0.0.0.0/32'),
    'a misspelt key': also(['kube-vip/unknown-key'], config(`range: ${RANGE}`)),
  },
  invalid: {
    'no data': { files: config(), at: ['kubevip.yaml:6'] },
    'only skipped addresses': { files: config('range-global: 10.0.0.255-10.0.1.0'), at: [FIRST] },
  },
});

testRule('kube-vip/unused-range', {
  valid: { 'a CIDR for one namespace': config(GLOBAL, 'cidr-shop: 10.0.1.0/28') },
  invalid: {
    'a global CIDR': { files: config(`range-shop: ${RANGE}`, 'cidr-global: 10.0.1.0/28'), at: [FIRST] },
    'one namespace': { files: config('cidr-shop: 10.0.1.0/28', `range-shop: ${RANGE}`), at: [SECOND] },
  },
});

testRule('kube-vip/overlapping-pools', {
  valid: { 'within one value': config(`${GLOBAL},10.0.0.210-10.0.0.230`) },
  invalid: { 'two keys': { files: config(GLOBAL, 'cidr-shop: 10.0.0.208/28'), at: [SECOND] } },
});

testRule('kube-vip/ignored-option', {
  valid: {
    'the defaults, spelt out': config(
      GLOBAL,
      'search-order: asc',
      'skip-end-ips-in-cidr: "false"',
      'allow-share-global: "1"',
    ),
  },
  invalid: {
    'an order': also(['kube-vip/no-addresses'], mends('search-order: DESC', 'search-order: desc')),
    booleans: {
      files: config('skip-end-ips-in-cidr: "True"', 'allow-share-global: "yes"'),
      at: [FIRST, SECOND],
      severity: 'warning',
      also: ['kube-vip/no-addresses'],
    },
  },
});

testRule('kube-vip/misleading-pool', {
  valid: { 'plain pools': config(GLOBAL, 'cidr-shop: 10.0.1.0/28') },
  invalid: {
    'a CIDR under a range key': { files: config('range-global: 10.0.1.0/28'), at: [FIRST], severity: 'notice' },
    'host bits': {
      files: config('cidr-global: 10.0.0.220/29'),
      at: [FIRST],
      message: /10\.0\.0\.216 to 10\.0\.0\.223/,
    },
  },
});

testRule('kube-vip/configmap-location', {
  valid: { 'no namespace': { 'a.yaml': configMapWith('kubevip', [GLOBAL]) } },
  invalid: {
    'another name': {
      files: { 'a.yaml': configMapWith('kube-vip', [GLOBAL], 'kube-system') },
      at: ['a.yaml:4'],
      severity: 'notice',
    },
  },
});

const staticPod = (address: string, controlPlane = 'true', path = 'vip/pod.yaml') => ({
  [path]: `apiVersion: v1\nkind: Pod\nspec:\n  containers:\n    - image: ghcr.io/kube-vip/kube-vip:v0.8.0\n      env:\n        - {name: vip_arp, value: "true"}\n        - {name: cp_enable, value: "${controlPlane}"}\n        - {name: address, value: "${address}"}\n`,
});
const POOL = 'pool.yaml:7';

testRule('cluster/pool-contains-node', {
  valid: {
    'a pool beside the nodes': { ...oneNode(''), ...metallbPool('10.0.0.12-10.0.0.20') },
    'two inventories': {
      'a/hosts.ini': '[a]\n10.0.0.11\n',
      'b/hosts.ini': '[b]\n10.0.0.11\n',
      ...metallbPool('10.0.0.0/24'),
    },
  },
  invalid: {
    'several nodes, once': {
      files: { ...rkeFile([['10.0.0.11'], ['10.0.0.12', 'worker']]), ...metallbPool('10.0.0.0/24') },
      at: [POOL],
      severity: 'warning',
      message: /10\.0\.0\.11 and node 10\.0\.0\.12/,
    },
    'a plain inventory': {
      files: { 'hosts.ini': '[db]\ndb1 ansible_host=10.0.0.210\n', ...config(GLOBAL) },
      at: [FIRST],
      message: /"db1"/,
    },
    'a pool of one address': {
      files: { ...oneNode(''), ...metallbPool('10.0.0.11/32') },
      at: [POOL],
      severity: 'notice',
    },
  },
});

testRule('cluster/pool-contains-api', {
  valid: {
    'a VIP outside': { ...staticPod('10.0.0.199'), ...config(GLOBAL) },
    'kube-vip for Services only': { ...staticPod('10.0.0.200', 'false'), ...config(GLOBAL) },
    'manifests of two clusters': {
      ...staticPod('10.0.0.200'),
      ...staticPod('10.0.1.200', 'true', 'b/pod.yaml'),
      ...config(GLOBAL),
    },
  },
  invalid: {
    'with an installer': { files: { ...oneNode(''), ...staticPod('10.0.0.200'), ...metallbPool(RANGE) }, at: [POOL] },
    'manifests alone': { files: { ...staticPod('10.0.0.220'), ...config(GLOBAL) }, at: [FIRST], severity: 'warning' },
  },
});

testRule('cluster/pool-overlap', {
  valid: { 'separate pools': { ...oneNode(''), ...config(GLOBAL), ...metallbPool('10.0.0.224/28') } },
  invalid: {
    'the pod range': { files: { ...withPods('10.44.0.0/16'), ...metallbPool('10.44.9.0/28') }, at: [POOL] },
    'the default service range': {
      files: { ...oneNode(''), ...config('cidr-global: 10.43.9.0/28') },
      at: [FIRST],
      message: /default/,
    },
    'two load balancers': { files: { ...config(GLOBAL), ...metallbPool('10.0.0.208/28') }, at: [FIRST] },
  },
});

test.each([
  ['10.0.0.300', ['error cluster/invalid-address vip/pod.yaml:9']],
  ['api.example.com', []],
  ['${VIP}', []],
])('the VIP %s', async (address, expected) => {
  const report = await checkFiles(staticPod(address));
  expect(places(report)).toEqual(expected);
  expect(report.files.checked).toEqual([{ file: 'vip/pod.yaml', kind: 'kube-vip' }]);
});

test.each([
  GLOBAL,
  `${GLOBAL}, ${RANGE}`,
  `range_global: ${RANGE}`,
  'cidr-a: 10.0.0.0/28,fd00::/120',
  'cidr-a: 10.0.0.1',
])("the editors' schema agrees with the rules on %s", async (line) => {
  const accepts = new Ajv({ strict: false }).compile(
    JSON.parse(readFileSync('schemas/kube-vip-configmap.schema.json', 'utf8')),
  );
  const files = config(line);
  expect(accepts(parse(files['kubevip.yaml']!))).toBe((await checkFiles(files)).findings.length === 0);
});

test("an address among the certificate's names is the API's too", () => {
  const at = new SourceFile('cluster.yaml', '').span(0, 0);
  const names = ['api.example.com', '10.0.0.201'].map((name) => attach(certificateNames, written('sans', name, at)));
  const pool = {
    name: 'office',
    at,
    provider: 'MetalLB',
    ranges: [written('addresses', parseCidr('10.0.0.192/28')!, at)],
  };
  const { clusters } = assembleClusters(
    [{ installer: 'k0s', path: '', at, pools: [pool], attachments: names }],
    () => undefined,
  );
  const messages: string[] = [];
  poolContainsApi.check(clusters[0]!, ({ message }) => messages.push(message));
  expect(messages).toEqual([expect.stringContaining('10.0.0.201 (sans)')]);
});

test('finds a workload that sets no vip_ variable', async () => {
  const pod = staticPod('10.0.0.200')['vip/pod.yaml'].replace(/.*vip_arp.*\n/, '');
  const report = await checkFiles({ 'vip/pod.yaml': pod, ...metallbPool('10.0.0.200-10.0.0.220') });
  expect(places(report)).toContain(`warning cluster/pool-contains-api ${POOL}`);
});
