import { isScalar, stringAt, valueAt, type ListValue, type MapValue, type Value } from '../../core/value.js';
import { emptyMap } from './edit.js';

/**
 * How two lists, or two mappings, combine. Under `keys`, items that agree in those keys are merged and the others added;
 * `union` does that for a list of scalars. Without a rule, mappings are merged and a list is replaced.
 */
export type MergeRule = 'replace' | 'append' | 'union' | { readonly keys: readonly string[] };

export interface Strategy {
  /** `path` holds the keys from the root; the items of a list add nothing to it. */
  ruleAt(path: readonly string[]): MergeRule | undefined;
  /** What a null in the patch does to the key. By default it deletes it. */
  readonly nulls?: 'delete' | 'ignore' | 'set';
  /** Under `keys` and `union`, the patch's items come first, as in Kubernetes. By default new items come last. */
  readonly patchFirst?: boolean;
  /** Told of each `$patch: delete` that finds nothing to delete. */
  onNothingToDelete?(directive: Value, path: readonly string[]): void;
}

const DIRECTIVE = /^\$(?:patch$|retainKeys$|setElementOrder\/|deleteFromPrimitiveList\/)/;

function directiveOf(value: Value): string | undefined {
  return stringAt(value, '$patch')?.value;
}

/** An item that holds nothing but `$patch` speaks for its whole list. */
function isListDirective(item: Value): boolean {
  return item.kind === 'map' && item.entries.size === 1 && item.entries.has('$patch');
}

function scalarAt(item: Value, ...path: readonly string[]): string | undefined {
  const value = valueAt(item, ...path);
  if (value?.kind === 'unknown') return value.text;
  return value && isScalar(value) && value.kind !== 'null' ? String(value.value) : undefined;
}

/** A key that either item leaves out does not tell them apart. */
function agree(left: Value, right: Value, keys: readonly string[] | undefined): boolean {
  const pairs = (keys?.map((key) => [key]) ?? [[]])
    .map((path) => [scalarAt(left, ...path), scalarAt(right, ...path)])
    .filter((pair) => !pair.includes(undefined));
  return pairs.length > 0 && pairs.every(([ours, theirs]) => ours === theirs);
}

function mergeMaps(base: Value | undefined, patch: MapValue, strategy: Strategy, path: readonly string[]): MapValue {
  const isKept = base?.kind === 'map' && directiveOf(patch) !== 'replace';
  const into = isKept ? base : emptyMap(patch);
  const entries = new Map(into.entries);
  for (const [name, entry] of patch.entries) {
    if (DIRECTIVE.test(name) || (entry.value.kind === 'null' && strategy.nulls === 'ignore')) continue;
    const old = entries.get(name);
    const here = [...path, name];
    const isReplaced = entry.value.kind === 'map' && strategy.ruleAt(here) === 'replace';
    const value = merge(isReplaced && !directiveOf(entry.value) ? undefined : old?.value, entry.value, strategy, here);
    // A key stands with its value: a merged mapping is still where the base wrote it.
    if (value)
      entries.set(name, {
        key: old?.value.file === value.file && old.value.start === value.start ? old.key : entry.key,
        value,
      });
    else entries.delete(name);
  }
  return { ...into, entries };
}

function mergeLists(
  base: Value | undefined,
  patch: ListValue,
  strategy: Strategy,
  path: readonly string[],
): Value | undefined {
  const directive = patch.items.filter(isListDirective).map(directiveOf)[0];
  if (directive === 'delete') return undefined;
  const rule = strategy.ruleAt(path) ?? 'replace';
  if (rule === 'replace') return patch;

  const into = base?.kind === 'list' && directive !== 'replace' ? base : { ...patch, items: [] };
  const given = patch.items.filter((item) => !isListDirective(item));
  const kept: (Value | undefined)[] = [...into.items];
  const added: Value[] = [];
  for (const item of given) {
    const keys = typeof rule === 'object' ? rule.keys : keysToDelete(item);
    const isMatched = rule !== 'append' || keys !== undefined;
    const index = isMatched ? kept.findIndex((old) => old && agree(old, item, keys)) : -1;
    const merged = merge(kept[index], item, strategy, path);
    if (index >= 0) kept[index] = strategy.patchFirst ? undefined : merged;
    if (merged && (index < 0 || strategy.patchFirst)) added.push(merged);
  }
  const items = strategy.patchFirst && rule !== 'append' ? [...added, ...kept] : [...kept, ...added];
  return { ...into, items: items.filter((item) => item !== undefined) };
}

/** In a list without merge keys, the item to delete is the one that has the keys written beside `$patch`. */
function keysToDelete(item: Value): string[] | undefined {
  if (item.kind !== 'map' || directiveOf(item) !== 'delete') return undefined;
  return [...item.entries.keys()].filter((key) => !DIRECTIVE.test(key));
}

function merge(base: Value | undefined, patch: Value, strategy: Strategy, path: readonly string[]): Value | undefined {
  if (patch.kind === 'null') return (strategy.nulls ?? 'delete') === 'delete' ? undefined : patch;
  if (patch.kind !== 'map' && patch.kind !== 'list') return patch;
  if (directiveOf(patch) === 'delete') {
    if (!base) strategy.onNothingToDelete?.(patch, path);
    return undefined;
  }
  const isWhole =
    patch.kind === 'list' ? (strategy.ruleAt(path) ?? 'replace') === 'replace' : directiveOf(patch) === 'replace';
  if (base?.kind === 'unknown' && !isWhole) return base;
  return patch.kind === 'map' ? mergeMaps(base, patch, strategy, path) : mergeLists(base, patch, strategy, path);
}

/**
 * A strategic merge, with `$patch: delete` and `$patch: replace`. It gives nothing where the patch deletes the whole.
 * Each value of the result keeps the place where it was written.
 */
export function mergePatch(base: Value | undefined, patch: Value, strategy: Strategy): Value | undefined {
  return merge(base, patch, strategy, []);
}
