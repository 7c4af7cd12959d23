import { textAt } from '../../../core/settings.js';
import { entriesAt, isEmpty, valueAt, type ListValue, type MapValue, type Value } from '../../../core/value.js';
import { ANY, childOf, type Shape } from '../shapes.js';

// Talos merges Go values, not YAML: lists are appended, and a zero value counts as "not set".

/** The lists whose items are paired, by the first of these keys that the patch's item has. */
const PAIRED_BY: Readonly<Record<string, readonly string[]>> = {
  interfaces: ['interface', 'deviceSelector'],
  vlans: ['vlanId'],
  admissionControl: ['name'],
  configFiles: ['mountPath'],
};

/** What an item can be paired by, in the order of `keys`. */
function identitiesOf(item: Value, keys: readonly string[]): string[] {
  return keys.flatMap((key) => {
    const value = valueAt(item, key);
    if (!value || isEmpty(value)) return [];
    const parts = [...entriesAt(value)].map(([name, entry]) => `${name}=${wordingOf(entry.value)}`).sort();
    return `${key} ${wordingOf(value)} ${parts.join()}`;
  });
}

function wordingOf(value: Value): string {
  return (value.kind === 'unknown' ? value.text : textAt(value)?.value) ?? '';
}

function mergeLists(base: ListValue, patch: ListValue, { of = ANY }: Shape, name: string): Value {
  const keys = (of.keys && Object.hasOwn(PAIRED_BY, name) ? PAIRED_BY[name] : undefined) ?? [];
  const items: Value[] = [];
  const indexes = new Map<string, number>();
  const add = (item: Value): void => {
    for (const identity of identitiesOf(item, keys)) if (!indexes.has(identity)) indexes.set(identity, items.length);
    items.push(item);
  };
  base.items.forEach(add);
  for (const item of patch.items) {
    const index = indexes.get(identitiesOf(item, keys)[0] ?? '') ?? -1;
    const old = items[index];
    if (old) items[index] = merge(old, item, of, name);
    else add(item);
  }
  return { ...patch, items };
}

export function mergeMaps(base: MapValue, patch: MapValue, shape: Shape): MapValue {
  const entries = new Map(base.entries);
  for (const [name, entry] of patch.entries) {
    const old = entries.get(name)?.value;
    const value = old ? merge(old, entry.value, childOf(shape, name) ?? ANY, name) : entry.value;
    if (value !== old) entries.set(name, { key: entry.key, value });
  }
  return { ...patch, entries };
}

function merge(base: Value, patch: Value, shape: Shape, name: string): Value {
  const isZero =
    (patch.kind === 'string' && patch.value === '') ||
    (patch.kind === 'number' && patch.value === 0 && shape.type !== 'text');
  if (patch.kind === 'null' || (isZero && !shape.optional && shape.type !== 'argument')) return base;
  // Go merges the parts of a URL, and takes a bare name for its path.
  if (name === 'endpoint' && base.kind === 'string' && patch.kind === 'string' && !patch.value.includes(':'))
    return base.value.includes('://') ? { ...patch, value: `${base.value}/${patch.value}` } : patch;
  if (shape.replaced || shape.type === 'argument') return patch;
  if (base.kind === 'map' && patch.kind === 'map') return mergeMaps(base, patch, shape);
  return base.kind === 'list' && patch.kind === 'list' ? mergeLists(base, patch, shape, name) : patch;
}
