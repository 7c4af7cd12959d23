import { connectionOf, inventories, type Inventory } from '../../ansible/index.js';
import { fragments, type Fragment } from '../../cluster/fragment.js';
import type { Context } from '../system.js';
import { claims } from './registry.js';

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
export function addUnclaimedMachines(context: Context): void {
  const claimed = new Set(context.all(claims).map(({ inventory }) => inventory));
  for (const inventory of context.all(inventories))
    if (!claimed.has(inventory) && inventory.hosts.size > 0) context.add(fragments, machinesOf(inventory));
}
