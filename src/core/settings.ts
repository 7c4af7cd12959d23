import { defaulted, written, unknownFrom, type Fact, type Known } from './fact.js';
import { textOf, type Span } from './source-file.js';
import { entriesAt, entryAt, isEmpty, isScalar, itemsAt, valueAt, type Value } from './value.js';

// Settings in a tree, read as Go programs read them: null and empty text mean "not set". Each is named by its key.

function asText(name: string, value: Value | undefined): Known<string> | undefined {
  if (!value || !isScalar(value) || isEmpty(value)) return undefined;
  return written(name, value.kind === 'string' ? value.value : textOf(value), value);
}

/** The setting, if it is written and can be seen. A number or a boolean gives its text. */
export function textAt(root: Value | undefined, ...path: readonly string[]): Known<string> | undefined {
  return asText(path.at(-1) ?? '', valueAt(root, ...path));
}

/** As `textAt`, with the reason where it cannot be seen. */
export function factAt(root: Value | undefined, ...path: readonly string[]): Fact<string> {
  return textAt(root, ...path) ?? unknownFrom(valueAt(root, ...path));
}

/** The items of a list that are written and can be seen. */
export function textsAt(root: Value | undefined, ...path: readonly string[]): Known<string>[] {
  return itemsAt(root, ...path).flatMap((item) => asText(path.at(-1) ?? '', item) ?? []);
}

/** Whether the setting is certainly not set. Beneath a value that is unknown or of the wrong kind, nothing is certain. */
export function isUnsetAt(root: Value | undefined, ...path: readonly string[]): boolean {
  let value = root;
  for (const key of path) {
    if (value?.kind !== 'map') break;
    value = value.entries.get(key)?.value;
  }
  return isEmpty(value);
}

/** A switch that is off unless written; undefined where that cannot be told. */
export function switchAt(root: Value | undefined, ...path: readonly string[]): boolean | undefined {
  const value = valueAt(root, ...path);
  if (value?.kind === 'boolean') return value.value;
  return isUnsetAt(root, ...path) ? false : undefined;
}

/** The deepest key of the path that is written or, failing that, the first key of `root`. */
export function keyNear(root: Value, ...path: readonly string[]): Span {
  for (let depth = path.length; depth > 0; depth -= 1) {
    const entry = entryAt(root, ...path.slice(0, depth));
    if (entry) return entry.key;
  }
  return entriesAt(root).values().next().value?.key ?? root;
}

/** The setting after its default. */
export function settingAt(root: Value, path: readonly string[], fallback: string | undefined): Fact<string> {
  const applies = fallback !== undefined && isUnsetAt(root, ...path);
  return applies ? defaulted(path.at(-1) ?? '', fallback, keyNear(root, ...path)) : factAt(root, ...path);
}

/** The parts of a comma-separated setting, spaces kept. */
export function splitAtCommas(fact: Fact<string>): Fact<string>[] {
  return fact.known ? fact.value.split(',').map((value) => ({ ...fact, value })) : [fact];
}
