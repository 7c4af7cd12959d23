import type { ValidateFunction } from 'ajv';
import type { Reporter } from '../../core/rule.js';
import type { Entry, Value } from '../../core/value.js';
import { validate } from '../../formats/schema/index.js';
import type { Schema } from '../../formats/schema/subschemas.js';
import type { Candidate } from './candidate.js';
import { gapsIn, type Gap } from './unjudged.js';

/** The candidate as it is if its installer does give each of those defaults. */
function withDefaults({ value, mayDefault = [] }: Candidate): Value {
  if (value.kind !== 'map' || mayDefault.length === 0) return value;
  const { file, start, end } = value;
  const added = mayDefault.map((name): [string, Entry] => [
    name,
    {
      key: { kind: 'string', value: name, style: 'plain', file, start, end },
      value: { kind: 'unknown', reason: 'expression', file, start, end },
    },
  ]);
  return { ...value, entries: new Map([...value.entries, ...added]) };
}

/** Reports the violations that hold whatever cannot be seen, and gives what could not be judged. */
export function applySchema(candidate: Candidate, validator: ValidateFunction, report: Reporter): Gap[] {
  const { value, options, mayHoldMore } = candidate;
  let violations = validate(value, validator, options);
  const defaulted = withDefaults(candidate);
  if (defaulted !== value && violations.length > 0) {
    const either = new Set(validate(defaulted, validator, options).map(({ message }) => message));
    violations = violations.filter(({ message }) => either.has(message));
  }
  let lacksKey = false;
  for (const { at, kind, path, help, message } of violations) {
    if (mayHoldMore && kind === 'missing-key' && path.length === 1) lacksKey = true;
    else report({ at, help, message });
  }
  return gapsIn(candidate, validator.schema as Schema, lacksKey);
}
