import validator from '../../formats/schema/compiled/k0s-config.js';
import { validate, type Violation } from '../../formats/schema/index.js';
import { memoize } from '../../core/collections.js';
import type { Entry, Value } from '../../core/value.js';

/** Beneath these keys the names are the user's own. */
const FREE_FORM = new Set(['extraArgs', 'envVars', 'values', 'metadata', 'patches', 'users']);

const spellings = memoize((schema: object): ReadonlyMap<string, string> => {
  const names = new Map<string, string>();
  JSON.stringify(schema, (key, value: unknown) => {
    if (key === 'properties') for (const name of Object.keys(value as object)) names.set(name.toLowerCase(), name);
    return value;
  });
  return names;
});

/** k0s reads its keys in any case, so `podCidr` is `podCIDR`. */
function withUsualCase(value: Value): Value {
  if (value.kind === 'list') return { ...value, items: value.items.map(withUsualCase) };
  if (value.kind !== 'map') return value;
  const entries = [...value.entries].map(([key, entry]): [string, Entry] => {
    const name = spellings(validator.schema as object).get(key.toLowerCase()) ?? key;
    return [name, FREE_FORM.has(name) ? entry : { ...entry, value: withUsualCase(entry.value) }];
  });
  return { ...value, entries: new Map(entries) };
}

/** k0sctl fills in from a later document only what the earlier ones lack. */
function filledFrom(first: Value, second: Value): Value {
  if (first.kind !== 'map' || second.kind !== 'map') return first.kind === 'null' ? second : first;
  const entries = new Map(first.entries);
  for (const [name, entry] of second.entries) {
    const own = entries.get(name);
    entries.set(name, own ? { ...own, value: filledFrom(own.value, entry.value) } : entry);
  }
  return { ...first, entries };
}

/** The ClusterConfig that k0s is given, made of these parts, and its faults. */
export function mergeSettings(parts: readonly Value[]): { settings: Value | undefined; violations: Violation[] } {
  const settings = parts.length > 0 ? parts.map(withUsualCase).reduce(filledFrom) : undefined;
  const violations = settings?.kind === 'map' ? validate(settings, validator, { nullIsAbsent: true }) : [];
  return { settings, violations };
}
