import type { Change } from '../core/subject.js';
import { memoize } from '../core/collections.js';
import type { Cluster, ClusterNode, Role } from './cluster.js';

/** Each node of the base with what it has become: the node of its name or, if that name is gone, the new one at its address. */
export const successors = memoize(({ before, after }: Change<Cluster>): ReadonlyMap<ClusterNode, ClusterNode> => {
  const byName = new Map(after.nodes.map((node) => [node.name, node]));
  const oldNames = new Set(before.nodes.map(({ name }) => name));
  const byAddress = new Map(
    after.nodes.flatMap((node) =>
      node.address.known && !oldNames.has(node.name) ? [[node.address.value, node] as const] : [],
    ),
  );
  return new Map(
    before.nodes.flatMap((node) => {
      const successor = byName.get(node.name) ?? (node.address.known ? byAddress.get(node.address.value) : undefined);
      return successor ? [[node, successor] as const] : [];
    }),
  );
});

export function nodesIn({ roles }: Cluster, role: Role): ClusterNode[] {
  return [...new Set(roles[role].members.map(({ node }) => node))];
}

/** The base's nodes that no longer have the role; none unless both sides show every member. */
export function leavers(change: Change<Cluster>, role: Role): ClusterNode[] {
  if (!change.before.roles[role].complete || !change.after.roles[role].complete) return [];
  const members = new Set<ClusterNode | undefined>(nodesIn(change.after, role));
  return nodesIn(change.before, role).filter((node) => !members.has(successors(change).get(node)));
}

export function losesQuorum(change: Change<Cluster>): boolean {
  const gone = leavers(change, 'etcd').length;
  return gone > 0 && gone * 2 >= nodesIn(change.before, 'etcd').length;
}
