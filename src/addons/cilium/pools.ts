import type { LastingSetting } from '../../cluster/add-ons.js';
import type { Pool } from '../../cluster/cluster.js';
import type { Fragment } from '../../cluster/fragment.js';
import { isRange, readRange } from '../../cluster/pool-ranges.js';
import { formatAddress, parseAddress, parseCidr, type AddressRange } from '../../core/addresses.js';
import { isUnfilled } from '../../core/classify.js';
import { groupBy, memoize } from '../../core/collections.js';
import { written, type Known } from '../../core/fact.js';
import type { Span } from '../../core/source-file.js';
import { itemsAt, stringAt, valueAt, type Value } from '../../core/value.js';
import { quote } from '../../core/wording.js';
import type { Manifest } from '../../kubernetes/index.js';
import { objectSets, type ObjectSet } from '../../kubernetes/object-sets.js';
import { defineQuery, type Db } from '../../workspace/query.js';

export const POOL_KIND = 'CiliumLoadBalancerIPPool';
/** A network of this many addresses or more is probably the machines' own. */
const WHOLE_NETWORK = 255n;

interface BlockFault {
  readonly at: Span;
  readonly message: string;
}

export interface CiliumPool extends Pool {
  readonly object: Manifest;
  readonly faults: readonly BlockFault[];
  /** Every block was read. */
  readonly isComplete: boolean;
  readonly isDisabled: boolean;
}

/** Nothing if it cannot be seen. */
function readBlock(block: Value): Known<AddressRange> | BlockFault | undefined {
  const [cidr, start, stop] = ['cidr', 'start', 'stop'].map((name) => stringAt(block, name));
  const given = ['cidr', 'start', 'stop'].flatMap((name) => valueAt(block, name) ?? []);
  if (given.some((value) => value.kind !== 'string' || isUnfilled(value.value))) return undefined;
  if (cidr) {
    const range = parseCidr(cidr.value);
    return range ? written('cidr', range, cidr) : { at: cidr, message: `${quote(cidr.value)} is not a CIDR` };
  }
  if (!start)
    return stop && { at: stop, message: 'This block has a "stop" but no "start"; they belong in one list item' };
  const faulty = [start, stop].find((end) => end && !parseAddress(end.value));
  if (faulty) return { at: faulty, message: `${quote(faulty.value)} is not an IP address` };
  const text = `${start.value}-${(stop ?? start).value}`;
  const range = readRange(text);
  return isRange(range) ? written('start', range, start) : { at: start, message: `${quote(text)} ${range.reason}` };
}

const poolOf = memoize((object: Manifest): CiliumPool => {
  const spec = valueAt(object.root, 'spec');
  const blocks = [...itemsAt(spec, 'blocks'), ...itemsAt(spec, 'cidrs')].map(readBlock);
  const ranges = blocks.filter((block) => block !== undefined && 'known' in block);
  const disabled = valueAt(spec, 'disabled');
  return {
    name: object.name ?? POOL_KIND,
    at: object.at,
    provider: 'Cilium',
    ranges,
    isWholeNetwork: ranges.some(({ name, value }) => name === 'cidr' && value.last - value.first >= WHOLE_NETWORK),
    object,
    faults: blocks.filter((block) => block !== undefined && 'message' in block),
    isComplete: blocks.length > 0 && ranges.length === blocks.length,
    isDisabled: disabled?.kind === 'boolean' && disabled.value,
  };
});

export interface PoolSet {
  readonly set: ObjectSet;
  readonly pools: readonly CiliumPool[];
}

export const poolSets = defineQuery("Cilium's pools", (db): PoolSet[] =>
  db.get(objectSets).flatMap((set) => {
    const pools = set.objects.filter(({ kind }) => kind === POOL_KIND).map(poolOf);
    return pools.length > 0 ? { set, pools } : [];
  }),
);

const spanOfRange = ({ family, first, last }: AddressRange): string =>
  `${formatAddress(family, first)}-${formatAddress(family, last)}`;

/** A pool that targets fill in differently belongs to each of them, and not to its file. */
export function poolFragments(db: Db): Fragment[] {
  const all = db
    .get(poolSets)
    .flatMap(({ set, pools }) => pools.filter(({ isDisabled }) => !isDisabled).map((pool) => ({ set, pool })));
  return [
    ...groupBy(all, ({ pool: { object } }) => `${object.written.file.path} ${object.written.start}`).values(),
  ].flatMap((uses) => {
    const forms = groupBy(uses, ({ pool }) => pool.ranges.map(({ value }) => value.text).join());
    return (forms.size === 1 ? [uses[0]] : uses).map(({ set, pool }) => ({
      path: (forms.size > 1 ? set.target?.path : undefined) ?? pool.object.written.file.path,
      at: pool.at,
      pools: [pool],
    }));
  });
}

/** All of a set's pools count as one, so that an address may move between them. */
export function lastingPools({ set, pools }: PoolSet): LastingSetting[] {
  const [first] = pools;
  if (!first || !pools.every(({ isComplete }) => isComplete)) return [];
  return [
    {
      key: `cilium pools ${set.key} ${set.target?.destination ?? ''}`,
      name: "What Cilium's load balancer pools hold",
      at: first.at,
      values: pools.flatMap(({ ranges }) => ranges.map((range) => ({ ...range, value: spanOfRange(range.value) }))),
      mayGrow: true,
      symptom: 'A Service whose address is no longer in a pool loses it at once, and gets another or stays <pending>.',
    },
  ];
}
