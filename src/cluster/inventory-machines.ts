import { claims, inventories } from '../ansible/discovery/registry.js';
import { connectionOf, type Inventory } from '../ansible/index.js';
import { defineQuery } from '../workspace/query.js';
import type { Fragment } from './fragment.js';

function machinesOf(inventory: Inventory): Fragment {
  const { name, path, at, files } = inventory;
  const nodes = [...inventory.hosts.values()].map((host) => ({
    name: host.name,
    at: host.at,
    roles: [],
    ...connectionOf(inventory, host),
  }));
  return { installer: 'ansible', machinesOnly: true, name, path, at, files, nodes };
}

/** An inventory that no installer reads still shows which addresses are taken. */
export const inventoryMachines = defineQuery('machines of plain inventories', (db): Fragment[] => {
  const claimed = new Set(db.get(claims).map(({ inventory }) => inventory));
  return db
    .get(inventories)
    .filter((inventory) => !claimed.has(inventory) && inventory.hosts.size > 0)
    .map(machinesOf);
});
