import { attach } from '../../cluster/attachment.js';
import { arpAnnouncers } from '../../cluster/pools.js';
import { groupBy, lazy } from '../../core/collections.js';
import { folderOf } from '../../core/paths.js';
import { itemsAt, stringAt, valueAt, type Value } from '../../core/value.js';
import { asApplied, declaresKind, type Applied, type ManifestOwner } from '../../kubernetes/index.js';
import { loadManifests, mayHoldManifests } from '../../kubernetes/loading.js';
import type { Target } from '../../kubernetes/target.js';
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

function ofKind(all: readonly Applied[], ...kinds: readonly string[]): Applied[] {
  return all.filter(({ kind }) => kinds.includes(kind));
}

function sourceOf({ name = 'pool', at, root, isPatch, isPatched }: Applied): PoolSource {
  const addresses = valueAt(root, 'spec', 'addresses');
  // The schema reports a list that is not there.
  const partial = isPatch || isPatched || addresses === undefined || addresses.kind === 'null';
  return { name, at, addresses, partial, document: at.file };
}

const folderOfResource = ({ written }: Applied): string => folderOf(written.file.path);

function siteOf(
  db: Db,
  all: readonly [Applied, ...Applied[]],
  readable: boolean,
  targets: readonly Target[] = [],
): Site {
  const poolResources = ofKind(all, 'IPAddressPool', 'AddressPool');
  const pools = addMetallbPools(db, poolResources.map(sourceOf)).flatMap((pool, index): PoolResource[] => {
    const resource = poolResources[index];
    return resource ? [{ resource, pool }] : [];
  });
  const advertisements = ofKind(all, 'L2Advertisement', 'BGPAdvertisement');
  const complete = readable && advertisements.every(({ isPatch, isPatched }) => !isPatch && !isPatched);
  const release = lazy(() => releaseFor(db, folderOfResource(all[0])));
  return { targets, resources: all, pools, advertisements, complete, release };
}

export const sites = defineQuery('MetalLB sites', (db) => {
  const unread = new Set(db.get(unreadFiles).map(folderOf));
  const all = asApplied(db, db.get(resources));
  const held = all.flatMap((resource, index) => resource.targets.map((target) => ({ resource, index, target })));
  const alike = groupBy(groupBy(held, ({ target }) => target).values(), (members) =>
    members.map(({ index }) => index).join(),
  );
  const heldFolders = new Set(held.map(({ resource }) => folderOfResource(resource)));
  const byFolder = groupBy(all, (resource) => (resource.targets.length === 0 ? folderOfResource(resource) : undefined));
  return [
    ...[...alike.values()].map((group) => {
      const [[first, ...others]] = group;
      const members: [Applied, ...Applied[]] = [first.resource, ...others.map(({ resource }) => resource)];
      const readable = members.every((resource) => !unread.has(folderOfResource(resource)));
      return siteOf(
        db,
        members,
        readable,
        group.map(([{ target }]) => target),
      );
    }),
    // What a kustomization leaves out is only a part of its folder.
    ...[...byFolder].map(([folder, siblings]) => siteOf(db, siblings, !unread.has(folder) && !heldFolders.has(folder))),
  ];
});

function aliasesIn(all: readonly Applied[]): Value[] {
  return ofKind(all, 'Community').flatMap(({ root }) => itemsAt(root, 'spec', 'communities'));
}

export const communityAliases = defineQuery('MetalLB community names', (db) => {
  const aliases = db.get(sites).flatMap((site) => aliasesIn(site.resources));
  return new Set(aliases.flatMap((alias) => stringAt(alias, 'name')?.value ?? []));
});

export function partsOfSite({ resources: all, pools, release, targets }: Site, aliases: ReadonlySet<string>): Parts {
  // A resource that several sites share is offered to the clusters once.
  const homeOf = ({ home, targets: [first] }: Applied): string | undefined =>
    !first || targets.includes(first) ? home : undefined;
  const format = 'resource';
  const applied = pools.filter(({ resource }) => !resource.isPatched);
  const shapes = new Map(all.map((resource) => [resource, { ...shapeOfResource(resource), release }]));
  const specsOf = (kind: string): { resource: Applied; spec: Value; partial: boolean }[] =>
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
      ...applied.flatMap(({ resource, pool }) => {
        const path = homeOf(resource);
        return path === undefined ? [] : { path, at: resource.at, pools: [pool] };
      }),
      ...announcers.flatMap((resource) => {
        const [{ at }, path] = [resource, resource.targets.length > 0 ? homeOf(resource) : resource.at.file.path];
        return path === undefined ? [] : { path, at, attachments: [attach(arpAnnouncers, { provider: METALLB, at })] };
      }),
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
