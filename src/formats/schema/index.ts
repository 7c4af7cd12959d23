import type { ValidateFunction } from 'ajv';
import { spanOf } from '../../core/diagnostic.js';
import { groupBy } from '../../core/collections.js';
import { LIMITS } from '../../core/limits.js';
import { toPlain, type Plain, type Value } from '../../core/value.js';
import { failuresOf, type Failure } from './failures.js';
import { missingKey, refusedKey, unknownKey } from './keys.js';
import type { Schema } from './subschemas.js';
import { wrongValue } from './values.js';
import type { ValidationOptions, Violation } from './violation.js';

export { withSymptom } from './violation.js';
export type { ValidationOptions, Violation } from './violation.js';

/** Stands for a key without a value where that means "not written": Ajv still sees the key, but skips its schema. */
type Data = Plain | undefined | Data[] | { [key: string]: Data };

function withoutNulls(value: Value): Data {
  if (value.kind === 'list') return value.items.map((item) => withoutNulls(item) ?? null);
  if (value.kind === 'map')
    return Object.fromEntries([...value.entries].map(([key, entry]) => [key, withoutNulls(entry.value)]));
  return value.kind === 'null' ? undefined : toPlain(value);
}

function violationOf(failure: Failure, root: Schema, options: ValidationOptions): Violation | undefined {
  const { keyword } = failure;
  if (keyword === 'additionalProperties') return unknownKey(failure, root, options);
  if (keyword === 'required' || keyword === 'dependencies') return missingKey(failure, root, options);
  return keyword === 'propertyNames' ? refusedKey(failure, options) : wrongValue(failure, options);
}

/** One fault can break several keywords: a misspelt key is unknown and missing, a wrong value is of the wrong type too. */
function oneForEachFault(violations: readonly Violation[]): Violation[] {
  const faults = groupBy(violations, ({ kind, path, suggestion }) =>
    JSON.stringify(kind === 'unknown-key' && suggestion !== undefined ? [...path.slice(0, -1), suggestion] : path),
  );
  return [...faults.values()].flatMap((group) => {
    const unknown = group.filter(({ kind }) => kind === 'unknown-key');
    const others = group.filter(
      ({ kind }) => kind !== 'unknown-key' && (kind !== 'missing-key' || unknown.length === 0),
    );
    const best = others.find(({ kind, value }) => kind === 'enum' && value.kind === 'string') ?? others[0];
    return [
      ...[...groupBy(unknown, ({ path }) => path.at(-1)).values()].map(([first]) => first),
      ...(best ? [best] : []),
    ];
  });
}

/**
 * The faults of `value` against a schema, in written order. Unknown values pass.
 * The validator must have been compiled with `allErrors` and `verbose`. A pattern is explained by its schema's
 * `examples`, and a key marked `deprecated` is accepted but never proposed.
 */
export function validate(value: Value, validator: ValidateFunction, options: ValidationOptions = {}): Violation[] {
  if (validator(options.nullIsAbsent ? (withoutNulls(value) ?? null) : toPlain(value))) return [];
  const root = typeof validator.schema === 'object' ? (validator.schema as Schema) : {};
  const violations = failuresOf(validator.errors ?? [], value, root, options)
    .slice(0, LIMITS.violations)
    .flatMap((failure) => violationOf(failure, root, options) ?? []);
  return oneForEachFault(violations).sort((left, right) => spanOf(left.at).start - spanOf(right.at).start);
}
