import { expect, test } from '@jest/globals';
import { assembleClusters } from '../../src/cluster/assemble.js';
import type { Fragment } from '../../src/cluster/fragment.js';
import { defaulted, UNKNOWN, written } from '../../src/core/fact.js';
import { SourceFile } from '../../src/core/source-file.js';

function fragment(path: string, parts: Partial<Fragment> = {}): Fragment {
  return { path, at: new SourceFile(path, '').span(0, 0), ...parts };
}

const at = fragment('').at;
const cluster = (path: string, name: string) =>
  fragment(path, { installer: 'rke', name, roles: { worker: { name: 'worker', at, complete: true } } });
const inventory = (path: string) => fragment(path, { installer: 'ansible', machinesOnly: true });
const assemble = (...all: Fragment[]) => assembleClusters(all, () => undefined).clusters;

test.each([
  ['the only cluster', [cluster('rke/cluster.yml', 'a')], 'apps/pool.yaml', ['rke/cluster.yml']],
  [
    'the only cluster, not the inventories beside it',
    [cluster('cluster.yml', 'a'), inventory('hosts')],
    'pool.yaml',
    ['cluster.yml'],
  ],
  ['the only inventory', [inventory('hosts')], 'pool.yaml', ['hosts']],
  [
    'the cluster in its folder',
    [cluster('a/cluster.yml', 'x'), cluster('b/cluster.yml', 'y')],
    'b/lb/pool.yaml',
    ['b/cluster.yml'],
  ],
  [
    'the cluster that its folder is named after',
    [cluster('rke/a.yml', 'a'), cluster('rke/b.yml', 'b')],
    'manifests/a/pool.yaml',
    ['rke/a.yml'],
  ],
  ['none, in doubt', [cluster('a/cluster.yml', 'a'), cluster('b/cluster.yml', 'b')], 'manifests/pool.yaml', []],
])('a manifest joins %s', (_, owners, path, homes) => {
  expect(
    assemble(...owners, fragment(path))
      .filter(({ files }) => files.has(path))
      .map((home) => home.path),
  ).toEqual(homes);
});

test('among joined fragments a written value beats a default, and an unknown one silences it', () => {
  const [joined, ...others] = assemble(
    fragment('a', {
      installer: 'k3s',
      joinKey: 'k',
      network: { plugin: defaulted('cni', 'flannel', at), podRanges: [defaulted('pods', '10.42.0.0/16', at)] },
    }),
    fragment('b', {
      installer: 'k3s',
      joinKey: 'k',
      network: { plugin: written('cni', 'none', at), podRanges: [UNKNOWN] },
    }),
  );
  expect(others).toEqual([]);
  expect(joined?.network).toMatchObject({ plugin: { value: 'none' }, podRanges: [] });
});

test('a declaration joins what nothing else would', () => {
  const declared = { name: 'prod', live: true };
  const { clusters } = assembleClusters(
    [cluster('a.yml', 'a'), cluster('b.yml', 'b'), fragment('pool.yaml')],
    ({ path }) => (path === 'a.yml' ? undefined : declared),
    (from) => [{ from, to: 'prod', kind: 'declared-in', at }],
  );
  expect(clusters.map(({ name, live, files }) => [name, live, [...files]])).toEqual([
    ['a', false, ['a.yml']],
    ['prod', true, ['b.yml', 'pool.yaml']],
  ]);
});
