import { attach, fragments } from '../../cluster/fragment.js';
import { arpAnnouncers } from '../../cluster/pools.js';
import type { ToolRelease } from '../../finding/release.js';
import { defineSubject } from '../../finding/subject.js';
import { groupBy } from '../../source/collections.js';
import { folderOf } from '../../source/paths.js';
import { itemsAt, stringAt, valueAt } from '../../source/value.js';
import { declaresKind, withLayers, type Layered, type Manifest, type ManifestOwner } from '../kubernetes/index.js';
import type { Context } from '../system.js';
import { candidateFinder, covers } from './coverage.js';
import { bgpAdvertisements, communityUses, peers, shapes, sites, type PoolResource } from './model.js';
import { addMetallbPools, METALLB, type PoolSource } from './pool.js';
import { releaseFor } from './release.js';
import { shapeOfResource } from './shape.js';

export const GROUP = 'metallb.io/';
const API_VERSION = /^[ \t-]{0,40}"?apiVersion"?\s{0,8}:?\s{0,8}["']?metallb\.io\//m;

export const RESOURCE_OWNER: ManifestOwner = {
  kind: 'metallb',
  isOwn: (text) =>
    text.includes(GROUP) &&
    (API_VERSION.test(text) || text.includes(`"${GROUP}v`)) &&
    declaresKind(text, (kind) => /pool|adv|peer|^communit|^bfd/i.test(kind)),
  owns: ({ apiVersion }) => apiVersion.startsWith(GROUP),
};

/** Every object of MetalLB's API group. */
export const resources = defineSubject<Manifest>('MetalLB resources');

/** The paths of files that hold such objects but could not be read. */
export const unreadFiles = defineSubject<string>('unread MetalLB files');

function ofKind(all: readonly Layered[], ...kinds: readonly string[]): Layered[] {
  return all.filter(({ kind }) => kinds.includes(kind));
}

function sourceOf({ name = 'pool', at, root, isPatch, isPatched }: Layered): PoolSource {
  const addresses = valueAt(root, 'spec', 'addresses');
  // The schema reports a list that is not there.
  const partial = isPatch || isPatched || addresses === undefined || addresses.kind === 'null';
  return { name, at, addresses, partial, document: at.file };
}

function addSite(
  context: Context,
  folder: string,
  all: readonly Layered[],
  aliases: ReadonlySet<string>,
  readable: boolean,
): void {
  let found: ToolRelease | undefined;
  const release = (): ToolRelease => (found ??= releaseFor(context.workspace, folder));
  const poolResources = ofKind(all, 'IPAddressPool', 'AddressPool');
  const pools = addMetallbPools(context, poolResources.map(sourceOf)).flatMap((pool, index): PoolResource[] => {
    const resource = poolResources[index];
    return resource ? [{ resource, pool }] : [];
  });
  const applied = pools.filter(({ resource }) => !resource.isPatched);
  for (const { resource, pool } of applied)
    context.add(fragments, { path: resource.at.file.path, at: resource.at, pools: [pool] });

  for (const { at } of applied.length > 0 ? ofKind(all, 'L2Advertisement').slice(0, 1) : [])
    context.add(fragments, { path: at.file.path, at, attachments: [attach(arpAnnouncers, { provider: METALLB, at })] });

  const candidatesFor = candidateFinder(ofKind(all, 'BGPAdvertisement'));
  const coveredBy = groupBy(
    applied.flatMap(({ resource, pool }) =>
      candidatesFor(resource)
        .filter((advertisement) => covers(advertisement, resource))
        .map((advertisement) => ({ advertisement, pool })),
    ),
    ({ advertisement }) => advertisement,
  );

  const format = 'resource';
  for (const resource of all) {
    const shape = shapeOfResource(resource);
    context.add(shapes, { ...shape, release });
    const { root, kind, at } = resource;
    const spec = valueAt(root, 'spec');
    if (!spec) continue;
    const partial = resource.isPatch || resource.isPatched;
    if (kind === 'BGPPeer') context.add(peers, { format, at, spec, partial: partial || shape.violations.length > 0 });
    if (kind === 'Community')
      for (const value of itemsAt(spec, 'communities').flatMap((alias) => valueAt(alias, 'value') ?? []))
        context.add(communityUses, { format, value, aliases: undefined });
    if (kind === 'BGPAdvertisement') {
      const covered = partial ? [] : (coveredBy.get(resource) ?? []);
      context.add(bgpAdvertisements, { format, spec, pools: covered.map(({ pool }) => pool) });
      for (const value of itemsAt(spec, 'communities')) context.add(communityUses, { format, value, aliases });
    }
  }

  const advertisements = ofKind(all, 'L2Advertisement', 'BGPAdvertisement');
  const complete = readable && advertisements.every(({ isPatch, isPatched }) => !isPatch && !isPatched);
  context.add(sites, { resources: all, pools, advertisements, complete, release });
}

export function assembleResources(context: Context): void {
  const all = withLayers(context.workspace, context.all(resources));
  const unread = new Set(context.all(unreadFiles).map(folderOf));
  const aliases = new Set(
    ofKind(all, 'Community')
      .flatMap(({ root }) => itemsAt(root, 'spec', 'communities'))
      .flatMap((alias) => stringAt(alias, 'name')?.value ?? []),
  );
  for (const [folder, siblings] of groupBy(all, ({ at }) => folderOf(at.file.path)))
    addSite(context, folder, siblings, aliases, !unread.has(folder));
}
