import { classify, unknownIn, type Expected, type TextKind } from './classify.js';
import { memoize } from './collections.js';
import { valueAt, walk, type Entry, type Value } from './value.js';

/** The same tree, with each string that another tool fills in made unknown. */
export function withUnknowns(value: Value): Value {
  return value.end - value.start > LARGE_PART ? largePartWithUnknowns(value) : marked(value, unknownIn, withUnknowns);
}

/** A build copies only the top of an object, so the large parts come back for each overlay. */
const LARGE_PART = 300;
const largePartWithUnknowns = memoize((value: Value): Value => marked(value, unknownIn, withUnknowns));

/** A document without the record that SOPS keeps beside the data, and removes when it decrypts. */
export function withoutSops<T extends Value>(root: T): T {
  if (root.kind !== 'map' || valueAt(root, 'sops')?.kind !== 'map') return root;
  return { ...root, entries: new Map([...root.entries].filter(([key]) => key !== 'sops')) };
}

/** The same tree, with all text that is not literal made unknown. `loadDocument` also tells the report. */
export function classified(root: Value, expected?: Expected): Value {
  const reasonOf = (text: string): TextKind => classify(text, expected);
  const mark = (value: Value): Value => marked(value, reasonOf, mark);
  return mark(withoutSops(root));
}

/** What has no unknown value is not copied. */
function marked(value: Value, reasonOf: (text: string) => TextKind | undefined, mark: (child: Value) => Value): Value {
  if (value.kind === 'list') {
    const items = value.items.map(mark);
    return items.every((item, at) => item === value.items[at]) ? value : { ...value, items };
  }
  if (value.kind === 'map') {
    let entries: Map<string, Entry> | undefined;
    value.entries.forEach((entry, key) => {
      const child = mark(entry.value);
      if (child !== entry.value) (entries ??= new Map(value.entries)).set(key, { ...entry, value: child });
    });
    return entries ? { ...value, entries } : value;
  }
  const reason = value.kind === 'string' ? reasonOf(value.value) : undefined;
  return reason && reason !== 'literal' && value.kind === 'string'
    ? { kind: 'unknown', reason, text: value.value, file: value.file, start: value.start, end: value.end }
    : value;
}

export function holdsUnknown(root: Value | undefined): boolean {
  let found = false;
  if (root) walk(root, (value) => (found ||= value.kind === 'unknown'));
  return found;
}
