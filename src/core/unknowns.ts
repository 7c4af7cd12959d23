import { walk, type Entry, type UnknownValue, type Value } from './value.js';

const SIGNS: readonly (readonly [RegExp, UnknownValue['reason']])[] = [
  [/^ENC\[|^VAULT;/, 'encrypted'],
  [/^\s*\$ANSIBLE_VAULT;/, 'vault'],
  [/\{\{|\{%|%\{|<%/, 'template'],
  [/\$\{|\$\(/, 'environment'],
];

/** Why another tool will replace this text before the installer sees it, if one will. */
export function unknownIn(text: string): UnknownValue['reason'] | undefined {
  return SIGNS.find(([sign]) => sign.test(text))?.[1];
}

/** The same tree, with each string that another tool fills in made unknown. */
export function withUnknowns(value: Value): Value {
  return markUnknown(value, unknownIn);
}

/** The same tree, with each string that `reasonOf` gives a reason for made unknown. What has none is not copied. */
export function markUnknown(value: Value, reasonOf: typeof unknownIn): Value {
  if (value.kind === 'list') {
    const items = value.items.map((item) => markUnknown(item, reasonOf));
    return items.every((item, at) => item === value.items[at]) ? value : { ...value, items };
  }
  if (value.kind === 'map') {
    let entries: Map<string, Entry> | undefined;
    for (const [key, entry] of value.entries) {
      const marked = markUnknown(entry.value, reasonOf);
      if (marked !== entry.value) (entries ??= new Map(value.entries)).set(key, { ...entry, value: marked });
    }
    return entries ? { ...value, entries } : value;
  }
  const reason = value.kind === 'string' ? reasonOf(value.value) : undefined;
  return reason && value.kind === 'string'
    ? { kind: 'unknown', reason, text: value.value, file: value.file, start: value.start, end: value.end }
    : value;
}

export function holdsUnknown(root: Value | undefined): boolean {
  let found = false;
  if (root) walk(root, (value) => (found ||= value.kind === 'unknown'));
  return found;
}
