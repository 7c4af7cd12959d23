import { stringValue } from '../../core/make-value.js';
import type { MapValue, Value } from '../../core/value.js';

// Copies of a tree with one change. What did not change is shared, and keeps its place.

/** A new key takes the place of its value. */
export function withEntry(map: MapValue, key: string, value: Value): MapValue {
  const entry = map.entries.get(key);
  if (entry?.value === value) return map;
  return { ...map, entries: new Map(map.entries).set(key, { key: entry?.key ?? stringValue(value, key), value }) };
}

export function withoutEntry(map: MapValue, key: string): MapValue {
  if (!map.entries.has(key)) return map;
  const entries = new Map(map.entries);
  entries.delete(key);
  return { ...map, entries };
}

export function emptyMap({ file, start, end }: Value): MapValue {
  return { kind: 'map', entries: new Map(), file, start, end };
}

/** Sets the value at a path of keys, and makes the mappings on the way. */
export function withValueAt(root: MapValue, [key, ...rest]: readonly string[], value: Value): MapValue {
  if (key === undefined) return root;
  if (rest.length === 0) return withEntry(root, key, value);
  const child = root.entries.get(key)?.value;
  return withEntry(root, key, withValueAt(child?.kind === 'map' ? child : emptyMap(value), rest, value));
}
