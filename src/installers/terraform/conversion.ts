import type { Type } from '../../formats/hcl/index.js';
import type { Span } from '../../core/source-file.js';
import { fromPlain, isScalar, type Entry, type Value } from '../../core/value.js';

export type Mismatch =
  | { readonly kind: 'type'; readonly path: string; readonly value: Value; readonly type: Type }
  | {
      readonly kind: 'missing';
      readonly path: string;
      readonly at: Span;
      readonly names: readonly string[];
      readonly extra: readonly Entry[];
    }
  | { readonly kind: 'extra'; readonly path: string; readonly entry: Entry; readonly unset: readonly string[] };

const NUMBER = /^[+-]?((\d+(\.\d*)?|\.\d+)([eE][+-]?\d+)?|[Ii]nf)$/;
const BOOLEANS = new Map([
  ['true', true],
  ['1', true],
  ['false', false],
  ['0', false],
]);

/** The value as Terraform converts it at its top level, or nothing if it cannot. */
export function convert(value: Value, type: Type): Value | undefined {
  if (value.kind === 'null' || value.kind === 'unknown') return value;
  switch (type.kind) {
    case 'any':
      return value;
    case 'string':
      return isScalar(value) ? fromPlain(String(value.value), value) : undefined;
    case 'number':
      if (value.kind === 'string' && NUMBER.test(value.value)) return fromPlain(Number(value.value), value);
      return value.kind === 'number' ? value : undefined;
    case 'bool':
      if (value.kind === 'string' && BOOLEANS.has(value.value))
        return fromPlain(BOOLEANS.get(value.value) === true, value);
      return value.kind === 'boolean' ? value : undefined;
    case 'tuple':
      return value.kind === 'list' && value.items.length === type.elements.length ? value : undefined;
    case 'list':
    case 'set':
      return value.kind === 'list' ? value : undefined;
    case 'map':
    case 'object':
      return value.kind === 'map' ? value : undefined;
  }
}

/** Everything beneath a value that Terraform would refuse or drop. `at` is the name that the value goes by. */
export function* mismatches(value: Value, type: Type, path: string, at: Span): Generator<Mismatch> {
  if (!convert(value, type)) {
    yield { kind: 'type', path, value, type };
    return;
  }
  if (value.kind === 'list') {
    for (const [index, item] of value.items.entries()) {
      const expected = 'element' in type ? type.element : type.kind === 'tuple' ? type.elements[index] : undefined;
      if (expected) yield* mismatches(item, expected, `${path}[${index}]`, item.file.span(item.start, item.start + 1));
    }
  }
  if (value.kind !== 'map') return;
  for (const [name, entry] of value.entries) {
    const expected =
      'element' in type ? type.element : type.kind === 'object' ? type.attributes.get(name)?.type : undefined;
    if (expected) yield* mismatches(entry.value, expected, `${path}.${name}`, entry.key);
  }
  if (type.kind !== 'object') return;
  const unset = [...type.attributes.keys()].filter((name) => !value.entries.has(name));
  const extra = [...value.entries].filter(([name]) => !type.attributes.has(name)).map(([, entry]) => entry);
  const names = unset.filter((name) => type.attributes.get(name)?.optional === false);
  if (names.length > 0) yield { kind: 'missing', path, at, names, extra };
  else for (const entry of extra) yield { kind: 'extra', path, entry, unset };
}
