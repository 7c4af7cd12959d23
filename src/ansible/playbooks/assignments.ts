import { memoize } from '../../core/collections.js';
import type { SourceFile } from '../../core/source-file.js';
import { entriesAt, itemsAt, stringAt, valueAt, type MapValue, type Value } from '../../core/value.js';
import { actionOf, listed, mapsIn, nodesIn, textArgument } from './actions.js';
import { documentOf } from './files.js';
import type { Assignment } from './model.js';

function keysOf(map: Value | undefined, kind: Assignment['kind']): Assignment[] {
  return [...entriesAt(map)].map(([name, { key }]) => ({ name, at: key, kind }));
}

function namedBy(value: Value | undefined, kind: Assignment['kind']): Assignment[] {
  return value?.kind === 'string' ? [{ name: value.value, at: value, kind }] : [];
}

export const assignmentsOfNode = memoize((node: MapValue): readonly Assignment[] => {
  const action = actionOf(node);
  const set = /^(set_fact|add_host)$/.test(action.module) ? [...action.args] : [];
  const roles = mapsIn(itemsAt(node, 'roles'));
  return [
    ...[...listed(valueAt(node, 'vars')), ...roles, ...roles.map((role) => valueAt(role, 'vars'))].flatMap((map) =>
      keysOf(map, 'vars'),
    ),
    ...set.map(([name, at]): Assignment => ({ name, at, kind: 'set' })),
    ...namedBy(action.module === 'include_vars' ? textArgument(action, 'name') : undefined, 'set'),
    ...namedBy(stringAt(node, 'register'), 'result'),
    ...['loop_var', 'index_var'].flatMap((key) => namedBy(stringAt(node, 'loop_control', key), 'loop')),
    ...itemsAt(node, 'vars_prompt').flatMap((prompt) => namedBy(stringAt(prompt, 'name'), 'prompt')),
  ];
});

/** What a playbook, a task file, or a role's defaults or vars file assigns. */
export const assignmentsIn = memoize((file: SourceFile): readonly Assignment[] => {
  const document = documentOf(file);
  if (document?.kind === 'map') return keysOf(document, /(^|\/)defaults\//.test(file.path) ? 'default' : 'vars');
  return nodesIn(document).flatMap(assignmentsOfNode);
});
