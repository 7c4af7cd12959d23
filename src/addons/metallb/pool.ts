import type { Pool } from '../../cluster/cluster.js';
import { fragments } from '../../cluster/fragment.js';
import { isRange, readRange, type RangeFault } from '../../cluster/pool-ranges.js';
import type { AddressRange } from '../../core/addresses.js';
import { written, type Known } from '../../core/fact.js';
import type { SourceFile, Span } from '../../core/source-file.js';
import { itemsAt, type Value } from '../../core/value.js';
import { defineNotes, type Db } from '../../workspace/query.js';

export type Format = 'resource' | 'legacy';

export const METALLB = 'MetalLB';

export interface PoolSource {
  readonly name: string;
  /** Where the pool is named, or else its list. */
  readonly at: Span;
  /** What the user's file calls the list, such as `ip_range`. By default `addresses`. */
  readonly setting?: string;
  /** With templates resolved or made unknown. Absent where the list is not written. */
  readonly addresses: Value | undefined;
  /** Something else may supply or replace the addresses, so none are missing. */
  readonly partial?: boolean;
  /** The document that is applied as one. Pools of different documents may never meet. */
  readonly document?: SourceFile;
  /** By default, it becomes an IPAddressPool. */
  readonly format?: Format;
}

export interface AddressPool extends Pool {
  readonly source: PoolSource;
  /** Whether `ranges` holds every address of the pool. */
  readonly complete: boolean;
}

/** The pools of one MetalLB. */
export const poolSets = defineNotes<readonly AddressPool[]>('MetalLB pools', fragments);

/** One item of a pool. Unlike kube-vip, MetalLB trims the ends of a range. */
export function readItem(text: string): AddressRange | RangeFault {
  const ends = text.split('-');
  return readRange(ends.length === 2 ? ends.map((end) => end.trim()).join('-') : text);
}

function poolOf(source: PoolSource): AddressPool {
  const items = itemsAt(source.addresses);
  const ranges = items.flatMap((item): Known<AddressRange>[] => {
    const read = item.kind === 'string' ? readItem(item.value) : undefined;
    return read && isRange(read) ? [written(source.setting ?? 'addresses', read, item)] : [];
  });
  const complete = ranges.length > 0 && ranges.length === items.length;
  return { name: source.name, at: source.at, provider: METALLB, ranges, source, complete };
}

/** Reads all the pools of one MetalLB for a fragment, and has their malformed, missing and overlapping addresses reported. */
export function addMetallbPools(db: Db, sources: readonly PoolSource[]): AddressPool[] {
  const pools = sources.map(poolOf);
  db.note(poolSets, pools);
  return pools;
}
