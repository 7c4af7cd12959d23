import { memoize } from '../../core/collections.js';
import type { FixProposal } from '../../core/diagnostic.js';
import { insertAfter, insertBefore, replaceWithin } from '../../core/fix.js';
import { LIMITS } from '../../core/limits.js';
import { textOf, type Span } from '../../core/source-file.js';
import { didYouMean } from '../../core/suggest.js';
import { isScalar, type Entry, type MapValue, type Plain, type Scalar, type Value } from '../../core/value.js';
import { kindOf, listOf, quote } from '../../core/wording.js';
import type { Violation } from '../../formats/schema/violation.js';
import type { Schemas, Shape } from './schema.js';

/** A value, and the way to it from the root. */
export interface Place {
  readonly value: Value;
  /** Its key or, for an item, the item. */
  readonly at: Span;
  readonly step?: string | number;
  readonly parent?: Place;
  /** The shape of `parent`. */
  readonly within?: Shape;
}

const TYPE_WORDS: Readonly<Partial<Record<string, string>>> = {
  string: 'text',
  integer: 'a whole number',
  number: 'a number',
  boolean: 'true or false',
  null: 'empty',
  array: 'a list',
  object: 'a mapping',
};
/** How far from its place a field is looked for, in levels. */
const REACH = 3;

function chainOf(place: Place | undefined): Place[] {
  return place ? [...chainOf(place.parent), place] : [];
}

export function pathOf(place: Place): string[] {
  return chainOf(place).flatMap(({ step }) => (step === undefined ? [] : String(step)));
}

/** Its key, in quotes. */
export function nameOf({ step, parent }: Place): string {
  if (typeof step === 'number' && parent) return `An item of ${nameOf(parent)}`;
  return step === undefined ? 'The document' : quote(String(step));
}

const keysTo = (place: Place): string[] => chainOf(place).flatMap(({ step }) => (typeof step === 'string' ? step : []));
const under = (keys: readonly string[]): string =>
  keys.length === 0 ? 'at the top level' : `under ${quote(keys.slice(-2).join('.'))}`;

type Level = readonly { readonly keys: readonly string[]; readonly shape: Shape }[];

const fieldCount = (level: Level): number => level.reduce((sum, { shape }) => sum + shape.fields.size, 0);

/** The mappings inside a shape, level by level. */
const levelsBelow = memoize((schemas: Schemas) =>
  memoize((shape: Shape): Level[] => {
    const levels: Level[] = [];
    let level: Level = [{ keys: [], shape }];
    while (levels.length < REACH && fieldCount(level) <= LIMITS.schemaCandidates) {
      level = level.flatMap(({ keys, shape: { fields } }) =>
        [...fields].flatMap(([key, schema]) => {
          const child = schemas.shapeOf(schema);
          const inner = schemas.shapeOf(child?.items) ?? child;
          return inner ? { keys: [...keys, key], shape: inner } : [];
        }),
      );
      levels.push(level);
      if (level.length >= 500) break;
    }
    return levels;
  }),
);

/** The nearest mappings above, or else below, that have a field of this name. */
function homesOf(name: string, place: Place, shape: Shape, schemas: Schemas): string[][] {
  const above = chainOf(place)
    .filter(({ step }) => typeof step === 'string')
    .slice(-REACH)
    .findLast(({ within }) => within?.fields.has(name));
  if (above?.parent) return [keysTo(above.parent)];
  for (const level of levelsBelow(schemas)(shape)) {
    const homes = level.filter((each) => each.shape.fields.has(name));
    if (homes.length > 0) return homes.length > 2 ? [] : homes.map(({ keys }) => [...keysTo(place), ...keys]);
  }
  return [];
}

export function unknownField(
  place: Place & { readonly value: MapValue },
  { key, value }: Entry,
  shape: Shape,
  schemas: Schemas,
): Violation {
  const name = String(key.value);
  const suggestion = didYouMean(name, shape.fields.keys());
  const homes = suggestion === undefined ? homesOf(name, place, shape, schemas) : [];
  const isFree = suggestion !== undefined && !place.value.entries.has(suggestion);
  return {
    kind: 'unknown-key',
    at: key,
    path: [...pathOf(place), name],
    value,
    message: `${quote(name)} is not a field ${under(keysTo(place))}`,
    ...(suggestion !== undefined && { suggestion, help: `Did you mean ${quote(suggestion)}?` }),
    ...(homes.length > 0 && {
      belongsUnder: homes.map((keys) => keys.join('.')),
      help: `There is such a field ${listOf(homes.map(under), 'or')}: check the indentation.`,
    }),
    fix: isFree ? replaceWithin(key, name, suggestion, 'unsafe') : undefined,
  };
}

export function missingField(place: Place, name: string): Violation {
  const message = `${nameOf(place)} lacks the required field ${quote(name)}`;
  return { kind: 'missing-key', at: place.at, path: [...pathOf(place), name], value: place.value, message };
}

/** Two insertions, so that the fix does not repeat the value. */
function quoting(value: Scalar): FixProposal | undefined {
  if (
    !/^[\w.+-]+$/.test(textOf(value)) ||
    /[&*!]\S* *$/.test(value.file.text.slice(Math.max(0, value.start - 60), value.start))
  )
    return undefined;
  return { safe: true, edits: [...insertBefore(value, '"', 'safe').edits, ...insertAfter(value, '"', 'safe').edits] };
}

export function wrongType(place: Place, types: readonly string[]): Violation {
  const { value } = place;
  const needsQuotes = types.includes('string') && (value.kind === 'number' || value.kind === 'boolean');
  const isQuoted = value.kind === 'string' && value.style === 'quoted' && /^(?:-?\d+|true|false)$/.test(value.value);
  const expected = types.map((type) => TYPE_WORDS[type] ?? type);
  const listHelp = types.includes('array') ? 'Start each item with "- ".' : undefined;
  return {
    kind: 'type',
    at: isScalar(value) && value.kind !== 'null' ? value : place.at,
    path: pathOf(place),
    value,
    message: `${nameOf(place)} is ${kindOf(value)}, but must be ${listOf(expected, 'or')}`,
    help: needsQuotes ? 'Put it in quotes.' : (listHelp ?? (isQuoted ? 'Remove the quotes.' : undefined)),
    fix: needsQuotes ? quoting(value) : undefined,
  };
}

const wordingOf = memoize((choices: readonly Plain[]) => {
  const words = choices.flatMap((choice) => (typeof choice === 'object' || choice === '' ? [] : String(choice)));
  const help = `Use ${listOf(words.map(quote), 'or')}.`;
  return { candidates: words.length > LIMITS.schemaCandidates ? [] : words, help };
});

export function wrongChoice(place: Place, value: Scalar, choices: readonly Plain[]): Violation {
  const { candidates, help } = wordingOf(choices);
  const written = String(value.value);
  const suggestion = didYouMean(written, candidates);
  return {
    kind: 'enum',
    at: value,
    path: pathOf(place),
    value,
    message: `${nameOf(place)} cannot be ${quote(written)}`,
    help: suggestion === undefined ? help : `Did you mean ${quote(suggestion)}?`,
    suggestion,
    fix: suggestion === undefined ? undefined : replaceWithin(value, written, suggestion, 'unsafe'),
  };
}

export function outOfRange(place: Place, bound: string): Violation {
  const { value } = place;
  return { kind: 'range', at: value, path: pathOf(place), value, message: `${nameOf(place)} must be ${bound}` };
}
