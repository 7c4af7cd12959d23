import { readdirSync, readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { check, defineRule, fleet, resolveVariable, type PolicyConfig } from '../../src/index.js';
import { repositoryWith, writeFiles } from '../support/disk.js';
import { checkFiles, places } from '../support/rule-tester.js';

const ROOT = 'examples/fleet';
const EXAMPLE = Object.fromEntries(
  readdirSync(ROOT, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => join(parentPath, name))
    .map((path) => [relative(ROOT, path).replaceAll('\\', '/'), readFileSync(path, 'utf8')]),
);
const HOSTS = 'inventory/prod/hosts.ini';
const VARIABLES = 'inventory/prod/group_vars/all.yml';
const edited = (path: string, from: string, to: string) => ({ ...EXAMPLE, [path]: EXAMPLE[path]!.replace(from, to) });
const judge = async (files: Record<string, string>, policy: Omit<PolicyConfig, 'id'>) =>
  (await checkFiles(files, { config: { policies: [{ id: 'p', ...policy }] } })).findings
    .filter(({ rule }) => rule === 'policy/p')
    .map(({ severity, message }) => `${severity} ${message}`);

describe('the five policies of the example', () => {
  test('pass as it stands', async () => {
    expect(places(await checkFiles(EXAMPLE))).toEqual([]);
  });

  test.each([
    ['owner', edited(VARIABLES, 'owner', 'team'), [2, 3, 4, 10].map((line) => `${HOSTS}:${line}`)],
    ['host-names', edited(HOSTS, 'prod-w1', 'bob'), [`${HOSTS}:10`]],
    ['three-zones', edited(HOSTS, 'south', 'east'), [`${HOSTS}:4`]],
    ['own-addresses', edited(HOSTS, '10.1.0.21', '10.2.0.21'), ['inventory/staging/hosts.ini:10']],
    ['one-version', edited(VARIABLES, '1.34.3', '1.33.7'), ['inventory/staging/group_vars/all.yml:2']],
  ])('%s fails alone when it is broken', async (id, files, at) => {
    const found = places(await checkFiles(files)).filter((place) => place.includes(' policy/'));
    expect(found).toEqual(at.map((place) => `error policy/${id} ${place}`));
  });
});

describe('comparisons', () => {
  const inventory = (hosts: string) => ({ 'inventory/hosts.ini': `[web]\n${hosts}\n` });

  test('a value that cannot be known is a warning, and may be a further zone', async () => {
    const files = inventory(`a zone=x\nb zone="{{ lookup('env', 'Z') }}"`);
    expect(await judge(files, { hosts: 'all', spread: { over: 'zone', 'at-least': 2 } })).toEqual([
      expect.stringMatching(/^warning .*could not fully judge 1 host/),
    ]);
  });

  test('a name that nothing sets does not pass silently', async () => {
    expect(await judge(inventory('a id=1\nb id=1'), { hosts: 'all', unique: 'idd' })).toEqual([
      expect.stringMatching(/^warning .*none sets "idd"/),
    ]);
  });

  test('a host without ansible_host has its name for an address', async () => {
    const files = inventory('10.0.0.1\nb ansible_host=10.0.0.1');
    expect(await judge(files, { hosts: 'all', unique: 'ansible_host' })).toEqual([expect.stringMatching(/^error/)]);
  });

  test('a field reaches into a mapping whose keys have dots', async () => {
    const files = { ...inventory('a\nb'), 'inventory/group_vars/web.yml': 'labels: { example.com/rack: r1 }\n' };
    expect(await judge(files, { hosts: 'all', unique: 'labels.example.com/rack' })).toEqual([
      expect.stringMatching(/^error host "a" .* have the same/),
    ]);
  });

  test.each(['unique', 'equal'])('%s repeats no secret', async (form) => {
    const files = inventory('a db_password=Zq9plantX\nb db_password=Zq9plantX\nc db_password=Zq9plantY');
    const report = await checkFiles(files, {
      config: { policies: [{ id: 'p', hosts: 'all', [form]: 'db_password' }] },
    });
    expect(report.findings.map(({ rule }) => rule)).toContain('policy/p');
    expect(JSON.stringify(report)).not.toContain('Zq9plant');
  });

  test.each([
    [{ clusters: '*', equal: 'kubernetes_version' }, /no field "kubernetes_version"/],
    [{ hosts: 'all' }, /needs one of "schema"/],
    [{ hosts: 'all', files: '*', unique: 'x' }, /"files" alone/],
  ])('%j is a mistake', async (policy, message) => {
    await expect(judge(EXAMPLE, policy)).rejects.toThrow(message);
  });

  test('a schema sees group_names', async () => {
    const schema = { properties: { group_names: { contains: { const: 'etcd' } } } };
    expect(await judge(EXAMPLE, { clusters: 'prod', hosts: 'all', schema })).toEqual([expect.stringMatching(/^error/)]);
  });
});

describe("an installer's default that our data does not hold", () => {
  const UNKNOWN = [expect.stringMatching(/^warning .*default for it is unknown/)];
  const name = 'kube_api_anonymous_auth';

  test.each([
    ['is not reported as missing', { required: [name] }],
    ['does not pass as absent', { properties: { [name]: { const: false } } }],
    ['is not reported as present', { not: { required: [name] } }],
  ])('%s', async (_, schema) => {
    expect(await judge(EXAMPLE, { hosts: 'all', schema })).toEqual(UNKNOWN);
  });

  test('gives way to a value that is set', async () => {
    const files = edited(VARIABLES, 'owner', `${name}: true\nowner`);
    const schema = { properties: { [name]: { const: false } } };
    expect(await judge(files, { clusters: 'prod', hosts: 'all', schema })).toEqual([expect.stringMatching(/^error/)]);
  });
});

test('a rule on the fleet sees everything at once, and can evaluate templates', async () => {
  const seen: unknown[] = [];
  const rule = defineRule({
    id: 'acme/all',
    on: fleet,
    severity: 'error',
    summary: 'It looks.',
    check({ clusters, inventories }) {
      const owners = inventories.map((each) => resolveVariable(each, each.hostsOf('etcd')[0]!, 'owner'));
      seen.push([clusters.length, owners.map((owner) => owner?.kind === 'string' && owner.value)]);
    },
  });
  await checkFiles(edited(VARIABLES, 'platform', '"team-{{ zone }}"'), { rules: [rule] });
  expect(seen).toEqual([[2, ['team-north', 'platform']]]);
});

test('a policy comes from an installed npm package that git ignores', async () => {
  const root = repositoryWith({
    '.gitignore': 'node_modules\n',
    '.cluster-preflight.yml': 'extends: ./node_modules/@acme/policy/policy.yml\n',
    'inventory/hosts.ini': '[web]\nweb1\n',
  });
  writeFiles(root, {
    'node_modules/@acme/policy/policy.yml': 'policies:\n  - { id: owner, hosts: all, schema: ./owner.json }\n',
    'node_modules/@acme/policy/owner.json': '{ "required": ["owner"] }',
  });
  expect(places(await check({ root }))).toEqual(['error policy/owner inventory/hosts.ini:2']);
  expect(places(await check({ root, base: 'HEAD' }))).toEqual([]);
});
