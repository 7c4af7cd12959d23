import { baseRevision, defineQuery, type Db } from '../../../workspace/query.js';
import { estates } from '../../discovery/estate.js';
import type { Inventory } from '../../inventory.js';

/** A group or host that an inventory had before the change. */
export interface Loss {
  readonly inventory: Inventory;
  /** The new name, if a new group has the same hosts or a new host the same address. */
  readonly renamedTo: string | undefined;
}

const pairs = defineQuery('inventories before and after', (db) => {
  const inventoriesOf = (side: Db | undefined): Inventory[] =>
    side?.get(estates).flatMap(({ inventories }) => inventories.filter(({ hostsKnown }) => hostsKnown)) ?? [];
  const earlier = new Map(inventoriesOf(db.get(baseRevision)).map((each) => [each.name, each]));
  return inventoriesOf(db).flatMap((after) => {
    const before = earlier.get(after.name);
    return before ? [{ before, after }] : [];
  });
});

const only = (names: readonly string[]): string | undefined => (names.length === 1 ? names[0] : undefined);

export const groupLosses = defineQuery('losses of a group', (db, name: string): readonly Loss[] =>
  db.get(pairs).flatMap(({ before, after }) => {
    if (!before.groups.has(name) || after.groups.has(name) || after.hosts.has(name)) return [];
    const members = (side: Inventory, group: string): string =>
      side
        .hostsOf(group)
        .map((host) => host.name)
        .sort()
        .join();
    const old = members(before, name);
    const added = [...after.groups.keys()].filter((group) => !before.groups.has(group));
    return [
      { inventory: after, renamedTo: only(added.filter((group) => old !== '' && members(after, group) === old)) },
    ];
  }),
);

export const hostLosses = defineQuery('losses of a host', (db, name: string): readonly Loss[] =>
  db.get(pairs).flatMap(({ before, after }) => {
    const host = before.hosts.get(name);
    if (!host || after.hosts.has(name)) return [];
    const addressOf = (side: Inventory, each: typeof host): string => {
      const value = side.variable(each, 'ansible_host')?.value;
      return value?.kind === 'string' ? value.value : each.name;
    };
    const heirs = [...after.hosts.values()].filter(
      (each) => !before.hosts.has(each.name) && addressOf(after, each) === addressOf(before, host),
    );
    return [{ inventory: after, renamedTo: only(heirs.map((each) => each.name)) }];
  }),
);
