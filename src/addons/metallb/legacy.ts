import { attach } from '../../cluster/attachment.js';
import { arpAnnouncers } from '../../cluster/pools.js';
import { entriesAt, isScalar, itemsAt, stringAt, valueAt, type Value } from '../../core/value.js';
import { mayHoldManifests } from '../../kubernetes/loading.js';
import { findDocuments } from '../../repo/documents.js';
import { defineQuery, type Db } from '../../workspace/query.js';
import { findLegacyConfigs, mayHoldLegacyConfig, type LegacyConfig } from './legacy-discovery.js';
import type { BgpAdvertisement, CommunityUse, Parts } from './model.js';
import { addMetallbPools, METALLB, type PoolSource } from './pool.js';
import { shapeOfLegacy } from './shape.js';

export const legacyConfigs = defineQuery('legacy MetalLB configurations', (db) =>
  findDocuments(db, (file) => mayHoldManifests(file) && mayHoldLegacyConfig(file.text)).flatMap((file) =>
    findLegacyConfigs(file, db),
  ),
);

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

export function partsOfLegacy(db: Db, { root, at }: LegacyConfig): Parts {
  const format = 'legacy';
  const items = itemsAt(root, 'address-pools');
  const pools = addMetallbPools(db, items.map(sourceOf));
  const layer2 = items.flatMap((item) => stringAt(item, 'protocol') ?? []).filter(({ value }) => value === 'layer2');
  const attachments = layer2.map((protocol) => attach(arpAnnouncers, { provider: METALLB, at: protocol }));
  const advertised = items.flatMap((item, index): BgpAdvertisement[] =>
    stringAt(item, 'protocol')?.value === 'bgp'
      ? itemsAt(item, 'bgp-advertisements').map((spec) => ({ format, spec, pools: pools.slice(index, index + 1) }))
      : [],
  );
  const communities = valueAt(root, 'bgp-communities');
  const aliases = new Set(entriesAt(communities).keys());
  const used = communities?.kind === 'unknown' ? [] : advertised.flatMap(({ spec }) => itemsAt(spec, 'communities'));
  return {
    fragments: [{ path: at.file.path, at, pools, attachments }],
    shapes: [shapeOfLegacy(root)],
    // The schema knows which fields the legacy form requires.
    peers: itemsAt(root, 'peers').map((spec) => ({ format, at: spec, spec, partial: true })),
    bgpAdvertisements: advertised,
    communityUses: [
      ...[...entriesAt(communities).values()].map(({ value }): CommunityUse => ({ format, value, aliases: undefined })),
      ...used.map((value): CommunityUse => ({ format, value, aliases })),
    ],
  };
}
