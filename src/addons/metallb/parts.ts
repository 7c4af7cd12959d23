import { defineQuery, type Query } from '../../workspace/query.js';
import { legacyConfigs, partsOfLegacy } from './legacy.js';
import type { Parts } from './model.js';
import { communityAliases, partsOfSite, sites } from './resources.js';

const allParts = defineQuery('MetalLB parts', (db): Parts[] => [
  ...db.get(legacyConfigs).map((config) => partsOfLegacy(db, config)),
  ...db.get(sites).map((site) => partsOfSite(site, db.get(communityAliases))),
]);

function everyPart<T>(name: string, pick: (parts: Parts) => readonly T[]): Query<T[]> {
  return defineQuery(`MetalLB ${name}`, (db) => db.get(allParts).flatMap(pick));
}

export const poolFragments = everyPart('fragments', (parts) => parts.fragments);
export const shapes = everyPart('shapes', (parts) => parts.shapes);
export const peers = everyPart('peers', (parts) => parts.peers);
export const bgpAdvertisements = everyPart('BGP advertisements', (parts) => parts.bgpAdvertisements);
export const communityUses = everyPart('communities', (parts) => parts.communityUses);
