import { mayRunOn, namesInventory, playbookCommands } from '../../ansible/commands.js';
import { inventories } from '../../ansible/discovery/registry.js';
import { withRunTime, type Inventory } from '../../ansible/index.js';
import { asPlayed, type HostedRun } from '../../ansible/playbooks/as-played.js';
import { documentOf } from '../../ansible/playbooks/files.js';
import { playbookIndex } from '../../ansible/playbooks/index.js';
import { hostsOfRun, importedRunsIn, roleRunsIn, type RoleRun } from '../../ansible/playbooks/role-runs.js';
import { nameOf } from '../../core/paths.js';
import type { MapValue } from '../../core/value.js';
import { filesWithRole } from '../../repo/files.js';
import { reasonToLeave } from '../../repo/scope.js';
import type { Db } from '../../workspace/query.js';
import type { Product } from './product.js';

const OTHER_WORK = /upgrade|reset|reboot|uninstall|remove|post|backup/;
const COLLECTION_PLAYBOOK = 'k3s.orchestration.site';

/** The uses of roles that are named after the product, in the owner's playbooks. */
export function installingRuns({ name }: Product, db: Db): RoleRun[] {
  const naming = filesWithRole(db, 'yaml').filter(({ text }) => text.includes(name));
  if (naming.length === 0) return [];
  const isNamed = new RegExp(`(^|[^a-z0-9])${name}([^a-z0-9]|$)`);
  const importing = naming.filter(({ text }) => text.includes('import_playbook'));
  return [
    ...db.get(playbookIndex).plays.flatMap(roleRunsIn),
    ...importing.flatMap((file) => importedRunsIn(db, file)),
  ].filter(
    ({ role, playbook }) =>
      isNamed.test(role.value) && !OTHER_WORK.test(role.value) && reasonToLeave(db, playbook.path) === undefined,
  );
}

/** The files that every command which installs from this inventory passes with `-e @FILE`. */
function passedVariables(inventory: Inventory, runs: readonly RoleRun[], db: Db): MapValue[] {
  const playbooks = new Set([COLLECTION_PLAYBOOK, ...runs.map(({ playbook }) => nameOf(playbook.path))]);
  const [first = [], ...others] = db
    .get(playbookCommands)
    .filter((command) => (db.get(inventories).length === 1 || namesInventory(command)) && mayRunOn(command, inventory))
    .filter(({ argv }) => argv.some(({ text }) => playbooks.has(nameOf(text))))
    .map(({ variablesFiles }) => variablesFiles);
  return first
    .filter((path) => others.every((paths) => paths.includes(path)) && !inventory.files.has(path))
    .map((path) => documentOf(db.read(path)))
    .filter((root) => root?.kind === 'map');
}

export function runsOn(inventory: Inventory, runs: readonly RoleRun[], db: Db): HostedRun[] {
  return runs
    .map((run) => ({ ...run, hosts: hostsOfRun(run, inventory, db.get(inventories)) }))
    .filter(({ hosts }) => hosts.length > 0);
}

export function isWithoutHosts(run: RoleRun, db: Db): boolean {
  return db.get(inventories).every((inventory) => runsOn(inventory, [run], db).length === 0);
}

/** The inventory with all that the roles are given, and the mappings that this adds. */
export function asInstalled(
  written: Inventory,
  runs: readonly HostedRun[],
  db: Db,
): { inventory: Inventory; added: MapValue[] } {
  const extraVars = passedVariables(written, runs, db);
  return {
    inventory: asPlayed(extraVars.length > 0 ? withRunTime(written, { extraVars }) : written, runs),
    added: [...runs.flatMap(({ vars }) => vars), ...extraVars],
  };
}
