import { hiddenFiles, lostPaths } from '../repo/listing.js';
import { declaredClusters } from '../repo/scope.js';
import { baseRevision, defineComparison, defineQuery, type Db } from '../workspace/query.js';
import { clusters } from './assemble.js';
import type { Cluster } from './cluster.js';
import { pairClusters } from './pair.js';

/** Which cluster of the head is which of the base. */
export const pairing = defineQuery('pairing', (db) =>
  pairClusters(
    db.get(baseRevision)?.get(clusters) ?? [],
    db.get(clusters),
    new Set(db.get(declaredClusters).map(({ name }) => name)),
  ),
);

/** Whether one of the cluster's files cannot be read in that revision. */
export function isHiddenIn(db: Db, { files }: Cluster): boolean {
  const hidden = db.get(hiddenFiles);
  return (
    db.get(lostPaths).some((path) => files.has(path)) ||
    (hidden.size > 0 && [...files].some((path) => hidden.has(path)))
  );
}

/** Each cluster before and after a change, unless a file is unread, whose values would seem to have been removed. */
export const changes = defineComparison('changes', (sides) =>
  sides.after
    .get(pairing)
    .pairs.filter(({ before, after }) =>
      [sides.before, sides.after].every((db) => !isHiddenIn(db, before) && !isHiddenIn(db, after)),
    ),
);
