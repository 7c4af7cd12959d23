import { detailsOf, inventories, type Inventory } from '../../ansible/index.js';
import { groupBy } from '../../source/collections.js';
import { folderOf, nameOf } from '../../source/paths.js';
import { claimInventory } from '../ansible/index.js';
import type { Context, System } from '../system.js';
import { addCluster, addPlaceholders } from './add-cluster.js';
import { isFilled } from './groups.js';
import { buildCluster, kubesprayClusters } from './model.js';
import { isKubesprayInventory } from './recognise.js';
import { findRelease } from './release/choose.js';
import { KUBESPRAY } from './release/coverage.js';
import { loadTables } from './release/tables.js';
import { rules } from './rules/index.js';
import { runsOn } from './runs.js';
import { surroundingsOf } from './surroundings.js';
import { vendored } from './vendored.js';

export { addKubesprayCluster, type AddedCluster, type WrappedCluster } from './add-cluster.js';
export { releaseAt } from './release/choose.js';
export { KUBEAN } from './release/coverage.js';

/** The folder that holds the inventory's `group_vars`. */
function homeOf({ workspace }: Context, { path }: Inventory): string {
  return workspace.kind(path) === 'folder' ? path : folderOf(path);
}

/** After its folder, unless that is the root or holds several. */
function nameFor({ path }: Inventory, home: string, isAlone: boolean): string {
  const stem = nameOf(path).replace(/\.\w+$/, '');
  if (home === '') return stem || 'kubespray';
  return isAlone || path === home ? nameOf(home) : `${nameOf(home)}/${nameOf(path)}`;
}

async function derive(context: Context): Promise<void> {
  // An embedded inventory belongs to the system that found it.
  const found = context
    .all(inventories)
    .filter((inventory) => detailsOf(inventory).ingredients.workspace && isKubesprayInventory(inventory, context));
  if (found.length === 0) return;
  const tables = await loadTables();
  const paths = found.map(({ path }) => path);
  const inhabited = groupBy(found, (inventory) => (isFilled(inventory) ? homeOf(context, inventory) : undefined));

  for (const inventory of found) {
    const home = homeOf(context, inventory);
    // The sample's inventory.ini, with no host in any role, often stays beside the real file.
    if (!isFilled(inventory) && inhabited.has(home)) {
      claimInventory(context, inventory);
      continue;
    }
    const release = await findRelease(context, tables, inventory.path, paths);
    const { main, others } = runsOn(context, inventory, paths, tables);
    const ingredients = { inventory, tables, release, surroundings: surroundingsOf(context) };
    const cluster = buildCluster({ ...ingredients, extraVars: main });
    claimInventory(context, inventory, cluster.inventory);
    if (cluster.inventory.rejected) continue;
    for (const extraVars of others) context.add(kubesprayClusters, buildCluster({ ...ingredients, extraVars }));
    const files = [main, ...others].flat().map(({ file }) => file.path);
    for (const path of files) context.checked(path, 'variables');
    addPlaceholders(context, cluster);
    const declared = context.declaredClusters.find(({ name }) => name === inventory.name);
    addCluster(context, cluster, {
      installer: 'kubespray',
      name: declared?.name ?? nameFor(inventory, home, (inhabited.get(home)?.length ?? 1) === 1),
      files,
      joinKey: cluster.hostsKnown ? undefined : `folder:${home}`,
    });
  }
}

export const kubespray: System = {
  name: 'kubespray',
  installers: ['kubespray'],
  coverage: { kubespray: KUBESPRAY },
  rules,
  vendored,
  derive,
};
