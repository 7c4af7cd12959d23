import { groupBy } from '../../core/collections.js';
import type { MapValue } from '../../core/value.js';
import { defineQuery, type Db } from '../../workspace/query.js';
import type { Definition, Host, Inventory } from '../inventory.js';
import { mapsIn } from '../playbooks/actions.js';
import { documentOf } from '../playbooks/files.js';
import type { Play } from '../playbooks/index.js';
import { ownPlays } from '../playbooks/run-files.js';
import { Scope, type Binding } from '../playbooks/scope.js';
import { audiencesOf } from './audiences.js';

/** These belong to one task, or have no value in the files. */
const PASSING = /^(?:task-vars|set-fact|loop|prompt)$/;

/** The mappings of a play, its files and its roles. */
export const mappingsOfPlay = defineQuery('mappings of a play', (_, { vars, run }: Play): MapValue[] => [
  ...new Set([
    ...vars,
    ...run.roleUses.flatMap(({ role, site }) => [
      ...(role ? [...role.defaults, ...role.vars] : []),
      ...site.entryVars,
      ...site.parameters,
    ]),
    ...mapsIn(
      run.references.map((each) =>
        each.kind === 'include_vars' && each.state === 'found' && 'text' in each.target
          ? documentOf(each.target)
          : undefined,
      ),
    ),
  ]),
]);

/** One for each place in a play where other variables may win: each use of a role, and the task after `include_vars`. */
const scopesOfPlay = defineQuery('scopes of a play', (db, play: Play): Scope[] => {
  const { tasks } = play.run;
  const [{ inventory }] = db.get(audiencesOf, play);
  const sites = groupBy(tasks, ({ index, parameters, role }) =>
    tasks[index - 1]?.module === 'include_vars' ? index : (role ?? parameters.at(-1) ?? play),
  );
  return [...sites.values()].map(([task]) => new Scope(db, inventory, play, task));
});

/** What wins for a name somewhere in a play, given the inventory's best. Roles may differ. */
export function winnersIn(db: Db, play: Play, name: string, fromInventory: Definition | undefined): Binding[] {
  const winners = db
    .get(scopesOfPlay, play)
    .flatMap((scope) => scope.winner(name, fromInventory) ?? [])
    .filter(({ layer }) => !PASSING.test(layer));
  return [...groupBy(winners, ({ at }) => at).values()].map(([first]) => first);
}

/** The names of the hosts that a play runs on, by the path of their inventory. */
export const hostsOfPlay = defineQuery('hosts of a play', (db, play: Play) => {
  const byPath = groupBy(db.get(audiencesOf, play), ({ inventory }) => inventory.path);
  return new Map(
    [...byPath].map(([path, audiences]) => [
      path,
      new Set(audiences.flatMap(({ hosts }) => hosts.map(({ name }) => name))),
    ]),
  );
});

export function playsOn(db: Db, inventory: Inventory, host: Host): Play[] {
  return db.get(ownPlays).filter((play) => db.get(hostsOfPlay, play).get(inventory.path)?.has(host.name));
}

export const namesOfPlay = defineQuery(
  'names that a play sets',
  (db, play: Play) => new Set(db.get(mappingsOfPlay, play).flatMap(({ entries }) => [...entries.keys()])),
);
