import { groupBy } from '../core/collections.js';
import { folderOf } from '../core/paths.js';
import { pairByKey, type Change } from '../core/subject.js';
import type { Cluster } from './cluster.js';

export interface Pairing {
  readonly pairs: readonly Change<Cluster>[];
  readonly added: readonly Cluster[];
  readonly removed: readonly Cluster[];
}

/** Names such as node1 recur in every cluster, so a machine is known by its address where it has one. */
function machinesOf({ nodes }: Cluster): Set<string> {
  return new Set(nodes.map(({ name, address }) => (address.known ? address.value : name)));
}

function pairBySharedNodes(before: readonly Cluster[], after: readonly Cluster[]): Change<Cluster>[] {
  const owners = groupBy(
    before.flatMap((cluster) => [...machinesOf(cluster)].map((machine) => ({ machine, cluster }))),
    ({ machine }) => machine,
  );
  const candidates = after.flatMap((cluster) => {
    const shared = new Map<Cluster, number>();
    for (const machine of machinesOf(cluster))
      for (const { cluster: old } of owners.get(machine) ?? []) shared.set(old, (shared.get(old) ?? 0) + 1);
    return [...shared]
      .filter(([old, machines]) => machines * 2 >= Math.min(old.nodes.length, cluster.nodes.length))
      .map(([old, machines]) => ({
        before: old,
        after: cluster,
        score: machines + Number(old.installer === cluster.installer) / 2,
      }));
  });
  return candidates.sort((left, right) => right.score - left.score);
}

/** Says which cluster of the head is which of the base: by declared name, then by path, then by shared nodes. */
export function pairClusters(
  before: readonly Cluster[],
  after: readonly Cluster[],
  declaredNames: ReadonlySet<string>,
): Pairing {
  const byKey =
    (keyOf: (cluster: Cluster) => string | undefined) => (olds: readonly Cluster[], news: readonly Cluster[]) =>
      pairByKey(olds, news, keyOf);
  const ways = [
    byKey(({ name }) => (declaredNames.has(name) ? name : undefined)),
    byKey(({ path, name, installer }) => `${path}\0${name}\0${installer}`),
    byKey(({ path }) => path),
    // Sites that are built alike share their addresses, so when they move together only their names tell them apart.
    byKey((cluster) => [cluster.name, cluster.installer, ...machinesOf(cluster)].join('\0')),
    pairBySharedNodes,
    // Clusters that show no nodes, or whose every address has changed.
    byKey(({ path, installer }) => `${folderOf(path)}\0${installer}`),
    byKey(({ at, installer }) => `${at.file.text}\0${installer}`),
  ];
  const removed = new Set(before);
  const added = new Set(after);
  const pairs: Change<Cluster>[] = [];
  for (const way of ways) {
    for (const pair of way([...removed], [...added])) {
      if (!removed.has(pair.before) || !added.has(pair.after)) continue;
      removed.delete(pair.before);
      added.delete(pair.after);
      pairs.push({ before: pair.before, after: pair.after });
    }
  }
  return { pairs, added: [...added], removed: [...removed] };
}
