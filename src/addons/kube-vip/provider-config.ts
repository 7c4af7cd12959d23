import type { Pool } from '../../cluster/cluster.js';
import { written } from '../../core/fact.js';
import type { Span } from '../../core/source-file.js';
import type { Entry } from '../../core/value.js';
import { defineNotes, type Db } from '../../workspace/query.js';
import { rangesIn, type PoolKind } from './pool-value.js';

/** What the cloud provider's ConfigMap holds, wherever it is written. */
export interface ProviderSource {
  readonly at: Span;
  readonly entries: ReadonlyMap<string, Entry>;
  /** There may be entries that cannot be seen, or something else may fill them in. */
  readonly partial: boolean;
  /** The provider's version, such as `0.0.7`, where an installer fixes it. */
  readonly version?: string;
}

export interface PoolEntry extends Entry, Pool {
  readonly kind: PoolKind;
  /** A namespace, or `global`. */
  readonly scope: string;
}

export interface ProviderConfig extends ProviderSource {
  readonly pools: readonly PoolEntry[];
}

export const providerConfigs = defineNotes<ProviderConfig>('kube-vip cloud provider configurations');

const POOL_KEY = /^(cidr|range)-(.+)$/;
/** Asks for an address by DHCP. */
const DHCP = '0.0.0.0/32';

function poolOf(name: string, { key, value }: Entry): PoolEntry[] {
  const [, kind, scope] = POOL_KEY.exec(name) ?? [];
  if (scope === undefined) return [];
  const found = value.kind === 'string' && value.value !== DHCP ? rangesIn(value.value) : undefined;
  const ranges = (found ?? []).map((range) => written(name, range, value));
  return [{ name, at: key, provider: 'kube-vip', ranges, key, value, kind: kind === 'cidr' ? 'cidr' : 'range', scope }];
}

/** The provider looks for `cidr-NAMESPACE`, `cidr-global`, `range-NAMESPACE` and `range-global`, and takes the first. */
export function shadowOf({ kind, scope }: PoolEntry, { entries }: ProviderSource): Entry | undefined {
  if (kind === 'cidr') return undefined;
  return [`cidr-${scope}`, 'cidr-global']
    .map((name) => entries.get(name))
    .find((entry) => entry && entry.value.kind !== 'null');
}

/** Reads the provider's pools for a fragment, and has the faults of its keys and values reported. */
export function addKubeVipPools(db: Db, source: ProviderSource): Pool[] {
  const pools = [...source.entries].flatMap(([name, entry]) => poolOf(name, entry));
  db.note(providerConfigs, { ...source, pools });
  return pools.filter(({ ranges }) => ranges.length > 0);
}
