import { groupBy } from '../core/collections.js';
import { ancestorsOf, folderOf, isWithin } from '../core/paths.js';
import { declaredClustersOf } from '../repo/scope.js';
import { defineQuery } from '../workspace/query.js';
import type { Cluster } from './cluster.js';
import { dependentFragments, fragments, type Fragment } from './fragment.js';
import { inventoryMachines } from './inventory-machines.js';
import { mergeFragments, type Declaration, type MalformedAddress } from './merge.js';

export interface Assembly {
  readonly clusters: readonly Cluster[];
  /** Where no file describes a cluster: the manifests, if they seem to be for one. */
  readonly manifestsOnly: Cluster | undefined;
  readonly malformed: readonly MalformedAddress[];
}

type Parts = [Fragment, ...Fragment[]];

/** Decides which fragments are one cluster. In doubt they stay apart. */
export function assembleClusters(
  all: readonly Fragment[],
  declarationOf: (fragment: Fragment) => Declaration | undefined,
): Assembly {
  const groups = [...groupBy(all, (fragment) => declarationOf(fragment) ?? fragment.joinKey ?? fragment).values()];
  const owners = groups.filter((parts) => parts.some(({ installer }) => installer !== undefined));
  const loose = groups.filter((parts) => parts.every(({ installer }) => installer === undefined));

  const installed = owners.filter((parts) => parts.some((part) => part.installer !== undefined && !part.machinesOnly));
  const plain = owners.filter((parts) => parts.every((part) => part.installer === undefined || part.machinesOnly));
  // A kubeadm file names ranges but hardly any machines, which the one plain inventory beside it may.
  const findHomes = (installed.some(showsMachines) ? [installed] : [installed, plain]).map(homeFinder);
  for (const parts of loose.filter(([first]) => !declarationOf(first))) {
    for (const findHome of findHomes) findHome(parts[0].path)?.push(...parts);
  }

  const malformed: MalformedAddress[] = [];
  const clusters = owners.map((parts) => mergeFragments(parts, declarationOf(parts[0]), malformed));
  const [first, ...rest] = owners.length === 0 && seemOneCluster(all) ? all : [];
  return { clusters, manifestsOnly: first && mergeFragments([first, ...rest], undefined, malformed), malformed };
}

/** Each load balancer has its pools in one folder, and the control plane's virtual address is given in one. */
function seemOneCluster(manifests: readonly Fragment[]): boolean {
  const bySubject = groupBy(manifests, ({ pools, network }) => pools?.[0]?.provider ?? (network && 'network'));
  return [...bySubject.values()].every((parts) => new Set(parts.map(({ path }) => folderOf(path))).size === 1);
}

function showsMachines(parts: Parts): boolean {
  return parts.some(({ roles }) => roles?.worker?.complete === true);
}

/** The only candidate, or else the only one that shares a folder or its name with the path. */
function homeFinder(candidates: readonly Parts[]): (path: string) => Parts | undefined {
  const byFolder = groupBy(
    candidates.flatMap((parts) => ancestorsOf(parts[0].path).map((folder) => ({ folder, parts }))),
    ({ folder }) => folder,
  );
  const byName = groupBy(candidates, ([first]) => first.name);
  return (path) => {
    if (candidates.length <= 1) return candidates[0];
    const named = path
      .split('/')
      .slice(0, -1)
      .flatMap((segment) => byName.get(segment) ?? []);
    const near =
      ancestorsOf(path)
        .map((folder) => byFolder.get(folder))
        .find(Boolean) ?? [];
    const { folder = '', parts: nearest } = near[0] ?? {};
    if (near.length === 1 && named.every((parts) => parts === nearest)) return nearest;
    const namedNearby = new Set(named.filter(([first]) => isWithin(first.path, folder)));
    return namedNearby.size === 1 ? [...namedNearby][0] : undefined;
  };
}

/** An installer's own description comes before a list of machines, and that before a manifest. */
function rankOf({ installer, machinesOnly }: Fragment): number {
  return installer === undefined ? 2 : Number(machinesOnly === true);
}

const assembly = defineQuery('assembly', (db) =>
  assembleClusters(
    [...db.get(fragments), ...db.get(inventoryMachines), ...db.get(dependentFragments)].sort(
      (left, right) => rankOf(left) - rankOf(right),
    ),
    ({ path, name }) => {
      const declared = declaredClustersOf(db, path);
      return declared.find((cluster) => cluster.name === name) ?? declared[0];
    },
  ),
);

/** Every cluster, and each plain inventory as a list of machines. */
export const clusters = defineQuery('clusters', (db) => db.get(assembly).clusters);

/** Every cluster; in a repository that describes none, what its manifests alone show of one. */
export const addressPlans = defineQuery('address plans', (db) => {
  const { manifestsOnly } = db.get(assembly);
  return manifestsOnly ? [manifestsOnly] : db.get(clusters);
});

export const malformedAddresses = defineQuery('malformed addresses', (db) => db.get(assembly).malformed);
