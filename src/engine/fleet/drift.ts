import { compareText, groupBy } from '../../core/collections.js';
import type { Value } from '../../core/value.js';
import { meaningOf, type Show } from '../compare/plan-values.js';
import { shownName } from '../masking/names.js';
import { ENCRYPTED, type Profile } from './profiles.js';
import type { Difference, Drift } from './summary.js';

const KINDS: readonly Difference['kind'][] = ['missing-in-one', 'differs-in-one', 'differs', 'set-in-some'];

interface Cell {
  readonly environment: string;
  /** Null where it is not set. */
  readonly meaning: string | null;
  readonly shown: string | null | undefined;
}

function cellOf(environment: string, name: string, values: readonly Value[], show: Show): Cell {
  // Ciphertext differs each time that it is made.
  const byMeaning = [...groupBy(values, (value) => (value.kind === 'unknown' ? '?' : meaningOf(value)))].sort(
    ([left], [right]) => compareText(left, right),
  );
  const texts = byMeaning.map(([, [value]]) => show(value, name));
  return {
    environment,
    meaning: byMeaning.map(([meaning]) => meaning).join('\n'),
    shown: texts.includes(undefined) ? undefined : texts.join(' or '),
  };
}

function kindOf(cells: readonly Cell[]): Difference['kind'] | undefined {
  const set = cells.filter(({ meaning }) => meaning !== null);
  const sizes = [...groupBy(set, ({ meaning }) => meaning).values()].map(({ length }) => length);
  if (set.length === cells.length - 1 && set.length > 0) return 'missing-in-one';
  if (set.length < cells.length) return 'set-in-some';
  if (sizes.length < 2) return undefined;
  const isOneOdd = sizes.length === 2 && sizes.includes(1) && set.length > 2;
  return isOneOdd && set.some(({ shown }) => shown !== undefined) ? 'differs-in-one' : 'differs';
}

function differenceIn(profiles: readonly Profile[], name: string, show: Show): Difference[] {
  const groups = profiles.flatMap(({ settings }) => settings.get(name)?.groups ?? []);
  const cells = profiles.flatMap((profile): Cell[] => {
    const values = profile.settings.get(name)?.values;
    if (values) return [cellOf(profile.name, name, values, show)];
    const fallback = profile.fallback(name, groups);
    if (fallback === undefined || fallback === ENCRYPTED) return [];
    if (fallback === null || fallback.kind === 'unknown')
      return [{ environment: profile.name, meaning: null, shown: null }];
    return [cellOf(profile.name, name, [fallback], show)];
  });
  const unknownIn = profiles
    .filter((profile) => !profile.settings.has(name) && profile.fallback(name, groups) === ENCRYPTED)
    .map((profile) => shownName(profile.name));
  const kind = kindOf(cells) ?? (unknownIn.length > 0 ? 'set-in-some' : undefined);
  // Hidden values go together, so that the report does not tell which environments share a password.
  const values = [...groupBy(cells, ({ shown }) => JSON.stringify([shown === undefined, shown])).values()]
    .sort((left, right) => right.length - left.length)
    .map((same) => ({
      ...(same[0].shown !== undefined && { value: same[0].shown }),
      environments: same.map(({ environment }) => shownName(environment)),
    }));
  return kind ? [{ name: shownName(name), kind, values, ...(unknownIn.length > 0 && { unknownIn }) }] : [];
}

/** What differs between siblings, with what is most likely an oversight first. */
export function driftBetween(profiles: readonly Profile[], show: Show): Drift {
  const names = [...new Set(profiles.flatMap(({ settings }) => [...settings.keys()]))].sort(compareText);
  const agreeing = ({ values }: Difference): number =>
    values.find(({ value }) => value !== null)?.environments.length ?? 0;
  return {
    environments: profiles.map(({ name }) => shownName(name)),
    differences: names
      .flatMap((name) => differenceIn(profiles, name, show))
      .sort((left, right) => KINDS.indexOf(left.kind) - KINDS.indexOf(right.kind) || agreeing(right) - agreeing(left)),
  };
}
