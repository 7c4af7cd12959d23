import type { Inventory } from '../../ansible/inventory.js';
import type { Play } from '../../ansible/playbooks/index.js';
import { ownPlays } from '../../ansible/playbooks/run-files.js';
import { hostsOfPlay, mappingsOfPlay, winnersIn } from '../../ansible/variables/played.js';
import { counterpartOf } from '../../ansible/variables/removals.js';
import { groupBy } from '../../core/collections.js';
import type { Change } from '../../core/subject.js';
import type { Value } from '../../core/value.js';
import { defineComparison, type Db } from '../../workspace/query.js';
import { shownName } from '../masking/names.js';
import type { VariableChange } from '../report.js';
import { changeOf, meaningOf, type Show } from './plan-values.js';

function meaningsIn(db: Db, play: Play): Map<string, string> {
  const entries = db.get(mappingsOfPlay, play).flatMap((map) => [...map.entries]);
  return new Map(
    [...groupBy(entries, ([name]) => name)].map(([name, same]) => [
      name,
      same.map(([, { value }]) => `${value.file.path} ${meaningOf(value)}`).join(),
    ]),
  );
}

/** The plays that both revisions have, with the names to which they or their roles give other values. */
const changedPlays = defineComparison('plays whose variables change', (sides) =>
  sides.after.get(ownPlays).flatMap((after) => {
    const before = counterpartOf(after, sides.after, sides.before);
    if (!before) return [];
    const [olds, news] = [meaningsIn(sides.before, before), meaningsIn(sides.after, after)];
    const names = [...new Set([...olds.keys(), ...news.keys()])].filter((name) => olds.get(name) !== news.get(name));
    return names.length > 0 ? [{ before, after, names }] : [];
  }),
);

/** The values that one side has and the other lacks, in pairs. */
function differing({ before, after }: Change<readonly Value[]>): Change<Value | undefined>[] {
  const only = (ours: readonly Value[], theirs: readonly Value[]): Value[] =>
    ours.filter((value) => !theirs.some((other) => meaningOf(other) === meaningOf(value)));
  const [gone, come] = [only(before, after), only(after, before)];
  return Array.from({ length: Math.max(gone.length, come.length) }, (_, index) => ({
    before: gone[index] ?? before[0],
    after: come[index] ?? after[0],
  }));
}

/** The effective variables that change through a play's `vars`, its files and its roles. */
export function playChanges(sides: Change<Db>, inventories: Change<Inventory>, show: Show): VariableChange[] {
  const all = sides.after.get(changedPlays).flatMap((plays) => {
    const played = [...(sides.after.get(hostsOfPlay, plays.after).get(inventories.after.path) ?? [])];
    const kept = played.filter((host) => inventories.before.hosts.has(host));
    return plays.names.flatMap((name) => {
      const inInventory = (side: keyof Change<Db>, hostName: string): ReturnType<Inventory['variable']> => {
        const host = inventories[side].hosts.get(hostName);
        return host && inventories[side].variable(host, name);
      };
      const alike = [...groupBy(kept, (host) => inInventory('before', host) ?? null).values()].flatMap((hosts) => [
        ...groupBy(hosts, (host) => inInventory('after', host) ?? null).values(),
      ]);
      return alike.flatMap((hosts) => {
        const valuesOn = (side: keyof Change<Db>): Value[] =>
          winnersIn(sides[side], plays[side], name, inInventory(side, hosts[0])).map(({ value }) => value);
        return differing({ before: valuesOn('before'), after: valuesOn('after') }).map(({ before, after }) => ({
          change: changeOf(shownName(name), before ? show(before, name) : null, after ? show(after, name) : null),
          hosts,
        }));
      });
    });
  });
  return [...groupBy(all, ({ change }) => JSON.stringify(change)).values()].map((same) => ({
    ...same[0].change,
    hosts: inventories.after.hostsKnown ? [...new Set(same.flatMap(({ hosts }) => hosts))].map(shownName) : [],
  }));
}

/** Without the hosts for which the inventory's own changes already say the same. */
export function beyond(changes: readonly VariableChange[], told: readonly VariableChange[]): VariableChange[] {
  const keyOf = ({ name, before, after }: VariableChange): string => JSON.stringify([name, before, after]);
  const hostsTold = new Map(told.map((each) => [keyOf(each), new Set(each.hosts)]));
  return changes.flatMap((each) => {
    const known = hostsTold.get(keyOf(each));
    const hosts = each.hosts.filter((host) => !known?.has(host));
    return known && hosts.length === 0 ? [] : [{ ...each, hosts }];
  });
}
