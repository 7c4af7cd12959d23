import type { Violation } from '../../formats/schema/violation.js';
import { schemasIn } from './schema.js';
import { validate } from './validate.js';
import type { Place } from './violations.js';

const TEXT = { type: 'string' };
const itemsWith = (properties: object): object => ({ items: { properties, additionalProperties: true } });

/** The parts of Kubernetes' own types that custom kinds embed under the same names. Only text is demanded. */
const EMBEDDED = new Map<string, unknown>([
  ['tolerations', itemsWith({ key: TEXT, value: TEXT })],
  ['nodeSelector', { additionalProperties: TEXT }],
  ['matchLabels', { additionalProperties: TEXT }],
  ['matchExpressions', itemsWith({ values: { items: TEXT } })],
]);
const SCHEMAS = schemasIn({}, 'kubernetes');
/** Deeper down lie templates and values that the kind passes on without reading. */
const DEPTH = 2;

/** For a kind whose shape is unknown: numbers and booleans in selectors and tolerations. */
export function embeddedFaults(parent: Place, depth = DEPTH): Violation[] {
  if (parent.value.kind !== 'map' || depth === 0) return [];
  return [...parent.value.entries].flatMap(([step, { key, value }]) => {
    const place = { value, at: key, step, parent };
    if (!EMBEDDED.has(step)) return /values/i.test(step) ? [] : embeddedFaults(place, depth - 1);
    const { violations } = validate(place, EMBEDDED.get(step), SCHEMAS);
    return violations.filter((violation) => ['number', 'boolean'].includes(violation.value.kind));
  });
}
