import { attach, fragments } from '../../cluster/fragment.js';
import { arpAnnouncers } from '../../cluster/pools.js';
import { defineSubject } from '../../finding/subject.js';
import { entriesAt, isScalar, itemsAt, stringAt, valueAt, type Value } from '../../source/value.js';
import type { Context } from '../system.js';
import type { LegacyConfig } from './legacy-discovery.js';
import { bgpAdvertisements, communityUses, peers, shapes } from './model.js';
import { addMetallbPools, METALLB, type PoolSource } from './pool.js';
import { shapeOfLegacy } from './shape.js';

export const legacyConfigs = defineSubject<LegacyConfig>('legacy MetalLB configurations');

function sourceOf(pool: Value): PoolSource {
  const name = valueAt(pool, 'name');
  const addresses = valueAt(pool, 'addresses');
  return {
    name: name && isScalar(name) ? String(name.value) : 'pool',
    at: name ?? pool,
    addresses,
    // The schema reports a list that is not there.
    partial: addresses === undefined || addresses.kind === 'null',
    format: 'legacy',
  };
}

export function addLegacyConfig(context: Context, config: LegacyConfig): void {
  const { root, at } = config;
  const format = 'legacy';
  context.add(legacyConfigs, config);
  context.add(shapes, shapeOfLegacy(root));

  const items = itemsAt(root, 'address-pools');
  const pools = addMetallbPools(context, items.map(sourceOf));
  const layer2 = items.flatMap((item) => stringAt(item, 'protocol') ?? []).filter(({ value }) => value === 'layer2');
  const attachments = layer2.map((protocol) => attach(arpAnnouncers, { provider: METALLB, at: protocol }));
  context.add(fragments, { path: at.file.path, at, pools, attachments });

  const communities = valueAt(root, 'bgp-communities');
  const aliases = new Set(entriesAt(communities).keys());
  for (const { value } of entriesAt(communities).values())
    context.add(communityUses, { format, value, aliases: undefined });
  for (const [index, item] of items.entries()) {
    if (stringAt(item, 'protocol')?.value !== 'bgp') continue;
    for (const spec of itemsAt(item, 'bgp-advertisements')) {
      context.add(bgpAdvertisements, { format, spec, pools: pools.slice(index, index + 1) });
      if (communities?.kind === 'unknown') continue;
      for (const value of itemsAt(spec, 'communities')) context.add(communityUses, { format, value, aliases });
    }
  }
  // The schema knows which fields the legacy form requires.
  for (const spec of itemsAt(root, 'peers')) context.add(peers, { format, at: spec, spec, partial: true });
}
