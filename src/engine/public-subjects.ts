import type { Inventory } from '../ansible/inventory.js';
import { changes as allChanges, clusters as allClusters, isInstalled, type Cluster } from '../cluster/cluster.js';
import { narrowed, type Change, type Subject } from '../finding/subject.js';
import { effectiveInventories } from './effective-inventories.js';

/** Every inventory that Ansible accepts, with the groups, defaults and extra variables of the installer that reads it. */
export const inventories: Subject<Inventory> = effectiveInventories;

/** Every cluster that a known installer describes. */
export const clusters: Subject<Cluster> = narrowed(allClusters, isInstalled);

/** Every such cluster before and after a change. Rules on it run only with a base. */
export const changes: Subject<Change<Cluster>> = narrowed(
  allChanges,
  ({ before, after }) => isInstalled(before) && isInstalled(after),
);
