import { expect, test } from '@jest/globals';
import { rke } from '../support/clusters.js';
import { checkFiles, places } from '../support/rule-tester.js';

const pool = (range) =>
  `apiVersion: metallb.io/v1beta1\nkind: IPAddressPool\nmetadata: { name: lan, namespace: metallb-system }\nspec:\n  addresses: [${range}]\n`;
const including = (...paths) => `resources: [${paths.join(', ')}]\n`;
const FILES = {
  'clusters/prod/cluster.yml': rke(['10.0.0.11']),
  'clusters/staging/cluster.yml': rke(['10.0.1.11']),
  'base/kustomization.yaml': including('pool.yaml'),
  'base/pool.yaml': pool('10.0.0.10-10.0.0.20'),
};
const BOTH = {
  'clusters/prod/kustomization.yaml': including('../../base'),
  'clusters/staging/kustomization.yaml': including('../../base'),
};
const declaring = (name) => `  ${name}:\n    files: [clusters/${name}/cluster.yml, base/pool.yaml]\n`;
const findings = async (files) =>
  places(await checkFiles({ ...FILES, ...files })).filter((place) => /^(error|warning) cluster\//.test(place));

test.each([
  ['a kustomization includes its folder', { 'clusters/prod/kustomization.yaml': including('../../base') }],
  ['both clusters include it', BOTH],
  [
    'an overlay named after the cluster includes it',
    { 'overlays/prod/kustomization.yaml': including('../../base/pool.yaml') },
  ],
  ['kustomizations include one another', { ...BOTH, 'base/kustomization.yaml': including('pool.yaml', '.') }],
  [
    'a play that a command runs on the cluster applies it',
    {
      'clusters/prod/cluster.yml': '',
      'inventory/prod/hosts.ini': '[nodes]\nn1 ansible_host=10.0.0.11\n',
      'clusters/staging/cluster.yml': rke(['10.0.1.11']),
      'site.yml': '- hosts: nodes\n  tasks:\n    - k8s: { src: base/pool.yaml }\n',
      Makefile: 'up:\n\tansible-playbook -i inventory/prod/hosts.ini site.yml\n',
    },
  ],
  ['a script applies it', { 'clusters/prod/up.sh': 'kubectl apply -k ../../base\n' }],
  [
    'two declared clusters name it',
    { '.cluster-preflight.yml': `clusters:\n${declaring('staging')}${declaring('prod')}` },
  ],
])('a shared pool clashes with a node where %s', async (_, files) => {
  expect(await findings(files)).toEqual(['warning cluster/pool-contains-node base/pool.yaml:5']);
});

test.each([
  ['nothing includes it', {}],
  ['only the other cluster includes it', { 'clusters/staging/kustomization.yaml': including('../../base') }],
  [
    'the command picks a cluster',
    { 'clusters/prod/up.sh': 'kubectl --context staging apply -f ../../base/pool.yaml\n' },
  ],
])('it does not where %s', async (_, files) => {
  expect(await findings(files)).toEqual([]);
});

test("a file in a cluster's folder stays its own when another cluster includes it", async () => {
  const files = {
    'clusters/prod/pool.yaml': FILES['base/pool.yaml'],
    'clusters/staging/kustomization.yaml': including('../prod/pool.yaml'),
  };
  expect(await findings(files)).toEqual([expect.stringContaining('clusters/prod/pool.yaml:5')]);
});

test('one fault in a shared file is one finding', async () => {
  expect(await findings({ ...BOTH, 'base/pool.yaml': pool('10.42.0.10-10.42.0.20') })).toEqual([
    expect.stringContaining('base/pool.yaml:5'),
  ]);
});
