import { isSecretName } from '../../core/secrets.js';
import { kindOf, quote } from '../../core/wording.js';
import { textOf, type Span } from '../../core/source-file.js';
import { isScalar, type Value } from '../../core/value.js';
import type { Place } from './failures.js';
import type { ValidationOptions } from './violation.js';

/** What a message calls a value: its key, or "an item of" its list. */
export function nameOf({ steps }: Pick<Place, 'steps'>, options: ValidationOptions): string {
  const last = steps.at(-1);
  if (last === undefined) return options.name ?? 'the document';
  return typeof last === 'string' ? quote(last) : `an item of ${nameOf({ steps: steps.slice(0, -1) }, options)}`;
}

export function isSecret({ steps }: Place, options: ValidationOptions): boolean {
  return options.secret === true || steps.some((step) => typeof step === 'string' && isSecretName(step));
}

/** The value as a message may show it; nothing for a secret, a collection or text of several lines. */
export function shown(place: Place, options: ValidationOptions): string | undefined {
  const { value } = place;
  if (!isScalar(value) || value.kind === 'null' || isSecret(place, options)) return undefined;
  if (value.kind !== 'string') return String(value.value);
  return value.value.trimEnd().includes('\n') ? undefined : quote(value.value);
}

/** Completes "it is ...". */
export function described(place: Place, options: ValidationOptions): string {
  const text = shown(place, options);
  const kind = kindOf(place.value);
  return text === undefined ? kind : `the ${kind.replace(/^an? /, '')} ${text}`;
}

function opening(value: Value): Span {
  const firstKey = value.kind === 'map' ? value.entries.values().next().value?.key : undefined;
  // A key that a merge brought in lies elsewhere.
  if (firstKey?.file === value.file && firstKey.start >= value.start && firstKey.end <= value.end) return firstKey;
  const lineEnd = textOf(value).search(/\r?\n/);
  return lineEnd < 0 ? value : value.file.span(value.start, value.start + lineEnd);
}

/** A scalar itself. A collection or an empty value is shown by its key, so that a finding does not cover many lines. */
export function spanFor({ value, entry, steps }: Place, options: ValidationOptions): Span {
  if (isScalar(value) && value.kind !== 'null') return opening(value);
  return entry?.key ?? (steps.length === 0 ? options.at : undefined) ?? opening(value);
}
