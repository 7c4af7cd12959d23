import { isUnfilled } from '../core/classify.js';
import type { Fact, Known } from '../core/fact.js';
import type { ClusterNode } from './cluster.js';

export interface Repeat {
  readonly node: ClusterNode;
  readonly fact: Known<string>;
  readonly first: { readonly node: ClusterNode; readonly fact: Known<string> };
}

/** Addresses that stand for "this machine" or "any", and text that someone has blanked out. */
const NO_IDENTITY = /^(|0\.0\.0\.0|::)$|(^|\.)x{1,3}(\.|$)/i;

/** The nodes whose value an earlier node has. A value that several nodes inherit from one line is given once. */
export function findRepeats(
  nodes: readonly ClusterNode[],
  factOf: (node: ClusterNode) => Fact<string> | undefined,
): Repeat[] {
  const firsts = new Map<string, Repeat['first']>();
  const repeats = new Map<string, Repeat>();
  for (const node of nodes) {
    const fact = factOf(node);
    if (!fact?.known) continue;
    const key = fact.value.toLowerCase();
    const first = firsts.get(key);
    if (!first) {
      firsts.set(key, { node, fact });
      continue;
    }
    const place = `${fact.at.file.path}:${fact.at.start}`;
    if (!repeats.has(place) && !NO_IDENTITY.test(key) && !isUnfilled(key)) repeats.set(place, { node, fact, first });
  }
  return [...repeats.values()];
}
