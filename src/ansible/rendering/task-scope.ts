import { stringValue } from '../../core/make-value.js';
import { groupBy, memoize, memoizeByText } from '../../core/collections.js';
import { ancestorsOf } from '../../core/paths.js';
import { isSecretName } from '../../core/secrets.js';
import { isEmpty, isScalar, valueAt, type MapValue, type Value } from '../../core/value.js';
import { unknownAt } from '../../formats/jinja/index.js';
import { declaredClusters } from '../../repo/scope.js';
import { defineQuery, type Db } from '../../workspace/query.js';
import type { Inventory } from '../inventory.js';
import { playbookIndex, type Play, type Task } from '../playbooks/index.js';
import type { PlayScope } from '../templating/index.js';

const GROUP_VARIABLES = /^(?:(.*)\/)?group_vars\/([^/]+?)(?:\.ya?ml|\.json)?(?:\/|$)/;

const hidden = memoize((value: Value): Value => (value.kind === 'boolean' ? value : unknownAt(value)));

/** Findings quote rendered lines, where a secret would no longer stand beside the name that gives it away. */
const withoutSecrets: (value: Value) => Value = memoize((value: Value): Value => {
  if (value.kind === 'list') return { ...value, items: value.items.map(withoutSecrets) };
  if (value.kind !== 'map') return value;
  const entries = [...value.entries].map(
    ([name, entry]) => [name, { ...entry, value: shown(name, entry.value) }] as const,
  );
  return { ...value, entries: new Map(entries) };
});

function shown(name: string, value: Value): Value {
  return isSecretName(name) ? hidden(value) : withoutSecrets(value);
}

function lastIn(maps: readonly MapValue[], name: string): Value | undefined {
  return valueAt(
    maps.findLast((map) => map.entries.has(name)),
    name,
  );
}

const groupFilesByFolder = defineQuery('group files by folder', (db) =>
  groupBy(db.files, (path) => (path.includes('group_vars/') ? (GROUP_VARIABLES.exec(path)?.[1] ?? '') : undefined)),
);

/** Whether something that the files do not settle may give a variable another value in the plays of a folder. */
export function uncertainNames(db: Db, inventory: Inventory, playFolder: string): (name: string) => boolean {
  const index = db.get(playbookIndex);
  const declared = new Set(db.get(declaredClusters).flatMap((cluster) => cluster.extraVars));
  const unread = [...new Set([playFolder, inventory.path, ...ancestorsOf(inventory.path).slice(0, 1)])]
    .flatMap((folder) => db.get(groupFilesByFolder).get(folder) ?? [])
    .filter((path) => !inventory.files.has(db.realPath(path) ?? path))
    .filter((path) => {
      const group = GROUP_VARIABLES.exec(path)?.[2] ?? '';
      return (
        inventory.hostsOf(group).length > 0 ||
        group === 'k8s_cluster' ||
        index.mayMakeGroup(group) ||
        index.mayLoad(path)
      );
    });
  return memoizeByText(
    (name) =>
      index.assignmentsOf(name).some(({ kind }) => kind !== 'default' && kind !== 'vars') ||
      index.looseFilesDefining(name).some((path) => !declared.has(path) && !inventory.files.has(path)) ||
      unread.some((path) => db.read(path)?.text.includes(name)),
  );
}

/** Ansible's precedence around the inventory, for one task and one round of its loop. */
export function taskScope(
  play: Play,
  task: Task,
  isUncertain: (name: string) => boolean,
  bound: ReadonlyMap<string, Value>,
): PlayScope {
  const roles = [...play.roles, ...(task.role ? [task.role] : [])];
  const aboveInventory = [...play.vars, ...roles.flatMap((role) => role.vars), ...task.vars];
  const defaults = roles.flatMap((role) => role.defaults);
  const managed = stringValue(task.node, 'Ansible managed');
  const strong = memoizeByText((name) => lastIn(aboveInventory, name));
  const weak = memoizeByText((name) => {
    const value = lastIn(defaults, name) ?? (name === 'ansible_managed' ? managed : undefined);
    // A blank default asks for a value, which may come from the command line.
    return value && isScalar(value) && isEmpty(value) ? hidden(value) : value;
  });
  const visible = memoize((value: Value) => memoizeByText((name) => shown(name, value)));
  return {
    isSetAtRunTime: (name) => !bound.has(name) && isUncertain(name),
    winner(name, fromInventory) {
      const extra = fromInventory?.layer === 'extra-vars' ? fromInventory.value : undefined;
      const value = bound.get(name) ?? extra ?? strong(name) ?? fromInventory?.value ?? weak(name);
      return value && visible(value)(name);
    },
  };
}
