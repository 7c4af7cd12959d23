import { textAt } from '../../../core/settings.js';
import type { Span } from '../../../core/source-file.js';
import { entriesAt, type Entry, type MapValue, type Value } from '../../../core/value.js';
import { emptyMap, withEntry, withoutEntry } from '../../../formats/patch/edit.js';
import { childOf, isDeletion, type Shape } from '../shapes.js';

/** A `$patch: delete`. */
export interface Deletion {
  readonly at: Span;
  readonly path: readonly string[];
  /** For an item of the list at `path`: the first key beside `$patch`, which picks it. */
  readonly item?: Entry;
}

/** What is left of a document without its deletions, and without the mappings and lists that held nothing else. */
export function withoutDeletions(value: Value, found: Deletion[], path: readonly string[] = []): Value | undefined {
  if (value.kind === 'list') {
    for (const item of value.items.filter(isDeletion))
      found.push({ at: item, path, item: [...entriesAt(item).values()].find(({ key }) => key.value !== '$patch') });
    const items = value.items.filter((item) => !isDeletion(item));
    return items.length === value.items.length ? value : items.length > 0 ? { ...value, items } : undefined;
  }
  if (value.kind !== 'map') return value;
  let rest = value;
  for (const [name, entry] of value.entries) {
    const isDeleted = isDeletion(entry.value);
    if (isDeleted) found.push({ at: entry.key, path: [...path, name] });
    const kept = isDeleted ? undefined : withoutDeletions(entry.value, found, [...path, name]);
    rest = kept ? withEntry(rest, name, kept) : withoutEntry(rest, name);
  }
  return rest.entries.size === 0 && value.entries.size > 0 ? undefined : rest;
}

function withoutItem(list: Value | undefined, { key, value }: Entry): Value | undefined {
  if (list?.kind !== 'list') return undefined;
  const index = list.items.findIndex((item) => textAt(item, String(key.value))?.value === textAt(value)?.value);
  return index < 0 ? undefined : { ...list, items: list.items.toSpliced(index, 1) };
}

/** Nothing where Talos says "lookup failed". A fixed key need not be set to be deleted, but its section must be. */
export function deleted(map: MapValue, shape: Shape, deletion: Deletion, depth = 0): MapValue | undefined {
  const { path, item } = deletion;
  const key = path[depth] ?? '';
  const [value, inner] = [map.entries.get(key)?.value, childOf(shape, key)];
  if (!inner || value?.kind === 'unknown') return map;
  if (depth === path.length - 1) {
    if (!item) return value || shape.type === 'keys' ? withoutEntry(map, key) : undefined;
    const list = withoutItem(value, item);
    return list && withEntry(map, key, list);
  }
  if (value?.kind !== 'map')
    return inner.type === 'keys' && !inner.optional && shape.type === 'keys'
      ? deleted(emptyMap(map), inner, deletion, depth + 1) && map
      : undefined;
  const rest = deleted(value, inner, deletion, depth + 1);
  return rest && withEntry(map, key, rest);
}
