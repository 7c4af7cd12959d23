import { memoize } from '../../core/collections.js';
import type { Window } from '../../core/version.js';
import { isScalar, type Entry, type MapValue, type Value } from '../../core/value.js';
import { shippedTable } from '../../workspace/table.js';

/** `keys` has fixed keys and `map` free ones. An `argument` is text or, from Talos 1.13, a list of it. */
export type ShapeType =
  'keys' | 'map' | 'list' | 'text' | 'boolean' | 'integer' | 'duration' | 'prefix' | 'address' | 'argument' | 'any';

/** What Talos decodes a value into, and the releases that have its key. */
export interface Shape extends Window {
  readonly type: ShapeType;
  readonly keys?: Readonly<Record<string, Shape>>;
  /** The items of a list, or the values of a map. */
  readonly of?: Shape;
  /** A pointer in Go: it can be absent, and a patch can set it to zero. */
  readonly optional?: boolean;
  /** A patch replaces it, and does not add to it. */
  readonly replaced?: boolean;
}

/** By kind of document. */
export const kinds = shippedTable<Readonly<Record<string, Shape>>>(new URL('./data/talos-keys.json', import.meta.url));

/** The kind of the document that holds `machine` and `cluster`. */
export const MAIN = 'v1alpha1';
export const ANY: Shape = { type: 'any' };

function own(shapes: Shape['keys'], key: string): Shape | undefined {
  return shapes && Object.hasOwn(shapes, key) ? shapes[key] : undefined;
}

export function shapeOfKind(kind: string): Shape | undefined {
  return own(kinds(), kind);
}

/** Nothing for a key that no release has. */
export function childOf(shape: Shape, key: string): Shape | undefined {
  return shape.type === 'keys' ? own(shape.keys, key) : (shape.of ?? ANY);
}

/** By a dotted path from the root of a kind of document. */
export function shapeAt(kind: string, path: string): Shape {
  return path.split('.').reduce((shape, key) => childOf(shape, key) ?? ANY, shapeOfKind(kind) ?? ANY);
}

const namesBeneath = memoize((shape: Shape): ReadonlySet<string> => {
  if (shape.of) return namesBeneath(shape.of);
  return new Set(Object.entries(shape.keys ?? {}).flatMap(([name, child]) => [name, ...namesBeneath(child)]));
});

/** The dotted paths beneath `shape` that have this key. */
export function homesOf(shape: Shape, key: string, path = ''): string[] {
  if (!namesBeneath(shape).has(key)) return [];
  if (shape.of) return shape.type === 'list' ? homesOf(shape.of, key, path) : [];
  return Object.entries(shape.keys ?? {}).flatMap(([name, child]) =>
    name === key ? [path] : homesOf(child, key, path === '' ? name : `${path}.${name}`),
  );
}

const YAML_BOOLEAN = /^(?:y|yes|on|n|no|off)$/i;

/** Whether Go's YAML decoder takes a value of this kind here. It makes text of any scalar. */
export function fits(value: Value, { type }: Shape): boolean {
  if (type === 'any' || value.kind === 'null' || value.kind === 'unknown') return true;
  if (type === 'keys' || type === 'map') return value.kind === 'map';
  if (type === 'list') return value.kind === 'list';
  if (type === 'integer') return value.kind === 'number';
  if (type === 'boolean')
    return value.kind === 'boolean' || (value.kind === 'string' && YAML_BOOLEAN.test(value.value));
  return isScalar(value) || (type === 'argument' && value.kind === 'list');
}

/** A value with the shape that it should have. */
export interface Place {
  readonly value: Value;
  /** Absent under a key that is not known. */
  readonly shape: Shape | undefined;
  /** Keys alone: an item has the path of its list. */
  readonly path: readonly string[];
  /** For the value of a key. */
  readonly owner?: { readonly entry: Entry; readonly map: MapValue; readonly shape: Shape };
}

export function isDeletion(value: Value): boolean {
  const directive = value.kind === 'map' ? value.entries.get('$patch')?.value : undefined;
  return directive?.kind === 'string' && directive.value === 'delete';
}

/** A key that a tool has yet to fill in. */
export function isComputedKey(key: string): boolean {
  return /\$[({]|<%|^\$(?!patch$)/.test(key);
}

/** Every value from `root` down, as far as it fits its shape. Deletions and computed keys are left out. */
export function placesIn(root: Value, rootShape: Shape): Place[] {
  const places: Place[] = [];
  function visit(place: Place): void {
    const { value, shape, path } = place;
    if (shape && isDeletion(value)) return;
    places.push(place);
    if (!shape || shape.type === 'any' || !fits(value, shape)) return;
    if (value.kind === 'list') for (const item of value.items) visit({ value: item, shape: shape.of ?? ANY, path });
    if (value.kind !== 'map') return;
    for (const [key, entry] of value.entries)
      if (!isComputedKey(key))
        visit({
          value: entry.value,
          shape: childOf(shape, key),
          path: [...path, key],
          owner: { entry, map: value, shape },
        });
  }
  visit({ value: root, shape: rootShape, path: [] });
  return places;
}
