import { describe, expect, test } from '@jest/globals';
import virtualAddress from '../../src/cluster/change-rules/virtual-address.js';
import { environment, pinnedByAnsible, running, upgradePlan } from '../../src/cluster/fleet/rules/example.js';
import { metallbPool } from '../../src/cluster/rules/example.js';
import { checkFiles, checkScenario, places, testRule } from '../support/rule-tester.js';

const three = (net: number) => [11, 12, 13].map((last) => `10.${net}.0.${last}`);
const plain = (name: string, text: string) => ({ [`inventory/${name}/hosts.ini`]: text });
const web = (net: number, more = '') =>
  `[web]\n${three(net)
    .map((address, index) => `web${net}${index} ansible_host=${address}\n`)
    .join('')}${more}`;
const pool = (name: string, range: string) => ({ [`${name}/pool.yaml`]: metallbPool(range)['pool.yaml']! });
const both = (more: string) => ({ ...plain('prod', web(1, more)), ...plain('staging', web(2, more)) });

testRule('fleet/shared-machine', {
  valid: {
    'one address plan on separate networks': { ...environment('prod', three(1)), ...environment('lab', ['10.1.0.11']) },
    'the same machines for two purposes': { ...plain('setup', web(1)), ...plain('deploy', web(1, 'x.example.com\n')) },
    'inventories of different things that overlap': {
      ...plain('apps', web(1)),
      ...plain('storage', web(2, 'nas ansible_host=10.1.0.11\n').replace('[web]', '[nfs]')),
    },
    'a service that both use': both('[mail]\nsmtp ansible_host=10.9.0.1\n'),
    'a bastion': both('bastion ansible_host=10.9.0.1\n'),
    'the local machine, and a bare name': both('localhost ansible_host=127.0.0.1\nnode1\n'),
    'one address behind different jump hosts': {
      ...plain('prod', web(1, '[all:vars]\nansible_ssh_common_args=-J a.example.com\n')),
      ...plain('staging', web(2, 'w ansible_host=10.1.0.11\n[all:vars]\nansible_ssh_common_args=-J b.example.com\n')),
    },
  },
  invalid: {
    'an address of another environment, where it is the stranger': {
      files: { ...plain('prod', web(1)), ...plain('staging', web(2, 'web9 ansible_host=10.1.0.11\n')) },
      at: ['inventory/staging/hosts.ini:5'],
      message: /"web9" in "staging" has the address of "web10" in "prod"/,
    },
    "the only address of a small environment, in another's subnet": {
      files: { ...environment('prod', ['10.1.0.11', '10.1.0.12', '10.2.0.11']), ...environment('dev', ['10.2.0.11']) },
      at: ['prod/cluster.yml:8'],
    },
    'a host that was copied and not moved': {
      files: both('web9.example.com\n'),
      at: ['inventory/prod/hosts.ini:5'],
      message: /is in both "prod" and "staging"/,
    },
  },
});

const vip = (path: string, last: number) => ({
  [path]: virtualAddress.example!.right['kube-vip.yaml']!.replace('10.0.0.5', `10.0.0.${last}`),
});
const neighbours = { ...environment('prod', ['10.0.0.11']), ...environment('staging', ['10.0.0.21']) };
const samePools = (range: string) => ({ ...pool('prod', range), ...pool('staging', range) });
const apart = { ...environment('prod', ['10.1.0.11']), ...environment('staging', ['10.2.0.11']) };

testRule('fleet/address-collision', {
  valid: {
    'one address plan on separate networks': {
      ...environment('prod', ['10.0.0.11']),
      ...environment('staging', ['10.0.0.11']),
      ...samePools('10.0.0.240/28'),
    },
    'equal pools where nothing shows a shared network': { ...apart, ...samePools('192.168.9.0/28') },
  },
  invalid: {
    'equal pools, once': { files: { ...neighbours, ...samePools('10.0.0.240/28') }, at: ['staging/pool.yaml:7'] },
    "a pool copied from the other's subnet": {
      files: { ...apart, ...samePools('10.2.0.240/28') },
      at: ['prod/pool.yaml:7'],
    },
    'one API address': {
      files: { ...neighbours, ...vip('prod/vip.yaml', 5), ...vip('staging/vip.yaml', 5) },
      at: ['staging/vip.yaml:12'],
      message: /the API address 10.0.0.5 collides/,
    },
    "a pool over the other's node": {
      files: { ...neighbours, ...pool('prod', '10.0.0.20-10.0.0.30') },
      at: ['prod/pool.yaml:7'],
      message: /the node "10.0.0.21" in "staging"/,
    },
  },
});

testRule('fleet/production-ahead', {
  valid: {
    'staging ahead': { ...running('prod', '10.1.0.11', '1.31.10'), ...running('staging', '10.2.0.11', '1.32.6') },
    'an idle dev behind': {
      ...running('prod', '10.1.0.11', '1.32.6'),
      ...running('pre-prod', '10.2.0.11', '1.32.6'),
      ...running('dev', '10.3.0.11', '1.31.10'),
    },
  },
  invalid: {
    'production first': {
      files: { ...running('prod', '10.1.0.11', '1.32.6'), ...running('non-prod', '10.2.0.11', '1.31.10') },
      at: ['prod/cluster.yml:5'],
      severity: 'notice',
    },
  },
});

const old = running('prod', '10.1.0.11', '1.30.14');
testRule('fleet/end-of-support', {
  valid: {
    'the last day': { files: old, options: { today: '2025-07-15' } },
    'a change, even one that brings the cluster': {
      files: old,
      before: {},
      options: { today: '2030-01-01', scope: 'all' },
    },
    'a check with no day': old,
  },
  invalid: {
    'the day after': {
      files: old,
      options: { today: '2025-07-16' },
      at: ['prod/cluster.yml:5'],
      help: /to 1.31 or later/,
    },
  },
});

testRule('fleet/version-pins', {
  valid: {
    'a Plan for the operating system': { ...pinnedByAnsible('v1.33.4'), ...upgradePlan('v24.04.1', 'ubuntu') },
    'a substituted version': { ...pinnedByAnsible('v1.33.4'), ...upgradePlan('${VERSION}') },
  },
  invalid: {
    'a Plan ahead': {
      files: { ...pinnedByAnsible('v1.33.4'), ...upgradePlan('v1.33.5') },
      at: ['inventory/hosts.ini:5'],
    },
    'a version that Flux fills in': {
      files: {
        ...pinnedByAnsible('v1.33.4'),
        ...upgradePlan('${VERSION}'),
        'flux/upgrade.yaml': `apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: { name: upgrade, namespace: flux-system }
spec:
  interval: 1h
  prune: true
  path: ./manifests
  sourceRef: { kind: GitRepository, name: flux-system }
  postBuild:
    substitute: { VERSION: v1.34.1 }
`,
      },
      at: ['inventory/hosts.ini:5'],
    },
    'a Plan behind': {
      files: { ...pinnedByAnsible('v1.33.4'), ...upgradePlan('v1.32.5') },
      at: ['manifests/plan.yaml:6'],
    },
  },
});

describe('declared roles', () => {
  const repository = (servers: number, rest = '', more = '') => ({
    'hosts.ini': `[brains]\n${three(1).slice(0, servers).join('\n')}\n[hands]\n10.1.0.21\n${more}`,
    '.cluster-preflight.yml': `clusters:\n  prod:\n    inventory: hosts.ini\n    live: true\n    roles: { control-plane: brains, etcd: brains, worker: 'all:!brains' }\n${rest}`,
  });

  test.each([
    ['', { installer: 'custom', kubernetesVersion: null }],
    ['    installer: k3s@1.33.4\n', { installer: 'k3s', kubernetesVersion: '1.33.4' }],
  ])('make a cluster, given %j', async (rest, expected) => {
    const report = await checkFiles(repository(3, rest));
    expect(places(report)).toEqual([]);
    expect(report.clusters).toMatchObject([{ ...expected, nodes: { etcd: three(1), worker: ['10.1.0.21'] } }]);
  });

  test('bring the shared rules and the dangerous changes', async () => {
    expect(places(await checkFiles(repository(2)))).toEqual(['warning cluster/etcd-quorum hosts.ini:1']);
    const change = await checkScenario({ before: repository(3), files: repository(1) });
    expect(places(change)).toContain('error change/etcd-quorum hosts.ini:1');
  });

  test('replace those that an installer finds', async () => {
    const { clusters } = await checkFiles(
      repository(3, '', '[masters]\n10.1.0.11\n[all:vars]\nk3s_version=v1.33.4+k3s1\n'),
    );
    expect(clusters).toMatchObject([{ installer: 'k3s', nodes: { 'control-plane': three(1) } }]);
  });

  test('need an inventory', async () => {
    const config = { clusters: { a: { files: ['hosts.ini'], roles: { worker: 'all' } } } };
    await expect(checkFiles(repository(1), { config })).rejects.toThrow(/has no "inventory"/);
  });
});

describe('the fleet in a report', () => {
  const estate = (name: string, net: number, variables: string) => ({
    ...plain(name, web(net)),
    [`inventory/${name}/group_vars/web.yml`]: variables,
  });
  const fleetOf = async (files: Record<string, string>) =>
    (await checkFiles(files, { fleet: true, today: '2026-01-01' })).fleet;

  test('lists clusters, the oldest first', async () => {
    const fleet = await fleetOf({ ...running('a', '10.2.0.11', '1.32.6'), ...old });
    expect(fleet?.clusters).toMatchObject([
      { name: 'prod', support: 'ended', endOfSupport: '2025-07-15', nodes: { worker: 1 } },
      { name: 'a', support: 'ending' },
    ]);
  });

  test('puts what one environment lacks first, and shows no secret, nor who shares one', async () => {
    const fleet = await fleetOf({
      ...estate('dev', 1, 'a_port: 1\nsame: 22\nz_backup: true\ndb_password: Zq9plantX\n'),
      ...estate('prod', 2, 'a_port: 2\nsame: "22"\ndb_password: Zq9plantY\n'),
      ...estate('staging', 3, 'a_port: 3\nsame: 22\nz_backup: true\ndb_password: Zq9plantX\n'),
    });
    expect(fleet?.drift[0]?.differences.map(({ name, kind }) => `${name} ${kind}`)).toEqual([
      'z_backup missing-in-one',
      'db_password differs',
      'a_port differs',
    ]);
    expect(fleet?.drift[0]?.differences[1]?.values).toEqual([{ environments: ['dev', 'prod', 'staging'] }]);
  });

  test('compares the groups of one inventory that differ only in their stage', async () => {
    const fleet = await fleetOf(
      plain('all', '[app_staging]\na\n[app_production]\nb\n[db]\nc\n[app_staging:vars]\nport=1\n'),
    );
    expect(fleet?.drift).toMatchObject([
      { environments: ['app_staging', 'app_production'], differences: [{ name: 'port' }] },
    ]);
  });
});

const registering = (...manifests: Record<string, string>[]): Record<string, string> =>
  Object.assign(
    {
      'hosts.ini':
        '[all]\nn1 ansible_host=10.0.0.11\n[all:vars]\nk3s_control_node=True\nk3s_release_version=v1.32.4+k3s1\nk3s_registration_address=10.0.0.5\n',
    },
    ...manifests,
  );

testRule('change/virtual-address', {
  valid: {
    'a manifest that is renamed': { before: registering(vip('a.yaml', 5)), files: registering(vip('b.yaml', 5)) },
    'a move to the address that nodes use': {
      before: registering(vip('a.yaml', 6)),
      files: registering(vip('a.yaml', 5)),
    },
  },
  invalid: {
    'one of two manifests that moves': {
      before: registering(vip('a.yaml', 5), vip('b.yaml', 5)),
      files: registering(vip('a.yaml', 5), vip('b.yaml', 6)),
      at: ['b.yaml:12'],
      message: /still register with the old one/,
    },
  },
});
