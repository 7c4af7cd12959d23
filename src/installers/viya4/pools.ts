import { addKubeVipPools } from '../../addons/kube-vip/index.js';
import { addMetallbPools } from '../../addons/metallb/index.js';
import type { Pool } from '../../cluster/cluster.js';
import type { Span } from '../../core/source-file.js';
import { isEmpty, itemsAt, type Value } from '../../core/value.js';
import { defineNotes, type Db } from '../../workspace/query.js';
import { entriesOf, linesOf, type Line } from './kube-vip-items.js';
import { factOf, nameIn, valueOf, type Format, type Settings } from './settings.js';
import { printsAddressesVerbatim } from './upstream.js';

/** The address list, where it feeds kube-vip's ConfigMap. */
export interface KubeVipList {
  readonly format: Format;
  readonly name: string;
  readonly at: Span;
  readonly value: Value;
  readonly lines: readonly Line[];
}

export const kubeVipLists = defineNotes<KubeVipList>('viya4 kube-vip addresses');

/** The role applies the provider's manifest of v0.0.8, which runs this image. */
const PROVIDER_VERSION = '0.0.7';

/** Terraform turns an empty list into null, and no template can loop over null. */
export function breaksTheLoop({ format, value }: Pick<KubeVipList, 'format' | 'value'>): boolean {
  return value.kind === 'null' || (format === 'terraform' && isEmpty(value));
}

function addKubeVipList(db: Db, list: KubeVipList): Pool[] {
  const { at, value, lines } = list;
  db.note(kubeVipLists, list);
  const all = lines.flatMap(entriesOf);
  const usable = all.filter((entry) => entry.value.kind === 'string' || entry.value.kind === 'unknown');
  const isList = (value.kind === 'list' || isEmpty(value)) && !breaksTheLoop(list);
  return addKubeVipPools(db, {
    at,
    entries: new Map(usable.map((entry) => [String(entry.key.value), entry])),
    partial: !isList || usable.length < all.length || lines.some((line) => entriesOf(line).length === 0),
    version: PROVIDER_VERSION,
  });
}

/** The template prints each item after a dash, so YAML trims it. */
function trimmed(list: Value): Value {
  if (list.kind !== 'list') return list;
  return {
    ...list,
    items: list.items.map((item) => (item.kind === 'string' ? { ...item, value: item.value.trim() } : item)),
  };
}

/** Reads the load balancer's addresses, and has their faults reported. */
export function addPools(db: Db, settings: Settings): Pool[] {
  const balancer = factOf(settings, 'loadBalancer');
  const value = valueOf(settings, 'addresses');
  if (!value || !balancer.known || (balancer.value !== 'kube_vip' && balancer.value !== 'metallb')) return [];
  if (!printsAddressesVerbatim(settings.upstream, balancer.value)) return [];
  const name = nameIn(settings, 'addresses');
  const at = settings.root.entries.get(name)?.key ?? value;
  return balancer.value === 'metallb'
    ? addMetallbPools(db, [{ name: 'global-pool', at, setting: name, addresses: trimmed(value) }])
    : addKubeVipList(db, { format: settings.format, name, at, value, lines: linesOf(itemsAt(value)) });
}
