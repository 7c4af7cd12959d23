import { memoize, memoizeByText } from '../../core/collections.js';
import { stringValue } from '../../core/make-value.js';
import { isSecretName } from '../../core/secrets.js';
import { isEmpty, isScalar, type Value } from '../../core/value.js';
import { unknownAt } from '../../formats/jinja/index.js';
import type { Task } from '../playbooks/index.js';
import type { Scope } from '../playbooks/scope.js';
import type { PlayScope } from '../templating/index.js';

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

const visible = memoize((value: Value) => memoizeByText((name) => shown(name, value)));

/** What a template sees of a scope in one round of its task's loop. */
export function forRendering(scope: Scope, task: Task, bound: ReadonlyMap<string, Value>): PlayScope {
  const managed = stringValue(task.node, 'Ansible managed');
  return {
    isSetAtRunTime: (name) => !bound.has(name) && scope.doubtAbout(name) !== undefined,
    winner(name, fromInventory) {
      const { layer, value = name === 'ansible_managed' ? managed : undefined } =
        scope.winner(name, fromInventory) ?? {};
      // A blank default asks for a value, which may come from the command line.
      const isBlank = layer === 'role-defaults' && value && isScalar(value) && isEmpty(value);
      const chosen = bound.get(name) ?? (isBlank ? hidden(value) : value);
      return chosen && visible(chosen)(name);
    },
  };
}
