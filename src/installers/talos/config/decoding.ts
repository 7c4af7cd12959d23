import { placeholderIn } from '../../../core/classify.js';
import type { Value } from '../../../core/value.js';
import { withEntry } from '../../../formats/patch/edit.js';
import { ANY, childOf, fits, type Shape } from '../shapes.js';

const REDACTED_KEY = /^(?:crt|key|id|token|secret|\w+EncryptionSecret)$/;

/**
 * A document as Talos decodes it: "yes" is true, even in quotes. A placeholder for one of the cluster's secrets becomes
 * unknown, since it keeps the secret out of the repository and is no oversight.
 */
export function decoded(value: Value, shape: Shape = ANY, key = ''): Value {
  if (value.kind === 'list') return { ...value, items: value.items.map((item) => decoded(item, shape.of)) };
  if (value.kind === 'map')
    return [...value.entries].reduce(
      (map, [name, entry]) => withEntry(map, name, decoded(entry.value, childOf(shape, name), name)),
      value,
    );
  if (value.kind !== 'string') return value;
  const { file, start, end } = value;
  if (shape.type === 'boolean' && fits(value, shape))
    return { kind: 'boolean', value: /^(?:y|on)/i.test(value.value), file, start, end };
  const isRedacted = REDACTED_KEY.test(key) && placeholderIn(value.value) !== undefined;
  return isRedacted ? { kind: 'unknown', reason: 'redacted', file, start, end } : value;
}
