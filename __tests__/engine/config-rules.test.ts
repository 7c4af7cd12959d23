import { expect, test } from '@jest/globals';
import { kubespray, rke } from '../support/clusters.js';
import { also, checkFiles, places, testRule } from '../support/rule-tester.js';

const CONFIG = '.cluster-preflight.yml';
const declared = (installer: string, source = 'inventory: inventory/prod') => ({
  [CONFIG]: `clusters:\n  prod:\n    ${source}\n    installer: ${installer}\n`,
});

testRule('config/installer-mismatch', {
  valid: {
    'the right installer': also(['ansible/ignored-ini-file'], { ...kubespray(), ...declared('kubespray@2.30.0') }),
  },
  invalid: {
    "another installer's inventory": {
      files: { ...kubespray(), ...declared('rke@1.5.0') },
      at: [`${CONFIG}:4`],
      also: ['ansible/ignored-ini-file'],
    },
    "another installer's file": {
      files: { 'cluster.yml': rke(['10.0.0.1']), ...declared('k0s', 'files: [cluster.yml]') },
      at: [`${CONFIG}:4`],
    },
  },
});

const policy = (selection: string, schema = '{}') =>
  `policies:\n  - id: mine\n    ${selection}\n    schema: ${schema}\n`;

testRule('config/unused-policy', {
  valid: {
    'one that selects hosts': { ...kubespray(), [CONFIG]: policy('hosts: kube_node') },
    'a shared one': { ...kubespray(), [CONFIG]: 'extends: ./org.yml\n', 'org.yml': policy('hosts: web') },
  },
  invalid: Object.fromEntries(
    ['hosts: kube_nodes', 'clusters: zz*', 'files: [nope.yml]'].map((selection) => [
      selection,
      { files: { ...kubespray(), [CONFIG]: policy(selection) }, at: [`${CONFIG}:3`], severity: 'notice' },
    ]),
  ),
});

test.each([
  { 'inventory/prod/hosts.ini': '[etcd\ncp1\n', ...declared('kubespray') },
  { 'cluster.yml': `${rke(['10.0.0.1'])}\tx: [`, ...declared('rke', 'files: [cluster.yml]') },
  { 'inventory/hosts.ini': '[web]\nweb1 ansible_host=10.0.0.1\n[db\n', [CONFIG]: policy('hosts: db') },
])('the configuration is not blamed for what a syntax error hides (%#)', async (files) => {
  expect(places(await checkFiles(files))).toEqual([expect.stringMatching(/^error syntax/)]);
});

test.each([
  ['ignores:\n  - { rule: cluster/etcd-quorum, reason: lab, expires: 2031-02-30 }\n', /:2:\d+: There is no such date/],
  ['rules: { metallb: off }\n', /Did you mean "metallb\/\*"/],
  [policy('hosts: all', '\n      properties:\n        zone: { type: strng }'), /:6:\d+: .*"type" must be .*values\.$/],
  ['rules:\n\tx: off\n', /^(?!.*installer).*tab/],
])('%j is a mistake', async (config, message) => {
  await expect(checkFiles({ ...kubespray(), [CONFIG]: config })).rejects.toThrow(message);
});
