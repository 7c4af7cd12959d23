import { replaceWithin } from '../../core/fix.js';
import { didYouMean } from '../../core/suggest.js';
import { listOf, quote } from '../../core/wording.js';
import { entriesAt, type Entry } from '../../core/value.js';
import type { Failure } from './failures.js';
import { nameOf, spanFor } from './naming.js';
import { currentKeys, homesOfKeys, schemasAt, type Schema } from './subschemas.js';
import type { ValidationOptions, Violation } from './violation.js';

const MOST_HOMES = 3;
const MOST_KEYS_LISTED = 12;

function pathOf({ steps }: Failure, key: string): string[] {
  return [...steps.map(String), key];
}

function inside(failure: Failure, options: ValidationOptions): string {
  return failure.steps.length === 0 && options.name === undefined
    ? 'at the top level'
    : `in ${nameOf(failure, options)}`;
}

function misspelt(entry: Entry, suggestion: string): Pick<Violation, 'suggestion' | 'help' | 'fix'> {
  return {
    suggestion,
    help: `Rename it to ${quote(suggestion)}.`,
    fix: replaceWithin(entry.key, String(entry.key.value), suggestion, 'unsafe'),
  };
}

/** The other mappings of the schema that have `key`, if few are nearest to where it is written. */
function homesOf(key: string, { steps }: Failure, root: Schema): string[] {
  const here = steps.map((step) => (typeof step === 'number' ? '[]' : step));
  const homes = (homesOfKeys(root).get(key) ?? [])
    .map((path) => {
      let shared = 0;
      while (shared < path.length && path[shared] === here[shared]) shared += 1;
      return { path, away: path.length + here.length - 2 * shared };
    })
    .filter(({ away }) => away > 0);
  const least = Math.min(...homes.map(({ away }) => away));
  const nearest = homes.filter(({ away }) => away === least).map(({ path }) => path.join('.').replaceAll('.[]', '[]'));
  return least > 1 && nearest.length > MOST_HOMES ? [] : nearest;
}

function homeInWords(home: string): string {
  if (home === '') return 'at the top level';
  return home.endsWith('[]') ? `in an item of ${quote(home.slice(0, -2))}` : `under ${quote(home)}`;
}

export function unknownKey(failure: Failure, root: Schema, options: ValidationOptions): Violation | undefined {
  const key = String(failure.params.additionalProperty);
  const entries = entriesAt(failure.value);
  const entry = entries.get(key);
  if (!entry) return undefined;
  const violation = { kind: 'unknown-key', at: entry.key, path: pathOf(failure, key), value: entry.value } as const;
  const message = `${quote(key)} is not a known key ${inside(failure, options)}`;
  const keys = currentKeys(failure.schema);
  const homes = homesOf(key, failure, root);
  // A key that is spelled right for another level is a typo only if it differs in nothing but case or separators.
  const suggestion = didYouMean(key, keys, homes.length > 0 ? 0 : undefined);
  if (suggestion !== undefined) {
    const renaming = entries.has(suggestion)
      ? { suggestion, help: `Merge it into ${quote(suggestion)}, which is written too.` }
      : misspelt(entry, suggestion);
    return { ...violation, message: `${message}; did you mean ${quote(suggestion)}?`, ...renaming };
  }
  if (homes.length > 0) {
    const belongs = `${message}; it belongs ${listOf(homes.map(homeInWords), 'or')}`;
    return { ...violation, message: belongs, help: 'Check its indentation, or move it there.', belongsUnder: homes };
  }
  const few = keys.length > 0 && keys.length <= MOST_KEYS_LISTED;
  const known = few ? ` Known here: ${listOf(keys.map(quote), 'and', MOST_KEYS_LISTED)}.` : '';
  return { ...violation, message, help: `Check its spelling and indentation, or remove it.${known}` };
}

export function missingKey(failure: Failure, root: Schema, options: ValidationOptions): Violation {
  const { value, params, steps } = failure;
  const keys = [params.missingProperty].flat().map(String);
  const [key = ''] = keys;
  const because = typeof params.property === 'string' ? `, which ${quote(params.property)} needs` : '';
  const message = `${nameOf(failure, options)} has no ${listOf(keys.map(quote), 'or')}${because}`;
  const violation = { kind: 'missing-key', path: pathOf(failure, key), value, message } as const;
  const entries = entriesAt(value);
  const empty = entries.get(key);
  if (empty) return { ...violation, at: empty.key, message: `${quote(key)} has no value`, help: 'Give it one.' };

  const known = new Set(
    schemasAt([root], steps, root).flatMap(({ properties = {}, required = [] }) => [
      ...Object.keys(properties),
      ...required,
    ]),
  );
  const strangers = [...entries.keys()].filter((other) => !known.has(other));
  const slip = didYouMean(key, strangers);
  const entry = slip === undefined ? undefined : entries.get(slip);
  if (slip === undefined || !entry) return { ...violation, at: spanFor(failure, options), help: 'Add it.' };
  return {
    ...violation,
    at: entry.key,
    message: `${message}; is ${quote(slip)} meant to be it?`,
    ...misspelt(entry, key),
  };
}

export function refusedKey(failure: Failure, options: ValidationOptions): Violation | undefined {
  const key = String(failure.params.propertyName);
  const entry = entriesAt(failure.value).get(key);
  const message = `${quote(key)} is not allowed as a key ${inside(failure, options)}`;
  return entry && { kind: 'pattern', at: entry.key, path: pathOf(failure, key), value: entry.value, message };
}
