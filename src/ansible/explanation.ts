import { groupBy } from '../core/collections.js';
import type { Span } from '../core/source-file.js';
import type { Db } from '../workspace/query.js';
import type { Definition, Host, Inventory, Layer } from './inventory.js';
import type { Binding, Level } from './playbooks/scope.js';
import { detailsOf } from './resolved.js';
import { namesOfPlay, playsOn, winnersIn } from './variables/played.js';

const PLACES: Record<Layer, (owner: string) => string> = {
  default: () => "the installer's default",
  'inline-group': (owner) => `group ${owner}, in the inventory`,
  'group-vars': (owner) => `group ${owner}, in group_vars`,
  'inline-host': () => 'the host, in the inventory',
  'host-vars': () => 'the host, in host_vars',
  'extra-vars': () => 'extra variables',
};

const LAYER_NAMES: Record<Layer, string> = {
  default: 'a default',
  'inline-group': 'a group variable in the inventory',
  'group-vars': 'group_vars',
  'inline-host': 'a host variable in the inventory',
  'host-vars': 'host_vars',
  'extra-vars': 'an extra variable',
};

/** For whom, and in what kind of place, a definition is made. */
export function placeOf({ layer, owner = '' }: Definition): string {
  return PLACES[layer](owner);
}

/** Why `stronger` beats `weaker`, both of which reach `host`. */
export function whyBeaten(inventory: Inventory, host: Host, stronger: Definition, weaker: Definition): string {
  if (stronger.layer !== weaker.layer) return `${LAYER_NAMES[stronger.layer]} beats ${LAYER_NAMES[weaker.layer]}`;
  const details = detailsOf(inventory);
  const [winner, loser] = [stronger, weaker].map(({ owner = '', layer }) =>
    layer.includes('group') ? details.groups.get(owner) : undefined,
  );
  if (loser?.name === 'all' && winner !== loser) return 'every other group beats all';

  const [winningFolder, losingFolder] = [stronger, weaker].map(
    (definition) =>
      details.entriesOf(host).findLast(({ scope }) => scope.get(definition.name)?.includes(definition))?.folder,
  );
  if (winningFolder !== losingFolder) {
    const { groupFolders, hostFolders } = details.ingredients;
    const besidePlaybook = [...groupFolders.besidePlaybooks, ...hostFolders.besidePlaybooks].some(
      ({ path }) => path === winningFolder,
    );
    return besidePlaybook
      ? 'variables beside the playbook beat those beside the inventory'
      : 'variables beside a later source win';
  }
  if (!winner || !loser || winner === loser)
    return stronger.at.file === weaker.at.file ? 'the later line wins' : 'the file that is read later wins';
  if (winner.depth !== loser.depth) return `${winner.name} is nested deeper than ${loser.name}`;
  if (winner.priority !== loser.priority)
    return `${winner.name} has a higher ansible_group_priority than ${loser.name}`;
  return `${winner.name} and ${loser.name} have the same depth and priority, so the last by name wins`;
}

const PLAY_PLACES: Partial<Record<Level, string>> = {
  'role-defaults': "a role's defaults",
  'play-vars': "the play's vars",
  'vars-files': "the play's vars_files",
  'role-vars': "a role's vars",
  'role-entry': 'the vars of a role entry',
  'include-vars': 'include_vars',
  parameters: 'the parameters of a role or an include',
};

/** A value that a host has in some plays, in place of the inventory's or for lack of one. */
export interface PlayedValue extends Binding {
  readonly place: string;
  readonly playbooks: readonly string[];
}

/** What the plays that run on one host give it, and where they read it. */
export class PlaysOfHost {
  private readonly db: Db;
  private readonly plays: ReturnType<typeof playsOn>;
  private readonly inInventory: (name: string) => Definition | undefined;

  constructor(db: Db, inventory: Inventory, host: Host) {
    this.db = db;
    this.plays = playsOn(db, inventory, host);
    this.inInventory = (name) => inventory.variable(host, name);
  }

  names(): string[] {
    return this.plays.flatMap((play) => [...this.db.get(namesOfPlay, play)]);
  }

  valuesOf(name: string): PlayedValue[] {
    const winners = this.plays
      .filter((play) => this.db.get(namesOfPlay, play).has(name))
      .flatMap((play) =>
        winnersIn(this.db, play, name, this.inInventory(name)).map((winner) => ({ winner, playbook: play.file.path })),
      );
    return [...groupBy(winners, ({ winner }) => winner.at).values()].flatMap((same) => {
      const [{ winner }] = same;
      const place = PLAY_PLACES[winner.layer];
      return place === undefined
        ? []
        : [{ ...winner, place, playbooks: [...new Set(same.map(({ playbook }) => playbook))] }];
    });
  }

  /** The defaults of roles that the inventory's value beats. */
  beatenDefaultsOf(name: string): PlayedValue[] {
    const defaults = this.plays.flatMap(({ run }) => run.roleUses.flatMap(({ role }) => role?.defaults ?? []));
    return [...new Set(defaults.flatMap(({ entries }) => entries.get(name) ?? []))].map(({ key, value }) => ({
      ...{ name, at: key, value, layer: 'role-defaults' as const },
      place: "a role's defaults",
      playbooks: [],
    }));
  }

  readsOf(name: string): Span[] {
    return this.plays.flatMap(({ reads }) => reads.get(name) ?? []).map(({ at }) => at);
  }
}
