import { entriesAt, itemsAt, valueAt, type Entry, type Value } from '../../../../core/value.js';
import type { KubesprayCluster } from '../../model.js';

export interface MetallbConfig {
  readonly root: Value | undefined;
  readonly pools: Value | undefined;
  readonly peers: ReadonlyMap<string, Entry>;
  /** Each item that names a pool to announce; absent if a part that may hold some cannot be read. */
  readonly announced: readonly Value[] | undefined;
}

/** `metallb_config`, if MetalLB is on and the release reads its pools from there. */
export function metallbConfigOf({ first, release }: KubesprayCluster): MetallbConfig | undefined {
  if (!first.on('metallb_enabled')) return undefined;
  const root = first.written('metallb_config')?.value;
  if (root ? root.kind !== 'map' : !first.leavesAlone('metallb_config')) return undefined;
  const pools = valueAt(root, 'address_pools');
  // With no pool in either form, every release lacks one.
  const isMeant = pools !== undefined || (!release.isShown && first.lacks('metallb_ip_range'));
  if (!(isMeant ? release.mayDo('reads-metallb-pools') : release.does('reads-metallb-pools'))) return undefined;

  const peers = entriesAt(root, 'layer3', 'metallb_peers');
  const lists = [...peers.values()].map(({ value }) => valueAt(value, 'address_pool'));
  const layer2 = valueAt(root, 'layer2');
  if (layer2) lists.push(layer2);
  const isReadable = lists.every((list) => list?.kind === 'list') && (peers.size > 0 || !valueAt(root, 'layer3'));
  return { root, pools, peers, announced: isReadable ? lists.flatMap((list) => itemsAt(list)) : undefined };
}

/** For examples: MetalLB with one pool named "office". */
export function metallbVariables(rest = ''): string {
  const pool = '  address_pools:\n    office:\n      ip_range: [10.0.0.200-10.0.0.250]';
  return `kube_proxy_strict_arp: true\nmetallb_enabled: true\nmetallb_config:\n${pool}${rest && `\n${rest}`}`;
}
