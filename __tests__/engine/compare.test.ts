import { describe, expect, test } from '@jest/globals';
import type { CheckOptions } from '../../src/engine/options.js';
import { kubespray, rke } from '../support/clusters.js';
import { checkScenario, places, testRule, type Files } from '../support/rule-tester.js';

const EVEN = rke(['10.0.0.1', '10.0.0.2']);
const HEALTHY = rke(['10.0.0.1', '10.0.0.2 worker']);
const CONFIG = '.cluster-preflight.yml';
const compare = (before: Files, files: Files, options: CheckOptions = {}) => checkScenario({ before, files, options });

describe('an old finding is counted, not repeated', () => {
  const yaml = `all:\n  children:\n    kube_control_plane: &two\n      hosts:\n        cp1: { ansible_host: 10.0.0.11 }\n        cp2: { ansible_host: 10.0.0.12 }\n    etcd: *two\n    kube_node:\n      hosts:\n        w1: { ansible_host: 10.0.0.21 }\n    k8s_cluster:\n      children: { kube_control_plane: , kube_node: }\n`;
  const { 'inventory/prod/hosts.ini': ini, ...others } = kubespray({ controlPlane: ['cp1', 'cp2'] });

  test.each([
    ['when its line moves', { 'cluster.yml': EVEN }, { 'cluster.yml': `# lab\n\n${EVEN}` }],
    ['when its file is renamed', { 'a/cluster.yml': EVEN }, { 'b/rke.yaml': EVEN }],
    [
      'when INI becomes YAML',
      { ...others, 'inventory/prod/hosts.ini': ini! },
      { ...others, 'inventory/prod/hosts.yml': yaml },
    ],
  ])('%s', async (_, before, after) => {
    const report = await compare(before, after);
    expect(report.findings).toEqual([]);
    expect(report.existing.errors + report.existing.warnings).toBe(1);
    expect(report.changes.map(({ status }) => status)).toEqual(['unchanged']);
  });

  test('when sites with the same addresses move together', async () => {
    const [north, south] = ['1.29.1', '1.30.1'].map((version) => `${EVEN}kubernetes_version: v${version}-rancher1-1\n`);
    const { changes } = await compare(
      { 'a/south/cluster.yml': south!, 'b/north/cluster.yml': north! },
      { 'sites/north/cluster.yml': north!, 'sites/south/cluster.yml': south! },
    );
    expect(changes.map(({ status }) => status)).toEqual(['unchanged', 'unchanged']);
  });

  test('unless the scope is all', async () => {
    expect(places(await compare({ 'cluster.yml': EVEN }, { 'cluster.yml': EVEN }, { scope: 'all' }))).toEqual([
      'warning cluster/etcd-quorum cluster.yml:1',
    ]);
  });
});

describe('a finding is new', () => {
  test('in a copy of an old cluster', async () => {
    const report = await compare({ 'b/cluster.yml': EVEN }, { 'a/cluster.yml': EVEN, 'b/cluster.yml': EVEN });
    expect(places(report)).toEqual(['warning cluster/etcd-quorum a/cluster.yml:1']);
    expect(report.changes).toMatchObject([
      { path: 'a/cluster.yml', status: 'added', hosts: { added: ['10.0.0.1', '10.0.0.2'] } },
    ]);
  });

  test('in an untouched file that a declared release breaks', async () => {
    const files = kubespray({ variables: 'kube_version: v1.31.4' });
    const declare = (release: string) => ({
      ...files,
      [CONFIG]: `clusters:\n  prod: { inventory: inventory/prod/hosts.ini, installer: kubespray@${release} }\n`,
    });
    const { findings } = await compare(declare('2.27.0'), declare('2.28.0'));
    expect(findings).toMatchObject([{ severity: 'error', file: 'inventory/prod/group_vars/all.yml', line: 2 }]);
  });
});

const broken = (more: string) => ({ 'cluster.yml': `${HEALTHY}cluster_name: "lab\n${more}` });

testRule('change/cluster-vanished', {
  valid: {
    'a moved cluster': { before: { 'a/cluster.yml': HEALTHY }, files: { 'b/cluster.yml': HEALTHY } },
    'a cluster that is newly excluded': {
      before: { 'cluster.yml': HEALTHY },
      files: { 'cluster.yml': HEALTHY, [CONFIG]: 'exclude: [cluster.yml]' },
    },
  },
  invalid: {
    'a deleted file': { before: { 'cluster.yml': HEALTHY }, files: {}, at: ['cluster.yml:1'], severity: 'warning' },
    'a file moved among the samples': {
      before: { 'cluster.yml': HEALTHY },
      files: { 'examples/cluster.yml': HEALTHY },
      at: ['cluster.yml:1'],
    },
  },
});

describe('a syntax error', () => {
  test('that is new is the only finding: the cluster has not vanished', async () => {
    const report = await compare({ 'cluster.yml': HEALTHY }, broken(''));
    expect(places(report)).toEqual(['error syntax/yaml cluster.yml:4']);
    expect(report.changes).toMatchObject([{ status: 'unreadable' }]);
  });

  test('that is old gets a warning only if its file changed', async () => {
    expect(places(await compare(broken(''), broken('prefix_path: /opt\n')))).toEqual([
      'warning change/still-unreadable cluster.yml:4',
    ]);
    expect(places(await compare(broken(''), { ...broken(''), other: '' }))).toEqual([]);
  });
});

describe('the plan', () => {
  const plan = async (before: Files, after: Files) => (await compare(before, after)).changes;

  test('groups a variable over its hosts', async () => {
    expect(
      await plan(kubespray({ variables: 'kube_version: 1.32.5' }), kubespray({ variables: 'kube_version: 1.33.7' })),
    ).toMatchObject([
      {
        name: 'prod',
        kind: 'cluster',
        status: 'changed',
        variables: [{ name: 'kube_version', before: '1.32.5', after: '1.33.7', hosts: ['cp1', 'cp2', 'cp3', 'w1'] }],
      },
    ]);
  });

  test('lists hosts that come, go, move and are readdressed', async () => {
    const [entry] = await plan(
      kubespray({ workers: ['w1', 'w2'] }),
      kubespray({ workers: ['w1 ansible_host=10.0.0.99', 'w3', 'cp3'] }),
    );
    expect(entry?.hosts).toEqual({
      added: ['w3'],
      addedAs: [{ host: 'w3', roles: ['worker'], address: '10.0.0.23' }],
      removed: ['w2'],
      readdressed: [{ host: 'w1', before: '10.0.0.21', after: '10.0.0.99' }],
      moved: [{ host: 'cp3', before: ['control-plane', 'etcd'], after: ['control-plane', 'etcd', 'worker'] }],
    });
    expect(entry?.variables).toEqual([]);
  });

  test('shows a move between groups, and what it brings, in a plain inventory', async () => {
    const hosts = (web: string, db: string) => ({ 'hosts.ini': `[web]\n${web}\n[db]\n${db}\n[db:vars]\ndisk=ssd\n` });
    expect(await plan(hosts('a ansible_host=10.0.0.1', ''), hosts('', 'a ansible_host=10.0.0.1'))).toMatchObject([
      {
        kind: 'inventory',
        hosts: { moved: [{ host: 'a', before: ['web'], after: ['db'] }] },
        variables: [{ name: 'disk', before: null, after: 'ssd' }],
      },
    ]);
  });

  test.each([
    ['a default written out', '', 'kube_proxy_mode: ipvs'],
    ['a value moved behind a reference', 'a: x\nb: x', 'a: x\nb: "{{ a }}"'],
    ['keys in another order', 'm: { a: 1, b: 2 }', 'm: { b: 2, a: 1 }'],
  ])('calls %s no change', async (_, before, after) => {
    expect(await plan(kubespray({ variables: before }), kubespray({ variables: after }))).toMatchObject([
      { status: 'unchanged', variables: [] },
    ]);
  });

  test.each([
    'db_password: Zq7N',
    'db: { password: Zq7N }',
    'url: https://me:Zq7N@db/',
    'env:\n  - name: TOKEN\n    value: Zq7N',
  ])('says only that %j changed', async (line) => {
    const [entry] = await plan(
      kubespray({ variables: line.replace('N@', '1@').replace(/7N/, '71') }),
      kubespray({ variables: line }),
    );
    expect(entry?.variables).toEqual([{ name: line.split(':')[0], hosts: expect.any(Array) }]);
  });

  test('leaves out a cluster that the change does not touch', async () => {
    expect(await plan(kubespray(), { ...kubespray(), 'README.md': '' })).toEqual([]);
  });
});

describe('a change that loosens its own check', () => {
  const before = { 'cluster.yml': HEALTHY };
  const loosened: [string, Files][] = [
    ['a rule turned off', { 'cluster.yml': EVEN, [CONFIG]: 'rules: { cluster/etcd-quorum: off }' }],
    ['an exclusion', { 'cluster.yml': EVEN, [CONFIG]: 'exclude: [cluster.yml]' }],
    ['an ignore', { 'cluster.yml': EVEN, [CONFIG]: 'ignores: [{ rule: cluster/etcd-quorum, reason: lab }]' }],
    ['a comment', { 'cluster.yml': `# cluster-preflight: ignore cluster/etcd-quorum -- lab\n${EVEN}` }],
  ];

  test.each(loosened)('by %s passes, and what it silences is listed', async (_, after) => {
    const report = await compare(before, after);
    expect(report).toMatchObject({
      findings: [],
      configuration: { changed: CONFIG in after, silenced: [{ rule: 'cluster/etcd-quorum' }] },
    });
  });

  test.each(loosened)("by %s does not pass the base's configuration", async (_, after) => {
    expect((await compare(before, after, { configFrom: 'base' })).findings.map(({ rule }) => rule)).toEqual([
      'cluster/etcd-quorum',
    ]);
  });

  test("says when the base's configuration is asked for but invalid", async () => {
    const [broken, fixed] = ['rules: 5', 'rules: {}'].map((text) => ({ ...before, [CONFIG]: text }));
    expect((await compare(broken, fixed, { configFrom: 'base' })).configuration?.defaultsUsed).toBe(true);
    expect((await compare(broken, fixed)).configuration?.defaultsUsed).toBeUndefined();
  });

  test('keeps the comments that the base had', async () => {
    const files = loosened[3]![1];
    expect(await compare(files, { ...files, other: '' }, { configFrom: 'base' })).toMatchObject({
      findings: [],
      configuration: { silenced: [] },
    });
  });

  test('can fix a configuration that was broken', async () => {
    expect((await compare({ ...before, [CONFIG]: 'rulez: 1' }, before, { configFrom: 'base' })).findings).toEqual([]);
  });
});

test('the plan leaves out defaults that merely follow another setting', async () => {
  const { changes } = await compare(kubespray(), kubespray({ variables: 'kube_network_plugin: cilium' }));
  expect(changes[0].variables.map(({ name }) => name)).toEqual(['kube_network_plugin']);
});

test('settings that an inventory takes in have not vanished', async () => {
  const variables = { 'group_vars/all.yml': 'k3s_server:\n  cluster-cidr: 10.52.0.0/16\n  disable: [traefik]\n' };
  const report = await compare(variables, {
    ...variables,
    'hosts.ini': '[k3s_cluster]\nn1 ansible_host=10.0.0.1 k3s_control_node=true\n',
  });
  expect(report.changes.map(({ status }) => status).sort()).toEqual(['added', 'removed']);
  expect(places(report)).toEqual([]);
});
