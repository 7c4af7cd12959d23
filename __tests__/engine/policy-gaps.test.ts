import { expect, test } from '@jest/globals';
import type { PolicyConfig } from '../../src/engine/config/config.js';
import { kubespray, rke } from '../support/clusters.js';
import { checkFiles, places, type Files } from '../support/rule-tester.js';

const HOSTS = { 'hosts.ini': '[web]\nweb1 ansible_host=10.0.0.1\nweb2 ansible_host=10.0.0.2\n' };
const VAULT = { 'group_vars/all/vault.yml': '$ANSIBLE_VAULT;1.1;AES256\n3132\n' };
const CLUSTER = { 'cluster.yml': rke(['10.0.0.1']) };
const LOOKUP = `"{{ lookup('env', 'Z') }}"`;
const zone = { hosts: 'all', schema: { properties: { zone: { enum: ['a'] } } } };

function apply(policy: Omit<PolicyConfig, 'id'>, files: Files) {
  return checkFiles({ ...files, '.cluster-preflight.yml': JSON.stringify({ policies: [{ id: 'mine', ...policy }] }) });
}

test.each<[string, Omit<PolicyConfig, 'id'>, Files, RegExp]>([
  [
    'an encrypted file',
    { hosts: 'all', schema: { required: ['owner'] } },
    { ...HOSTS, ...VAULT },
    /2 hosts: "group_vars.all.vault.yml" is encrypted/,
  ],
  ['a lookup', zone, { ...HOSTS, 'host_vars/web1.yml': `zone: ${LOOKUP}\n` }, /1 host: "zone" is a template/],
  [
    'an unknown condition',
    { hosts: 'all', schema: { if: zone.schema, then: { required: ['ansible_host'] } } },
    { ...HOSTS, 'group_vars/all.yml': `zone: ${LOOKUP}\n` },
    /2 hosts: "zone"/,
  ],
  ['unknown hosts', zone, { 'group_vars/all.yml': 'zone: b\n' }, /every host: the hosts of/],
  [
    'a value that a cluster does not show',
    { clusters: '*', schema: { properties: { version: { const: '1' } } } },
    CLUSTER,
    /1 cluster: "version" is not shown/,
  ],
  ['a placeholder in a file', { files: 'a.yml', schema: zone.schema }, { 'a.yml': 'zone: ${Z}\n' }, /1 document/],
])('%s gets one warning', async (_, policy, files, message) => {
  const findings = (await apply(policy, files)).findings.filter(({ rule }) => rule === 'policy/mine');
  expect(findings.map(({ severity }) => severity)).toEqual(['warning']);
  expect(findings[0]?.message).toMatch(message);
});

test.each<[string, object, Files]>([
  ['that it does not read', zone.schema, { ...VAULT, 'group_vars/web.yml': `zone: a\nother: ${LOOKUP}\n` }],
  ['that need only be set', { required: ['zone'] }, { 'group_vars/web.yml': `zone: ${LOOKUP}\n` }],
])('a policy is silent about unknown values %s', async (_, schema, files) => {
  expect((await apply({ hosts: 'all', schema }, { ...HOSTS, ...files })).findings).toEqual([]);
});

test.each(['{{ long }}', '{{ long | upper }}', '{{ hostvars.web2.long }}x'])(
  'a limit behind %s fails it',
  async (text) => {
    const long = '{% for a in range(1000) %}{% for b in range(1000) %}a{% endfor %}{% endfor %}';
    const report = await apply(zone, { ...HOSTS, 'group_vars/all.yml': `zone: "${text}"\nlong: "${long}"\n` });
    expect(places(report)).toEqual([
      'error policy/mine group_vars/all.yml:1',
      'warning template/limit group_vars/all.yml:2',
    ]);
    expect(report.findings[0]?.message).toMatch(/2 hosts: "zone" ran into the limit of 200,000 template steps/);
  },
);

test('a limit behind a setting fails a cluster policy', async () => {
  const long = '{% for a in range(1000) %}{% for b in range(1000) %}a{% endfor %}{% endfor %}';
  const files = kubespray();
  const hosts = Object.keys(files).find((path) => /hosts|inventory\./.test(path))!;
  const report = await apply(
    { clusters: '*', schema: { properties: { network: { properties: { plugin: { const: 'calico' } } } } } },
    { ...files, [hosts.replace(/[^/]+$/, 'group_vars/kube_control_plane.yml')]: `kube_network_plugin: "${long}"\n` },
  );
  expect(report.findings.filter(({ rule }) => rule === 'policy/mine')).toMatchObject([
    { severity: 'error', message: expect.stringContaining('limit of 200,000') },
  ]);
});

test('the last of 1,500 hosts is judged behind a loop over all of them', async () => {
  const report = await apply(
    { hosts: 'all', schema: { properties: { ...zone.schema.properties, no_proxy: { type: 'string' } } } },
    {
      'hosts.ini': `[web]\n${Array.from({ length: 1500 }, (_, n) => `n${n} ip=10.60.${n >> 8}.${n % 256}\n`).join('')}`,
      'group_vars/all.yml': `no_proxy: "{% for h in groups['all'] %}{{ hostvars[h].ip }},{% endfor %}{{ ip }}"\nzone: "{{ z }}"\nz: a\n`,
      'host_vars/n1499.yml': 'z: bad\n',
    },
  );
  expect(places(report)).toEqual(['error policy/mine host_vars/n1499.yml:1']);
});

test.each<[object, RegExp]>([
  [{ properties: { kubernetes_version: {} } }, /no field "kubernetes_version". Did you mean "kubernetesVersion"/],
  [{ not: { required: ['evidence'] } }, /no field "evidence"/],
  [
    { properties: { network: { $ref: '#/definitions/a' } }, definitions: { a: { required: ['cni'] } } },
    /"network.cni"/,
  ],
  [{ properties: { network: { properties: { pools: { items: { required: ['range'] } } } } } }, /"network.pools.range"/],
  [{ if: { properties: { nodes: { properties: { workers: {} } } } }, then: {} }, /Did you mean "worker"/],
])('a cluster policy %j is a mistake', async (schema, message) => {
  await expect(apply({ clusters: '*', schema }, CLUSTER)).rejects.toThrow(message);
});
