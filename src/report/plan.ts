import type { PlanEntry, VariableChange } from '../engine/report.js';
import { count, listOf } from '../core/wording.js';
import { groupBy } from '../core/collections.js';
import { truncate } from './plain.js';

/** Sets a name or a value from the repository apart from our own words. */
export type Literal = (text: string) => string;

const LONGEST_VALUE = 120;
const MOST_HOSTS_NAMED = 3;
const MOST_ADDED_NAMED = 10;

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
export function planPhrases(entry: PlanEntry, literal: Literal): string[] {
  const { hosts, variables, objects } = entry;
  const names = (items: readonly string[]): string => listOf(items.map(literal));
  const hostsThat = (verb: string, items: readonly string[]): string[] =>
    items.length > 0 ? [`${verb} ${count(items.length, 'host')}: ${names(items)}`] : [];
  const objectsThat = (verb: string, items: readonly string[] = []): string[] =>
    items.length > 0 ? [`${verb} ${count(items.length, 'object')}: ${names(items)}`] : [];
  const moves = groupBy(
    hosts.moved.map(({ host, before, after }) => ({
      host,
      left: before.filter((name) => !after.includes(name)),
      joined: after.filter((name) => !before.includes(name)),
    })),
    ({ left, joined }) => JSON.stringify([left, joined]),
  );
  return [
    ...additions(entry, literal),
    ...hostsThat('removes', hosts.removed),
    ...hosts.readdressed.map(
      ({ host, before, after }) => `readdresses ${literal(host)} from ${literal(before)} to ${literal(after)}`,
    ),
    ...[...moves.values()].map((moved) => {
      const [{ left, joined }] = moved;
      const who = names(moved.map(({ host }) => host));
      if (joined.length === 0) return `takes ${who} out of ${names(left)}`;
      return left.length === 0
        ? `puts ${who} in ${names(joined)}`
        : `moves ${who} from ${names(left)} to ${names(joined)}`;
    }),
    ...objectsThat('removes', objects?.removed),
    ...objectsThat('adds', objects?.added),
    ...objectsThat('changes', objects?.changed),
    ...(objects?.renamed ?? []).map(({ before, after }) => `renames ${literal(before)} to ${literal(after)}`),
    ...variables.map(
      (change) => `${variablePhrase(change, literal)}${reach(change.hosts, literal)}${keepers(change, literal)}`,
    ),
  ];
}

function additions({ kind, hosts: { added, addedAs } }: PlanEntry, literal: Literal): string[] {
  if (added.length === 0) return [];
  const described = addedAs?.map(({ host, roles, address }) => {
    const facts = [listOf(roles.map(literal)), address === undefined ? '' : literal(address)].filter(Boolean);
    return literal(host) + (facts.length > 0 ? ` (${facts.join(', ')})` : '');
  });
  const idle = (addedAs ?? []).filter(({ roles }) => kind === 'cluster' && roles.length === 0);
  return [
    `adds ${count(added.length, 'host')}: ${listOf(described ?? added.map(literal), 'and', MOST_ADDED_NAMED)}`,
    ...(idle.length > 0 ? [`gives ${listOf(idle.map(({ host }) => literal(host)))} no role in the cluster`] : []),
  ];
}

function keepers({ before, keptBy = [] }: VariableChange, literal: Literal): string {
  if (keptBy.length === 0) return '';
  const names = listOf(keptBy.map(literal));
  return before === null ? `; it stays unset in ${names}` : `; the old value stays in ${names}`;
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
