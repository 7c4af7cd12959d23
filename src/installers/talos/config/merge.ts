import { isDeepStrictEqual } from 'node:util';
import { textAt } from '../../../core/settings.js';
import { isEmpty, toPlain, valueAt, type ListValue, type MapValue, type Value } from '../../../core/value.js';
import { ANY, childOf, type Shape } from '../shapes.js';

// Talos merges Go values, not YAML: lists are appended, and a zero value counts as "not set".

/** The lists whose items are paired, by the first of these keys that the patch's item has. */
const PAIRED_BY: Readonly<Record<string, readonly string[]>> = {
  interfaces: ['interface', 'deviceSelector'],
  vlans: ['vlanId'],
  admissionControl: ['name'],
  configFiles: ['mountPath'],
  rules: ['image'],
};

function identityOf(item: Value, key: string): unknown {
  const value = valueAt(item, key);
  if (value?.kind === 'unknown') return value.text;
  return !value || isEmpty(value) ? undefined : (textAt(value)?.value ?? toPlain(value));
}

function mergeLists(base: ListValue, patch: ListValue, { of = ANY }: Shape, name: string): Value {
  const keys = of.keys && Object.hasOwn(PAIRED_BY, name) ? PAIRED_BY[name] : undefined;
  const items = [...base.items];
  for (const item of patch.items) {
    const key = keys?.find((each) => identityOf(item, each) !== undefined);
    const index = key ? items.findIndex((old) => isDeepStrictEqual(identityOf(old, key), identityOf(item, key))) : -1;
    const old = items[index];
    if (old) items[index] = merge(old, item, of, name);
    else items.push(item);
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
  if (shape.replaced || shape.type === 'argument') return patch;
  if (base.kind === 'map' && patch.kind === 'map') return mergeMaps(base, patch, shape);
  return base.kind === 'list' && patch.kind === 'list' ? mergeLists(base, patch, shape, name) : patch;
}
