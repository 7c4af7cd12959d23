import type { Entry, UnknownValue, Value } from './value.js';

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

/** The same tree, with each string that `reasonOf` gives a reason for made unknown. */
export function markUnknown(value: Value, reasonOf: typeof unknownIn): Value {
  if (value.kind === 'list') return { ...value, items: value.items.map((item) => markUnknown(item, reasonOf)) };
  if (value.kind === 'map') {
    const entries = [...value.entries].map(([key, entry]): [string, Entry] => [
      key,
      { ...entry, value: markUnknown(entry.value, reasonOf) },
    ]);
    return { ...value, entries: new Map(entries) };
  }
  const reason = value.kind === 'string' ? reasonOf(value.value) : undefined;
  return reason && value.kind === 'string'
    ? { kind: 'unknown', reason, text: value.value, file: value.file, start: value.start, end: value.end }
    : value;
}
