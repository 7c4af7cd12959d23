import type { Definition } from '../inventory.js';
import { selectHosts, type Play, type VariableRead } from '../playbooks/index.js';
import { readsInValue } from '../playbooks/reads.js';
import type { ResolvedInventory } from '../resolved.js';
import { isSetByAnsible } from '../templating/index.js';
import type { Estate } from './estate.js';

/** Where a play must read one of `names`, itself or through a variable of the inventory. */
function certainRead(play: Play, names: ReadonlySet<string>, inventory: ResolvedInventory): VariableRead | undefined {
  const host = selectHosts(inventory, play.hosts)?.find((each) => !inventory.hasHiddenVariables(each));
  const isCertain = ({ name, optional, throughHostvars }: VariableRead): boolean =>
    !optional && !throughHostvars && !play.vars.some(({ entries }) => entries.has(name));
  for (const [name, reads] of host ? play.reads : []) {
    const read = reads.find((each) => isCertain(each) && !each.conditional);
    if (!read || !host) continue;
    const between = inventory.variable(host, name)?.value;
    const found = [read, ...(between ? readsInValue(between) : [])].find(
      (each) => names.has(each.name) && isCertain(each),
    );
    if (found) return found;
  }
  return undefined;
}

/** A read, by a play for hosts of `inventories`, of a variable that nothing but the `unloaded` definitions sets. */
export function readLeftUndefined(
  estate: Estate,
  unloaded: readonly Definition[],
  inventories: readonly ResolvedInventory[],
): VariableRead | undefined {
  const { playbooks } = estate;
  const own = new Set(unloaded.map(({ at }) => at));
  const isOnlyHere = (name: string): boolean =>
    estate.definitionsOf(name).every(({ at }) => own.has(at)) &&
    !isSetByAnsible(name) &&
    playbooks.assignmentsOf(name).length + playbooks.looseFilesDefining(name).length === 0;
  const names = new Set([...new Set(unloaded.map(({ name }) => name))].filter(isOnlyHere));
  for (const play of names.size > 0 ? playbooks.plays : [])
    for (const inventory of play.varsKnown && estate.isOwn(play.file.path) ? inventories : []) {
      const read = certainRead(play, names, inventory);
      if (read) return read;
    }
  return undefined;
}
