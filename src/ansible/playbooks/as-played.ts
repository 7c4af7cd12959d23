import { isDeepStrictEqual } from 'node:util';
import { unknownAt } from '../../formats/jinja/index.js';
import { groupBy, memoizeByText } from '../../core/collections.js';
import { toPlain } from '../../core/value.js';
import type { Definition, Host, Inventory } from '../inventory.js';
import { detailsOf, ResolvedInventory } from '../resolved.js';
import type { RoleRun } from './role-runs.js';

export interface HostedRun extends RoleRun {
  readonly hosts: readonly Host[];
}

interface PlayVariables {
  readonly definitions: ReadonlyMap<string, Definition>;
  readonly complete: boolean;
}

function definitionsOf({ vars, playbook }: RoleRun): Definition[] {
  const entries = new Map(vars.flatMap((map) => [...map.entries]));
  return [...entries].map(([name, { key, value }]) => ({
    name,
    at: key,
    value,
    layer: 'extra-vars',
    owner: playbook.path,
  }));
}

/** Where two runs give a host different values, the files do not show which one counts. */
function variablesOf(runs: readonly RoleRun[]): PlayVariables {
  const definitions = new Map<string, Definition>();
  for (const [name, [first, ...others]] of groupBy(runs.flatMap(definitionsOf), (each) => each.name)) {
    const agree = others.every(({ value }) => isDeepStrictEqual(toPlain(value), toPlain(first.value)));
    definitions.set(name, agree ? first : { ...first, value: unknownAt(first.value) });
  }
  return { definitions, complete: runs.every(({ varsKnown }) => varsKnown) };
}

class PlayedInventory extends ResolvedInventory {
  private readonly played = new Map<Host, PlayVariables>();

  constructor(inventory: Inventory, runs: readonly HostedRun[]) {
    super(detailsOf(inventory).ingredients);
    const reached = new Map<Host, string>();
    runs.forEach(({ hosts }, index) => {
      for (const host of hosts) reached.set(host, `${reached.get(host) ?? ' '}${index} `);
    });
    const variablesFor = memoizeByText((key) => variablesOf(runs.filter((_, index) => key.includes(` ${index} `))));
    for (const [host, key] of reached) this.played.set(host, variablesFor(key));
  }

  override variable(host: Host, name: string): Definition | undefined {
    const own = super.variable(host, name);
    return own?.layer === 'extra-vars' ? own : (this.played.get(host)?.definitions.get(name) ?? own);
  }

  override hasHiddenVariables(host: Host): boolean {
    return super.hasHiddenVariables(host) || this.played.get(host)?.complete === false;
  }
}

/** The inventory as roles see it: a play's variables and a role's parameters beat all but extra variables. */
export function asPlayed(inventory: Inventory, runs: readonly HostedRun[]): Inventory {
  const addsVariables = runs.some(({ vars, varsKnown }) => !varsKnown || vars.some(({ entries }) => entries.size > 0));
  return addsVariables ? new PlayedInventory(inventory, runs) : inventory;
}
