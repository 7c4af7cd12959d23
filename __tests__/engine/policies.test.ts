import { describe, expect, test } from '@jest/globals';
import type { PolicyConfig } from '../../src/engine/config/config.js';
import { kubespray, rke } from '../support/clusters.js';
import { checkFiles, places, type Files } from '../support/rule-tester.js';

const HOSTS = {
  'hosts.ini':
    '[web]\nweb1 ansible_host=10.0.0.1 zone=a\nweb2 ansible_host=10.0.0.2\nweb3 ansible_host=10.0.0.3\n[db]\ndb1 ansible_host=10.0.0.4\n',
};

function apply(policy: Omit<PolicyConfig, 'id'>, files: Files) {
  return checkFiles({ ...files, '.cluster-preflight.yml': JSON.stringify({ policies: [{ id: 'mine', ...policy }] }) });
}

describe('on hosts', () => {
  const zone = { hosts: 'web', schema: { required: ['zone'], properties: { zone: { enum: ['a', 'b'] } } } };

  test('a missing variable is reported on each selected host', async () => {
    const report = await apply({ ...zone, message: 'Every worker needs a zone.' }, HOSTS);
    expect(places(report)).toEqual(['error policy/mine hosts.ini:3', 'error policy/mine hosts.ini:4']);
    expect(report.findings[0]?.message).toMatch(/^Every worker needs a zone: .*web2/);
  });

  test('a wrong group variable is reported once, where it is set', async () => {
    const report = await apply(
      { ...zone, severity: 'warning' },
      { ...HOSTS, 'group_vars/web.yml': 'site: c\nzone: "{{ site }}"\n' },
    );
    expect(places(report)).toEqual(['warning policy/mine group_vars/web.yml:1']);
  });

  test.each([
    ['a lookup', "zone: \"{{ lookup('env', 'ZONE') }}\"\n"],
    ['an encrypted file', '$ANSIBLE_VAULT;1.1;AES256\n3132\n'],
  ])('%s is no violation, only a warning', async (_, text) => {
    const { findings } = await apply(zone, { ...HOSTS, 'group_vars/web.yml': text });
    expect(findings.map(({ severity }) => severity)).toEqual(['warning']);
  });

  test("an installer's defaults count", async () => {
    const policy = {
      hosts: 'k8s_cluster',
      schema: { required: ['kube_network_plugin'], properties: { kube_network_plugin: { const: 'calico' } } },
    };
    expect((await apply(policy, kubespray())).findings).toEqual([]);
  });

  test('a secret is not quoted', async () => {
    const report = await apply(
      { hosts: 'all', schema: { properties: { db_password: { pattern: '^x' } } } },
      { ...HOSTS, 'group_vars/all.yml': 'db_password: Zq7hidden\n' },
    );
    expect(places(report)).toContain('error policy/mine group_vars/all.yml:1');
    expect(JSON.stringify(report)).not.toContain('Zq7');
  });
});

test('on clusters, a violation lands on the setting', async () => {
  const policy = {
    clusters: '*',
    schema: { properties: { network: { properties: { plugin: { const: 'calico' } } } } },
  };
  const files = {
    ...HOSTS,
    'a/cluster.yml': rke(['10.0.0.1'], 'network: { plugin: flannel }\n'),
    'b/cluster.yml': rke(['10.0.0.1'], 'network: { plugin: calico }\n'),
  };
  expect(places(await apply(policy, files))).toEqual(['error policy/mine a/cluster.yml:3']);
});

test('on files, with the schema in a file of its own', async () => {
  const files = {
    'schema.json': '{ "properties": { "size": { "maximum": 3 } } }',
    'env/a.tfvars': 'size = 5\n',
    'env/b.yml': 'size: 2\n',
    'env/c.yml': 'size: [\n',
  };
  const report = await apply({ files: 'env/*', schema: './schema.json' }, files);
  expect(places(report)).toEqual(['error policy/mine env/a.tfvars:1']);
  expect(report.files.skipped).toEqual([{ file: 'env/c.yml', reason: expect.stringContaining('syntax error') }]);
});

describe('an untrusted schema', () => {
  const files = { ...HOSTS, 'group_vars/all.yml': `word: ${'a'.repeat(60)}!\n` };
  const doubling = Object.fromEntries(
    Array.from({ length: 40 }, (_, n) => [
      `d${n}`,
      n === 39 ? {} : { allOf: [0, 1].map(() => ({ $ref: `#/definitions/d${n + 1}` })) },
    ]),
  );

  test('with a backtracking pattern still gives its answer', async () => {
    expect(
      places(await apply({ hosts: 'all', schema: { properties: { word: { pattern: '^(a+)+$' } } } }, files)),
    ).toEqual(['error policy/mine group_vars/all.yml:1']);
  });

  test.each([
    ['a remote reference', { $ref: 'https://example.com/schema.json' }, /only to parts of its own schema/],
    ['a misspelt keyword', { requried: ['zone'] }, /Did you mean "required"/],
    ['a wrong type', { type: 'mapping' }, /not a valid draft-07 schema/],
    ['an endless reference', { allOf: [{ $ref: '#' }] }, /without end/],
    ['references that double', { definitions: doubling, $ref: '#/definitions/d0' }, /expanded references/],
    ['a backtracking lookahead', { properties: { word: { pattern: '^(?=(a+)+$)' } } }, /limit of 5 seconds/],
    ['a file outside the repository', '../schema.json', /outside the repository/],
  ])('with %s is refused', async (_, schema, message) => {
    await expect(apply({ hosts: 'all', schema }, files)).rejects.toMatchObject({
      name: 'UsageError',
      message: expect.stringMatching(message),
    });
  });

  test('needs one target', async () => {
    await expect(apply({ hosts: 'all', files: '*', schema: {} }, files)).rejects.toThrow(/or else "files" alone/);
  });
});
