import { isScalar, stringAt, valueAt, type ListValue, type MapValue, type Value } from '../../core/value.js';
import { emptyMap } from './edit.js';

/**
 * How two lists combine. Under `keys`, items that agree in those keys are merged and the others added; `union` does that
 * for a list of scalars. The patch's items come first. Without a rule, the list is replaced.
 */
export type MergeRule = 'union' | { readonly keys: readonly string[] };

export interface Strategy {
  /** `path` holds the keys from the root; the items of a list add nothing to it. */
  ruleAt(path: readonly string[]): MergeRule | undefined;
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
    if (DIRECTIVE.test(name)) continue;
    const old = entries.get(name);
    const value = merge(old?.value, entry.value, strategy, [...path, name]);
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
  const rule = strategy.ruleAt(path);
  if (!rule) return patch;

  const into = base?.kind === 'list' && directive !== 'replace' ? base : { ...patch, items: [] };
  const given = patch.items.filter((item) => !isListDirective(item));
  const kept: (Value | undefined)[] = [...into.items];
  const added: Value[] = [];
  for (const item of given) {
    const index = kept.findIndex((old) => old && agree(old, item, rule === 'union' ? undefined : rule.keys));
    const merged = merge(kept[index], item, strategy, path);
    if (index >= 0) kept[index] = undefined;
    if (merged) added.push(merged);
  }
  return { ...into, items: [...added, ...kept].filter((item) => item !== undefined) };
}

function merge(base: Value | undefined, patch: Value, strategy: Strategy, path: readonly string[]): Value | undefined {
  if (patch.kind === 'null') return undefined;
  if (patch.kind !== 'map' && patch.kind !== 'list') return patch;
  if (directiveOf(patch) === 'delete') return undefined;
  const isWhole = patch.kind === 'list' ? !strategy.ruleAt(path) : directiveOf(patch) === 'replace';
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
