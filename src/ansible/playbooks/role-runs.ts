import { isWithin, folderOf } from '../../core/paths.js';
import type { SourceFile } from '../../core/source-file.js';
import { stringAt, valueAt, type MapValue, type StringValue, type Value } from '../../core/value.js';
import { byNearness } from '../../repo/nearness.js';
import type { Db } from '../../workspace/query.js';
import type { Host, Inventory } from '../inventory.js';
import { listed, mapsIn } from './actions.js';
import { selectHosts } from './host-patterns.js';
import type { Play } from './model.js';
import { playbookIn } from './play.js';
import { variablesGivenAt } from './scope.js';
import { IN_COLLECTION } from './search.js';

/** One use of a role, whether or not the repository holds that role. */
export interface RoleRun {
  readonly role: StringValue;
  /** The collections in which the play looks for a role with a short name. */
  readonly collections: readonly string[];
  readonly playbook: SourceFile;
  /** The play's pattern; none where an imported playbook chooses the hosts. */
  readonly pattern: Value | undefined;
  /** The play's variables, then the role's parameters: weakest first. */
  readonly vars: readonly MapValue[];
  readonly varsKnown: boolean;
}

/** The roles that a play lists or includes. */
export function roleRunsIn(play: Play): RoleRun[] {
  const collections = listed(valueAt(play.node, 'collections')).flatMap((each) => stringAt(each)?.value ?? []);
  const { file: playbook, hosts: pattern, varsKnown } = play;
  return play.run.roleUses.flatMap(({ name: role, via, site }) =>
    role.kind === 'string' && via !== 'dependency'
      ? [{ role, collections, playbook, pattern, vars: variablesGivenAt(play, site), varsKnown }]
      : [],
  );
}

/** The playbooks of collections that a playbook imports, each as one role. */
export function importedRunsIn(db: Db, playbook: SourceFile): RoleRun[] {
  return db.get(playbookIn, playbook).flatMap((entry) => {
    const role = 'imports' in entry ? stringAt(entry.imports.at) : undefined;
    if (!role || !IN_COLLECTION.test(role.value)) return [];
    const vars = mapsIn([valueAt(entry.node, 'vars')]);
    return [{ role, collections: [], playbook, pattern: undefined, vars, varsKnown: true }];
  });
}

/** The hosts of `inventory` that a run reaches. Among several projects, a playbook goes with the nearest inventories. */
export function hostsOfRun(run: RoleRun, inventory: Inventory, all: readonly Inventory[]): readonly Host[] {
  const { folder } = byNearness(all, ({ path }) => path)(folderOf(run.playbook.path));
  if (!isWithin(inventory.path, folder)) return [];
  return run.pattern ? (selectHosts(inventory, run.pattern) ?? []) : inventory.hostsOf('all');
}
