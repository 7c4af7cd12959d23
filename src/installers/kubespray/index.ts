import { fileInventories, firmClaims, type Claim } from '../../ansible/discovery/registry.js';
import type { Inventory } from '../../ansible/index.js';
import { fragments } from '../../cluster/fragment.js';
import { upgraders } from '../../cluster/upgrade.js';
import { groupBy } from '../../core/collections.js';
import { folderOf, nameOf } from '../../core/paths.js';
import { components } from '../../kubernetes/components/component.js';
import { listChecked } from '../../repo/listing.js';
import { declaredClusters, vendoredCopies } from '../../repo/scope.js';
import type { System } from '../../repo/system.js';
import { defineQuery, supply, type Db } from '../../workspace/query.js';
import { addPlaceholders, fragmentOf, installations, type Installation } from './add-cluster.js';
import { isFilled } from './groups.js';
import { buildCluster } from './model.js';
import { isKubesprayInventory } from './recognise.js';
import { findRelease } from './release/choose.js';
import { KUBESPRAY } from './release/coverage.js';
import { loadTables } from './release/tables.js';
import { passedFlagsOf } from './rules/assertions/passed-flags.js';
import { rules } from './rules/index.js';
import { runsOn } from './runs.js';
import { signs } from './signs.js';
import { ownSurroundings } from './surroundings.js';
import { vendored } from './vendored.js';
import { upgrader } from './upgrade.js';

export {
  installations,
  kubesprayClusters,
  wrapKubespray,
  type AddedCluster,
  type WrappedCluster,
} from './add-cluster.js';
export { releaseAt } from './release/choose.js';
export { KUBEAN } from './release/coverage.js';
export { loadTables, type Build } from './release/tables.js';
export { defaultKubernetes, stopsAlong, type Leg } from './upgrade.js';
export { kubesprayChange } from './rules/changes/pair.js';

/** The folder that holds the inventory's `group_vars`. */
function homeOf(db: Db, { path }: Inventory): string {
  return db.kind(path) === 'folder' ? path : folderOf(path);
}

/** After its folder, unless that is the root or holds several. */
function nameFor({ path }: Inventory, home: string, isAlone: boolean): string {
  const stem = nameOf(path).replace(/\.\w+$/, '');
  if (home === '') return stem || 'kubespray';
  return isAlone || path === home ? nameOf(home) : `${nameOf(home)}/${nameOf(path)}`;
}

const ownClusters = defineQuery('Kubespray inventories', (db): { claim: Claim; installation?: Installation }[] => {
  const found = db.get(fileInventories).filter((inventory) => isKubesprayInventory(inventory, db));
  if (found.length === 0) return [];
  const tables = loadTables();
  const paths = found.map(({ path }) => path);
  const inhabited = groupBy(found, (inventory) => (isFilled(inventory) ? homeOf(db, inventory) : undefined));

  return found.map((inventory) => {
    const home = homeOf(db, inventory);
    // The sample's inventory.ini, with no host in any role, often stays beside the real file.
    if (!isFilled(inventory) && inhabited.has(home)) return { claim: { inventory, asInstallerSeesIt: inventory } };
    const release = findRelease(db, tables, inventory.path, paths);
    const { main, others } = runsOn(db, inventory, paths, tables);
    const ingredients = { inventory, tables, release, surroundings: db.get(ownSurroundings) };
    const cluster = buildCluster({ ...ingredients, extraVars: main });
    const claim = { inventory, asInstallerSeesIt: cluster.inventory };
    if (cluster.inventory.rejected) return { claim };
    const files = [main, ...others].flat().map(({ file }) => file.path);
    for (const path of files) listChecked(db, path, 'variables');
    addPlaceholders(db, cluster);
    const declared = db.get(declaredClusters).find(({ name }) => name === inventory.name);
    const installation = {
      cluster,
      otherRuns: others.map((extraVars) => buildCluster({ ...ingredients, extraVars })),
      identity: {
        installer: 'kubespray',
        name: declared?.name ?? nameFor(inventory, home, (inhabited.get(home)?.length ?? 1) === 1),
        files,
        joinKey: cluster.hostsKnown ? undefined : `folder:${home}`,
      },
    };
    return { claim, installation };
  });
});

export const kubespray: System = {
  name: 'kubespray',
  installers: ['kubespray'],
  coverage: { kubespray: KUBESPRAY },
  rules,
  supplies: [
    supply(upgraders, () => [upgrader]),
    ...signs,
    supply(vendoredCopies, (db) => [vendored(db)]),
    supply(firmClaims, (db) => db.get(ownClusters).map(({ claim }) => claim)),
    supply(installations, (db) => db.get(ownClusters).flatMap(({ installation }) => installation ?? [])),
    supply(fragments, (db) => db.get(installations).map((installation) => fragmentOf(db, installation))),
    supply(components, (db) => db.get(installations).flatMap(({ cluster }) => passedFlagsOf(cluster))),
  ],
};
