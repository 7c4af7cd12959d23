import { memoize } from '../source/collections.js';
import { mapFact, type Known } from '../source/fact.js';
import { parseAddress, type AddressRange } from './addresses.js';
import type { Cluster, ClusterNode } from './cluster.js';

export interface NodeAddress extends Known<AddressRange> {
  readonly node: ClusterNode;
}

/** The nodes whose address is a known IP address, not a name. */
export const nodeAddresses = memoize((cluster: Cluster): readonly NodeAddress[] =>
  cluster.nodes.flatMap((node) => {
    const address = mapFact(node.address, parseAddress);
    return address.known ? [{ ...address, node }] : [];
  }),
);
