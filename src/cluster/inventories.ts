import { effectiveInventories } from '../ansible/discovery/registry.js';
import type { Inventory } from '../ansible/index.js';
import { groupBy } from '../core/collections.js';
import { defineQuery, type Db } from '../workspace/query.js';
import type { Cluster } from './cluster.js';

const inventoriesByFile = defineQuery('inventories by file', (db) =>
  groupBy(db.get(effectiveInventories), ({ at }) => at.file.path),
);

/** The inventory that a cluster is made of, if it is made of one. */
export function inventoryOf(cluster: Cluster, db: Db): Inventory | undefined {
  const candidates = [...cluster.files].flatMap((path) => db.get(inventoriesByFile).get(path) ?? []);
  return (
    candidates.find(({ name, path }) => name === cluster.name && path === cluster.path) ??
    candidates.find(({ name }) => name === cluster.name) ??
    candidates[0]
  );
}
