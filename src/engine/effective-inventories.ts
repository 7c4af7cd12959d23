import { inventories, type Inventory } from '../ansible/index.js';
import type { Cluster } from '../cluster/cluster.js';
import { defineSubject } from '../finding/subject.js';
import { groupBy, memoize } from '../source/collections.js';
import { claims } from '../systems/ansible/index.js';
import type { Context } from '../systems/system.js';

/** Every inventory that Ansible accepts, with the groups, defaults and extra variables of the installer that reads it. */
export const effectiveInventories = defineSubject<Inventory>('effective inventories');

export function addEffectiveInventories(context: Context): void {
  const claimed = groupBy(context.all(claims), ({ inventory }) => inventory);
  for (const inventory of context.all(inventories)) {
    const views = claimed.get(inventory)?.map(({ asInstallerSeesIt }) => asInstallerSeesIt) ?? [inventory];
    for (const view of new Set(views)) context.add(effectiveInventories, view);
  }
}

const inventoriesByFile = memoize((context: Context) =>
  groupBy(context.all(effectiveInventories), ({ at }) => at.file.path),
);

/** The inventory that a cluster is made of, if it is made of one. */
export function inventoryOf(cluster: Cluster, context: Context): Inventory | undefined {
  const candidates = [...cluster.files].flatMap((path) => inventoriesByFile(context).get(path) ?? []);
  return (
    candidates.find(({ name, path }) => name === cluster.name && path === cluster.path) ??
    candidates.find(({ name }) => name === cluster.name) ??
    candidates[0]
  );
}
