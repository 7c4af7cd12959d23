import type { ExplainedNode, ExplainedSetting } from '../../cluster/explained-nodes.js';
import { groupBy } from '../../core/collections.js';
import { isSecretName, MASK, maskedName, textHoldsSecret } from '../../core/secrets.js';
import { textAt } from '../../core/settings.js';
import { textOf } from '../../core/source-file.js';
import { isEmpty, type Value } from '../../core/value.js';
import { idOf, type Config } from './config/config.js';
import { GENERATED } from './config/generated.js';
import { nameOfMachine } from './fragment.js';
import { isGenerated, type Machine } from './machine.js';
import { isRealSecret, SECRET_KEY } from './secrets.js';
import { MAIN } from './shapes.js';
import type { Project } from './sources/project.js';

/** What lies beneath these is free text or whole objects, which often hold secrets. */
const FREE_TEXT =
  /^(?:contents?|manifest|pods?|auth|env|environment|variables|identityToken|extraManifestHeaders|headers|apiUrl)$/;
const RANDOM_TEXT = /[A-Za-z\d+/]{40}/;

interface Leaf {
  readonly path: readonly string[];
  readonly value: Value;
}

function leavesOf(value: Value, path: readonly string[]): Leaf[] {
  if (value.kind === 'list' && !isEmpty(value))
    return value.items.flatMap((item, index) => leavesOf(item, [...path, String(index)]));
  if (value.kind !== 'map' || isEmpty(value)) return [{ path, value }];
  return [...value.entries].flatMap(([key, entry]) => leavesOf(entry.value, [...path, key]));
}

function leavesByName(config: Config): Map<string, Leaf> {
  const leaves = config.flatMap((document) =>
    leavesOf(document, idOf(document) === MAIN ? [] : idOf(document).split('/')),
  );
  return new Map(leaves.map((leaf) => [leaf.path.join('.'), leaf]));
}

/** A key or token of the cluster is hidden even when secrets are asked for, and so is text that may hold one. */
function shown({ path, value }: Leaf, showSecrets: boolean): string {
  if (value.kind === 'unknown') return value.reason === 'encrypted' ? '(encrypted)' : '(known only at run time)';
  if (value.kind === 'list' || value.kind === 'map') return value.kind === 'list' ? '[]' : '{}';
  if (value.kind === 'null' || (value.kind === 'boolean' && textOf(value) !== 'off')) return String(value.value);
  const text = value.kind === 'number' ? String(value.value) : (textAt(value)?.value ?? '');
  if (text === GENERATED) return text;
  const key = path.at(-1) ?? '';
  const isClusterSecret =
    SECRET_KEY.test(key) ||
    (key !== 'image' && RANDOM_TEXT.test(text)) ||
    (value.kind === 'string' && isRealSecret(value));
  const mayBeSecret =
    path.some((step) => FREE_TEXT.test(step) || isSecretName(step)) || textHoldsSecret(text) || text.includes('\n');
  if (text !== '' && (isClusterSecret || (mayBeSecret && !showSecrets))) return MASK;
  return value.kind === 'number' ? text : JSON.stringify(text);
}

function settingsOf(machine: Machine, showSecrets: boolean): ExplainedSetting[] {
  const states = [...machine.history, machine.config].map(leavesByName);
  const places = ['the generated configuration', ...machine.layers.map(({ place }) => place)];
  const changes = states.flatMap((state, index) => {
    const [before, place = ''] = [states[index - 1], places[index]];
    const set = [...state]
      .filter(([name, { value }]) => before?.get(name)?.value !== value)
      .map(([name, leaf]) => {
        const isDefault = isGenerated(machine, leaf.value);
        return {
          name,
          value: shown(leaf, showSecrets),
          place: isDefault ? (places[0] ?? '') : place,
          at: isDefault ? undefined : leaf.value,
        };
      });
    const deleted = [...(before ?? [])]
      .filter(([name, { value }]) => !state.has(name) && !isEmpty(value))
      .map(([name]) => ({ name, value: '(deleted)', place, at: machine.layers[index - 1]?.patch.at }));
    return [...set, ...deleted];
  });
  return [...groupBy(changes.toReversed(), ({ name }) => name)]
    .filter(([name, [last]]) => states.at(-1)?.has(name) === true || last.value === '(deleted)')
    .map(([name, assignments]): ExplainedSetting => ({ name: maskedName(name), assignments }))
    .sort((left, right) => left.name.localeCompare(right.name, 'en', { numeric: true }));
}

export function explainedNodesOf({ name, machines, isLoose }: Project): ExplainedNode[] {
  return (isLoose ? machines.filter(({ isWhole }) => isWhole) : machines).map((machine) => ({
    name: nameOfMachine(machine),
    cluster: name ?? 'talos',
    at: machine.at,
    unreadable: [
      ...new Set(
        machine.layers.filter(({ patch }) => !patch.isComplete).map(({ patch }) => `a patch in ${patch.at.file.path}`),
      ),
    ],
    settings: (showSecrets) => settingsOf(machine, showSecrets),
  }));
}
