import { effectiveInventories } from '../ansible/discovery/registry.js';
import type { Inventory } from '../ansible/inventory.js';
import { clusters as allClusters } from '../cluster/assemble.js';
import { changes as allChanges } from '../cluster/changes.js';
import { isInstalled, type Cluster } from '../cluster/cluster.js';
import type { Change, Subject } from '../core/subject.js';
import { defineComparison, defineQuery } from '../workspace/query.js';

/** Every inventory that Ansible accepts, with the groups, defaults and extra variables of the installer that reads it. */
export const inventories: Subject<Inventory> = effectiveInventories;

const installedClusters = defineQuery('installed clusters', (db) => db.get(allClusters).filter(isInstalled));

/** Every cluster that a known installer describes, or whose roles are declared. */
export const clusters: Subject<Cluster> = installedClusters;

/** Every such cluster before and after a change. Rules on it run only with a base. */
export const changes: Subject<Change<Cluster>> = defineComparison('changes of installed clusters', (sides) =>
  sides.after.get(allChanges).filter(({ before, after }) => isInstalled(before) && isInstalled(after)),
);

export interface Fleet {
  readonly clusters: readonly Cluster[];
  readonly inventories: readonly Inventory[];
}

/** All clusters and inventories at once, for a rule that compares them. */
export const fleet: Subject<Fleet> = defineQuery('fleet', (db) => [
  { clusters: db.get(installedClusters), inventories: db.get(effectiveInventories) },
]);
