import type { Span } from './source-file.js';
import type { ListValue, MapValue, Scalar, StringValue, Value } from './value.js';

// Values that no file spells out. Each takes the place of what it was made from.

export function stringValue({ file, start, end }: Span, value: string): StringValue {
  return { kind: 'string', value, style: 'plain', file, start, end };
}

export function listValue({ file, start, end }: Span, items: readonly Value[]): ListValue {
  return { kind: 'list', items, file, start, end };
}

export function mapValue({ file, start, end }: Span, pairs: readonly (readonly [Scalar, Value])[]): MapValue {
  const entries = new Map(pairs.map(([key, value]) => [String(key.value), { key, value }]));
  return { kind: 'map', entries, file, start, end };
}
