import { ancestorsOf, isWithin } from '../../core/paths.js';
import type { SourceFile } from '../../core/source-file.js';
import { itemsAt, stringAt, valueAt, type MapValue, type StringValue, type Value } from '../../core/value.js';
import type { Host, Inventory } from '../inventory.js';
import { listed, mapsIn, textArgument } from './actions.js';
import { documentOf } from './files.js';
import { selectHosts } from './host-patterns.js';
import type { Play } from './model.js';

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

const ROLE_KEYWORDS = /^(role|name|when|tags|vars|become.*|delegate_to|environment|run_once)$/;

function parametersOf(entry: Value): MapValue[] {
  if (entry.kind !== 'map') return [];
  const inline = { ...entry, entries: new Map([...entry.entries].filter(([key]) => !ROLE_KEYWORDS.test(key))) };
  return mapsIn([valueAt(entry, 'vars'), inline]);
}

/** The roles that a play lists or includes. */
export function roleRunsIn(play: Play): RoleRun[] {
  const listedRoles = itemsAt(play.node, 'roles').map((entry) => ({
    role: stringAt(entry) ?? stringAt(entry, 'role') ?? stringAt(entry, 'name'),
    vars: parametersOf(entry),
  }));
  const included = play.tasks
    .filter(({ module }) => /^(include|import)_role$/.test(module))
    .map((task) => ({ role: textArgument(task, 'name', 'role'), vars: [...(task.role?.vars ?? []), ...task.vars] }));
  const collections = listed(valueAt(play.node, 'collections')).flatMap((each) => stringAt(each)?.value ?? []);
  const { file: playbook, hosts: pattern, varsKnown } = play;
  return [...listedRoles, ...included].flatMap(({ role, vars }) =>
    role ? [{ role, collections, playbook, pattern, vars: [...play.vars, ...vars], varsKnown }] : [],
  );
}

/** The playbooks of collections that a playbook imports, each as one role. */
export function importedRunsIn(playbook: SourceFile): RoleRun[] {
  return itemsAt(documentOf(playbook)).flatMap((entry) => {
    const role = stringAt(entry, 'import_playbook') ?? stringAt(entry, 'ansible.builtin.import_playbook');
    if (!role || !/^\w+\.\w+\.(?!ya?ml$)\w+$/.test(role.value)) return [];
    const vars = mapsIn([valueAt(entry, 'vars')]);
    return [{ role, collections: [], playbook, pattern: undefined, vars, varsKnown: true }];
  });
}

/** The hosts of `inventory` that a run reaches. Among several projects, a playbook goes with the nearest inventories. */
export function hostsOfRun(run: RoleRun, inventory: Inventory, all: readonly Inventory[]): readonly Host[] {
  const project = ancestorsOf(run.playbook.path).find((folder) => all.some(({ path }) => isWithin(path, folder)));
  if (project === undefined || !isWithin(inventory.path, project)) return [];
  return run.pattern ? (selectHosts(inventory, run.pattern) ?? []) : inventory.hostsOf('all');
}
