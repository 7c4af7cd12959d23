import { memoize } from '../core/collections.js';
import { mapFact, type Known } from '../core/fact.js';
import { contains, parseAddress, type AddressRange } from '../core/addresses.js';
import type { Cluster, ClusterNode } from './cluster.js';
import { compareRanges } from './pool-ranges.js';

export interface NodeAddress extends Known<AddressRange> {
  readonly node: ClusterNode;
}

/** The nodes whose address is a known IP address, not a name. */
export const nodeAddresses = memoize((cluster: Cluster): readonly NodeAddress[] =>
  cluster.nodes.flatMap((node) => {
    const address = mapFact(node.address, parseAddress);
    return address.known ? [{ node, ...address }] : [];
  }),
);

const inAddressOrder = memoize((cluster: Cluster) =>
  nodeAddresses(cluster)
    .map((address, position) => ({ address, position }))
    .sort((left, right) => compareRanges(left.address.value, right.address.value)),
);

/** Those inside a range, in the nodes' order. It searches a sorted list, as there may be thousands of ranges too. */
export function nodeAddressesIn(cluster: Cluster, range: AddressRange): NodeAddress[] {
  const sorted = inAddressOrder(cluster);
  const firstWhere = (holds: (address: AddressRange) => boolean): number => {
    let [low, high] = [0, sorted.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      const value = sorted[middle]?.address.value;
      if (value && holds(value)) high = middle;
      else low = middle + 1;
    }
    return low;
  };
  const start = firstWhere((address) => compareRanges(address, range) >= 0);
  const end = firstWhere((address) => compareRanges(address, range) >= 0 && !contains(range, address));
  return sorted
    .slice(start, end)
    .sort((left, right) => left.position - right.position)
    .map(({ address }) => address);
}
