import type { Known } from '../../core/fact.js';
import { defineCollection, defineQuery } from '../../workspace/query.js';
import { shapedObjects } from './faults.js';
import type { ShapedObject } from './shaped-object.js';

/** The Kubernetes release of one cluster. */
export interface ClusterRelease {
  readonly cluster: string;
  readonly version: Known<string>;
}

/** Each gives the releases of the clusters that a file is applied to, where the files show them. */
export const releaseFinders = defineCollection<(path: string) => readonly ClusterRelease[]>('release finders');

export interface DestinedObject extends ShapedObject {
  releases(): readonly ClusterRelease[];
}

export const destinedObjects = defineQuery('objects and their releases', (db): DestinedObject[] => {
  const finders = db.get(releaseFinders);
  return db
    .get(shapedObjects)
    .map((shaped) => ({ releases: () => finders.flatMap((find) => find(shaped.object.at.file.path)), ...shaped }));
});
