import { isUnfilled } from '../../core/classify.js';
import { groupBy } from '../../core/collections.js';
import { didYouMean } from '../../core/suggest.js';
import { isEmpty, itemsAt, type StringValue } from '../../core/value.js';
import { isLeftOut, type Manifest } from '../../kubernetes/index.js';
import { defineQuery } from '../../workspace/query.js';
import { candidateFinder, covers } from './coverage.js';
import type { PoolResource, Site } from './model.js';
import { poolSets } from './pool.js';
import { sites } from './resources.js';

/** An advertisement names a pool that does not exist. */
export interface DanglingName {
  readonly name: StringValue;
  readonly siblings: readonly PoolResource[];
  readonly meant: PoolResource | undefined;
}

export interface UnadvertisedPool extends PoolResource {
  /** Its folder holds advertisements for other pools, so one for it would be there too. */
  readonly othersAdvertised: boolean;
  /** One that would cover it, but that its kustomization leaves out. */
  readonly unlisted: Manifest | undefined;
}

function namesIn({ advertisements }: Site): StringValue[] {
  return advertisements
    .flatMap(({ root }) => itemsAt(root, 'spec', 'ipAddressPools'))
    .filter((name) => name.kind === 'string');
}

/** The names that a site's advertisements give and its own pools do not answer to. */
function outsideNames(site: Site): StringValue[] {
  const own = new Set(site.pools.map(({ pool }) => pool.name));
  return namesIn(site).filter(({ value }) => !own.has(value));
}

/** Matches pools with advertisements. Both may be kept in other folders, such as a shared base, which clears them. */
const matches = defineQuery('MetalLB pools and advertisements', (db) => {
  const dangling: DanglingName[] = [];
  const unadvertised: UnadvertisedPool[] = [];
  const all = db.get(sites);
  const shared = all.filter(({ pools }) => pools.length === 0).flatMap(({ advertisements }) => advertisements);
  const namedFromAfar = groupBy(all.flatMap(outsideNames), ({ value }) => value);
  const everyName = new Set(db.get(poolSets).flatMap((pools) => pools.map(({ name }) => name)));
  const advertising = all.filter(({ advertisements }) => advertisements.length > 0).length;

  for (const site of all.filter(({ complete, pools }) => complete && pools.length > 0)) {
    const candidatesFor = candidateFinder([...site.advertisements, ...shared]);
    const misspeltKind = site.resources.some(
      ({ kind }) => /advert/i.test(kind) && !/^(L2|BGP)Advertisement$/.test(kind),
    );
    const silent = site.pools.filter(
      ({ resource, pool }) =>
        resource.kind === 'IPAddressPool' &&
        !resource.isPatch &&
        !isEmpty(pool.source.addresses) &&
        (namedFromAfar.get(pool.name) ?? []).every(({ file }) => isLeftOut(db, file.path, resource.at.file.path)) &&
        candidatesFor(resource).every(
          (advertisement) =>
            covers(advertisement, resource) === false ||
            isLeftOut(db, advertisement.at.file.path, resource.at.file.path),
        ),
    );

    const explained = new Set<PoolResource | undefined>();
    const namesKnown = site.pools.every(
      ({ resource }) => resource.name !== undefined && !isUnfilled(resource.name, 'name'),
    );
    for (const name of namesKnown ? outsideNames(site) : []) {
      const nearest = didYouMean(
        name.value,
        site.pools.map(({ pool }) => pool.name),
      );
      const meant =
        site.pools.find(({ pool }) => pool.name === nearest) ?? (silent.length === 1 ? silent[0] : undefined);
      // A pool of that name elsewhere may be another cluster's, but only a pool left silent here shows that.
      const mayBeElsewhere = everyName.has(name.value) && !(meant && silent.includes(meant) && advertising > 1);
      if (mayBeElsewhere || isUnfilled(name.value, 'name')) continue;
      explained.add(meant);
      dangling.push({ name, siblings: site.pools, meant });
    }

    for (const pool of misspeltKind ? [] : silent.filter((candidate) => !explained.has(candidate))) {
      const unlisted = candidatesFor(pool.resource).find((each) => covers(each, pool.resource) !== false);
      unadvertised.push({
        ...pool,
        othersAdvertised: site.advertisements.length > 0 || unlisted !== undefined,
        unlisted,
      });
    }
  }
  return { dangling, unadvertised };
});

export const danglingNames = defineQuery('dangling pool names', (db) => db.get(matches).dangling);
export const unadvertisedPools = defineQuery('unadvertised pools', (db) => db.get(matches).unadvertised);
