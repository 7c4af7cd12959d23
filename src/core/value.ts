import type { Span } from './source-file.js';

/** The one positioned tree that every format is read into. Each node is its own span. */
export type Value = Scalar | ListValue | MapValue | UnknownValue;
export type Scalar = StringValue | NumberValue | BooleanValue | NullValue | DateValue;

export interface StringValue extends Span {
  readonly kind: 'string';
  readonly value: string;
  /** How it is written. The span of a quoted string includes the quotes. */
  readonly style: 'plain' | 'quoted' | 'block';
  /** Ansible's `!unsafe`: the text is never evaluated as a template. */
  readonly unsafe?: boolean;
}

export interface NumberValue extends Span {
  readonly kind: 'number';
  readonly value: number;
  /** False for `1.0`, which Python keeps apart from `1`. */
  readonly integer: boolean;
  /** Set where `value` has lost digits. */
  readonly exact?: bigint;
}

export interface BooleanValue extends Span {
  readonly kind: 'boolean';
  readonly value: boolean;
}

export interface NullValue extends Span {
  readonly kind: 'null';
  readonly value: null;
}

export interface DateValue extends Span {
  readonly kind: 'date';
  /** ISO 8601, with the offset as written. */
  readonly value: string;
}

export interface ListValue extends Span {
  readonly kind: 'list';
  readonly items: readonly Value[];
}

export interface Entry {
  readonly key: Scalar;
  readonly value: Value;
  /** The value carries a YAML anchor, so the key may exist only to hold it. */
  readonly anchored?: boolean;
}

export interface MapValue extends Span {
  readonly kind: 'map';
  /** In written order, by the key's text. */
  readonly entries: ReadonlyMap<string, Entry>;
  /** Entries that a later one with the same key replaced. */
  readonly replaced?: readonly Entry[];
}

/** A `token` is a word that a script replaces, such as `__IP__`; a `placeholder` is left for a person. */
export type UnknownReason =
  'vault' | 'encrypted' | 'template' | 'environment' | 'expression' | 'token' | 'placeholder' | 'redacted';

/** A value that only the real run can see. It silences the rules that need it. */
export interface UnknownValue extends Span {
  readonly kind: 'unknown';
  readonly reason: UnknownReason;
  /** The ciphertext or expression as written. */
  readonly text?: string;
}

/** The entry at the end of a path of keys, if every step is a mapping that has the key. */
export function entryAt(root: Value | undefined, ...path: readonly string[]): Entry | undefined {
  let entry: Entry | undefined;
  let value = root;
  for (const key of path) {
    entry = value?.kind === 'map' ? value.entries.get(key) : undefined;
    value = entry?.value;
  }
  return entry;
}

/** The value at the end of a path of keys. An unknown value on the way stands for all that lies beneath it. */
export function valueAt(root: Value | undefined, ...path: readonly string[]): Value | undefined {
  let value = root;
  for (const key of path) {
    if (value?.kind !== 'map') return value?.kind === 'unknown' ? value : undefined;
    value = value.entries.get(key)?.value;
  }
  return value;
}

export function stringAt(root: Value | undefined, ...path: readonly string[]): StringValue | undefined {
  const value = valueAt(root, ...path);
  return value?.kind === 'string' ? value : undefined;
}

export function itemsAt(root: Value | undefined, ...path: readonly string[]): readonly Value[] {
  const value = valueAt(root, ...path);
  return value?.kind === 'list' ? value.items : [];
}

export function entriesAt(root: Value | undefined, ...path: readonly string[]): ReadonlyMap<string, Entry> {
  const value = valueAt(root, ...path);
  return value?.kind === 'map' ? value.entries : new Map();
}

export function isScalar(value: Value): value is Scalar {
  return value.kind !== 'list' && value.kind !== 'map' && value.kind !== 'unknown';
}

/** Absent, null, or an empty string, list or mapping. */
export function isEmpty(value: Value | undefined): boolean {
  if (value?.kind === 'list') return value.items.length === 0;
  if (value?.kind === 'map') return value.entries.size === 0;
  return !value || value.kind === 'null' || (value.kind === 'string' && value.value === '');
}

/** Visits a value and all beneath it, each with the entry that it, or the list that holds it, belongs to. */
export function walk(value: Value, visit: (value: Value, entry: Entry | undefined) => void, entry?: Entry): void {
  visit(value, entry);
  if (value.kind === 'list') for (const item of value.items) walk(item, visit, entry);
  if (value.kind === 'map') for (const child of value.entries.values()) walk(child.value, visit, child);
}

export type Plain = string | number | boolean | null | Plain[] | { [key: string]: Plain };

/** Ordinary data without positions. An unknown value becomes null. */
export function toPlain(value: Value): Plain {
  if (value.kind === 'list') return value.items.map(toPlain);
  if (value.kind === 'map')
    return Object.fromEntries([...value.entries].map(([key, entry]) => [key, toPlain(entry.value)]));
  return value.kind === 'unknown' ? null : value.value;
}

/** Gives data that no file spells out, such as an installer's default, the position `at`. */
export function fromPlain(data: Plain, { file, start, end }: Span): Value {
  const at = { file, start, end };
  if (data === null) return { kind: 'null', value: null, ...at };
  if (typeof data === 'string') return { kind: 'string', value: data, style: 'plain', ...at };
  if (typeof data === 'number') return { kind: 'number', value: data, integer: Number.isInteger(data), ...at };
  if (typeof data === 'boolean') return { kind: 'boolean', value: data, ...at };
  if (Array.isArray(data)) return { kind: 'list', items: data.map((item) => fromPlain(item, at)), ...at };
  const entries = Object.entries(data).map(([key, item]): [string, Entry] => [
    key,
    { key: { kind: 'string', value: key, style: 'plain', ...at }, value: fromPlain(item, at) },
  ]);
  return { kind: 'map', entries: new Map(entries), ...at };
}

export interface RepeatedKey {
  readonly name: string;
  readonly earlier: Entry;
  readonly last: Entry;
  readonly map: MapValue;
}

/** Every entry beneath `root` that a later one with the same key replaced. */
export function repeatedKeysIn(root: Value): RepeatedKey[] {
  const found: RepeatedKey[] = [];
  walk(root, (map) => {
    if (map.kind !== 'map') return;
    for (const earlier of map.replaced ?? []) {
      const name = String(earlier.key.value);
      const last = map.entries.get(name);
      if (last) found.push({ name, earlier, last, map });
    }
  });
  return found;
}
