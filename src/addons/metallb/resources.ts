import { attach } from '../../cluster/attachment.js';
import { arpAnnouncers } from '../../cluster/pools.js';
import { groupBy, lazy } from '../../core/collections.js';
import { folderOf } from '../../core/paths.js';
import { itemsAt, stringAt, valueAt, type Value } from '../../core/value.js';
import { declaresKind, withLayers, type Layered, type ManifestOwner } from '../../kubernetes/index.js';
import { loadManifests, mayHoldManifests } from '../../kubernetes/loading.js';
import { findDocuments } from '../../repo/documents.js';
import { defineQuery, type Db } from '../../workspace/query.js';
import { candidateFinder, covers } from './coverage.js';
import type { CommunityUse, Parts, PoolResource, Site } from './model.js';
import { addMetallbPools, METALLB, type PoolSource } from './pool.js';
import { releaseFor } from './release.js';
import { shapeOfResource } from './shape.js';

export const GROUP = 'metallb.io/';
const API_VERSION = /^[ \t-]{0,40}"?apiVersion"?\s{0,8}:?\s{0,8}["']?metallb\.io\//m;

const RESOURCE_OWNER: ManifestOwner = {
  kind: 'metallb',
  isOwn: (text) =>
    text.includes(GROUP) &&
    (API_VERSION.test(text) || text.includes(`"${GROUP}v`)) &&
    declaresKind(text, (kind) => /pool|adv|peer|^communit|^bfd/i.test(kind)),
  owns: ({ apiVersion }) => apiVersion.startsWith(GROUP),
};

const resourceFiles = defineQuery('MetalLB files', (db) =>
  findDocuments(db, (file) => mayHoldManifests(file) && RESOURCE_OWNER.isOwn(file.text)).map((file) => ({
    path: file.path,
    manifests: loadManifests(file, db, RESOURCE_OWNER),
  })),
);

/** Every object of MetalLB's API group. */
export const resources = defineQuery('MetalLB resources', (db) =>
  db.get(resourceFiles).flatMap(({ manifests }) => manifests ?? []),
);

/** The paths of files that hold such objects but could not be read. */
export const unreadFiles = defineQuery('unread MetalLB files', (db) =>
  db.get(resourceFiles).flatMap(({ path, manifests }) => (manifests ? [] : path)),
);

function ofKind(all: readonly Layered[], ...kinds: readonly string[]): Layered[] {
  return all.filter(({ kind }) => kinds.includes(kind));
}

function sourceOf({ name = 'pool', at, root, isPatch, isPatched }: Layered): PoolSource {
  const addresses = valueAt(root, 'spec', 'addresses');
  // The schema reports a list that is not there.
  const partial = isPatch || isPatched || addresses === undefined || addresses.kind === 'null';
  return { name, at, addresses, partial, document: at.file };
}

function siteOf(db: Db, folder: string, all: readonly Layered[], readable: boolean): Site {
  const poolResources = ofKind(all, 'IPAddressPool', 'AddressPool');
  const pools = addMetallbPools(db, poolResources.map(sourceOf)).flatMap((pool, index): PoolResource[] => {
    const resource = poolResources[index];
    return resource ? [{ resource, pool }] : [];
  });
  const advertisements = ofKind(all, 'L2Advertisement', 'BGPAdvertisement');
  const complete = readable && advertisements.every(({ isPatch, isPatched }) => !isPatch && !isPatched);
  return { resources: all, pools, advertisements, complete, release: lazy(() => releaseFor(db, folder)) };
}

export const sites = defineQuery('MetalLB sites', (db) => {
  const unread = new Set(db.get(unreadFiles).map(folderOf));
  const byFolder = groupBy(withLayers(db, db.get(resources)), ({ at }) => folderOf(at.file.path));
  return [...byFolder].map(([folder, siblings]) => siteOf(db, folder, siblings, !unread.has(folder)));
});

function aliasesIn(all: readonly Layered[]): Value[] {
  return ofKind(all, 'Community').flatMap(({ root }) => itemsAt(root, 'spec', 'communities'));
}

export const communityAliases = defineQuery('MetalLB community names', (db) => {
  const aliases = db.get(sites).flatMap((site) => aliasesIn(site.resources));
  return new Set(aliases.flatMap((alias) => stringAt(alias, 'name')?.value ?? []));
});

export function partsOfSite({ resources: all, pools, release }: Site, aliases: ReadonlySet<string>): Parts {
  const format = 'resource';
  const applied = pools.filter(({ resource }) => !resource.isPatched);
  const shapes = new Map(all.map((resource) => [resource, { ...shapeOfResource(resource), release }]));
  const specsOf = (kind: string): { resource: Layered; spec: Value; partial: boolean }[] =>
    ofKind(all, kind).flatMap((resource) => {
      const spec = valueAt(resource.root, 'spec');
      return spec ? { resource, spec, partial: resource.isPatch || resource.isPatched } : [];
    });
  const advertised = specsOf('BGPAdvertisement');
  const defined = aliasesIn(all).flatMap((alias) => valueAt(alias, 'value') ?? []);
  const candidatesFor = candidateFinder(ofKind(all, 'BGPAdvertisement'));
  const coveredBy = groupBy(
    applied.flatMap(({ resource, pool }) =>
      candidatesFor(resource)
        .filter((advertisement) => covers(advertisement, resource))
        .map((advertisement) => ({ advertisement, pool })),
    ),
    ({ advertisement }) => advertisement,
  );
  const announcers = applied.length > 0 ? ofKind(all, 'L2Advertisement').slice(0, 1) : [];
  return {
    fragments: [
      ...applied.map(({ resource: { at }, pool }) => ({ path: at.file.path, at, pools: [pool] })),
      ...announcers.map(({ at }) => ({
        path: at.file.path,
        at,
        attachments: [attach(arpAnnouncers, { provider: METALLB, at })],
      })),
    ],
    shapes: [...shapes.values()],
    peers: specsOf('BGPPeer').map(({ resource, spec, partial }) => ({
      format,
      at: resource.at,
      spec,
      partial: partial || shapes.get(resource)?.violations.length !== 0,
    })),
    bgpAdvertisements: advertised.map(({ resource, spec, partial }) => ({
      format,
      spec,
      pools: (partial ? [] : (coveredBy.get(resource) ?? [])).map(({ pool }) => pool),
    })),
    communityUses: [
      ...defined.map((value): CommunityUse => ({ format, value, aliases: undefined })),
      ...advertised
        .flatMap(({ spec }) => itemsAt(spec, 'communities'))
        .map((value): CommunityUse => ({ format, value, aliases })),
    ],
  };
}
