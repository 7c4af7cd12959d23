import type { PlanEntry, VariableChange } from '../engine/report.js';
import { count, listOf } from '../core/wording.js';
import { groupBy } from '../core/collections.js';
import { truncate } from './plain.js';

/** Sets a name or a value from the repository apart from our own words. */
export type Literal = (text: string) => string;

const LONGEST_VALUE = 120;
const MOST_HOSTS_NAMED = 3;

const STATUS_WORDS: Record<PlanEntry['status'], string> = {
  added: 'is new',
  removed: 'is gone',
  changed: '',
  unchanged: 'is rewritten, and no effective value changes',
  unreadable: 'cannot be compared, because one side cannot be read',
};

/** What follows the name of a cluster or inventory. A plain change is told by its phrases alone. */
export function planStatus({ status }: PlanEntry): string {
  return ` ${STATUS_WORDS[status]}`.trimEnd();
}

/** What happens to one cluster or inventory, a phrase for each kind of change. */
export function planPhrases({ hosts, variables, objects }: PlanEntry, literal: Literal): string[] {
  const names = (items: readonly string[]): string => listOf(items.map(literal));
  const hostsThat = (verb: string, items: readonly string[]): string[] =>
    items.length > 0 ? [`${verb} ${count(items.length, 'host')}: ${names(items)}`] : [];
  const objectsThat = (verb: string, items: readonly string[] = []): string[] =>
    items.length > 0 ? [`${verb} ${count(items.length, 'object')}: ${names(items)}`] : [];
  const moves = groupBy(hosts.moved, ({ before, after }) => JSON.stringify([before, after]));
  return [
    ...hostsThat('adds', hosts.added),
    ...hostsThat('removes', hosts.removed),
    ...hosts.readdressed.map(
      ({ host, before, after }) => `readdresses ${literal(host)} from ${literal(before)} to ${literal(after)}`,
    ),
    ...[...moves.values()].map((moved) => {
      const [{ before, after }] = moved;
      const who = names(moved.map(({ host }) => host));
      if (after.length === 0) return `takes ${who} out of ${names(before)}`;
      return before.length === 0
        ? `puts ${who} in ${names(after)}`
        : `moves ${who} from ${names(before)} to ${names(after)}`;
    }),
    ...objectsThat('removes', objects?.removed),
    ...objectsThat('adds', objects?.added),
    ...objectsThat('changes', objects?.changed),
    ...(objects?.renamed ?? []).map(({ before, after }) => `renames ${literal(before)} to ${literal(after)}`),
    ...variables.map((change) => `${variablePhrase(change, literal)}${reach(change.hosts, literal)}`),
  ];
}

function variablePhrase({ name, before, after }: VariableChange, literal: Literal): string {
  const value = (text: string): string => (text === '' ? 'empty' : literal(truncate(text, LONGEST_VALUE)));
  if (typeof before === 'string' && typeof after === 'string')
    return `changes ${literal(name)} from ${value(before)} to ${value(after)}`;
  if (before === null) return `sets ${literal(name)}${typeof after === 'string' ? ` to ${value(after)}` : ''}`;
  if (after === null) return `unsets ${literal(name)}${before === undefined ? '' : ` (was ${value(before)})`}`;
  return `changes ${literal(name)}`;
}

function reach(hosts: readonly string[], literal: Literal): string {
  if (hosts.length === 0) return '';
  return ` on ${hosts.length > MOST_HOSTS_NAMED ? count(hosts.length, 'host') : listOf(hosts.map(literal))}`;
}
