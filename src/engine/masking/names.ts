import { inventories, rejectedInventories } from '../../ansible/discovery/registry.js';
import type { Inventory } from '../../ansible/inventory.js';
import { clusters } from '../../cluster/assemble.js';
import { changes } from '../../cluster/changes.js';
import type { Cluster } from '../../cluster/cluster.js';
import { masked, maskedName, textHoldsSecret } from '../../core/secrets.js';
import { objectSets } from '../../kubernetes/object-sets.js';
import { defineQuery } from '../../workspace/query.js';
import { isHarmless, readsAsName, type Names } from './harmless.js';
import { judgeWords, readsAsKey, wordsIn } from './words.js';

const NO_NAMES: Names = new Set();
const ONE_WORD = /^[\w.-]*\w$/;

/** A line that strays into an inventory becomes a host, so a name must also be spelled like one. */
function isPlausible(name: string): boolean {
  const inOneCase = !/[a-z]/.test(name) || !/[A-Z]/.test(name.slice(1));
  return (
    /^[\p{L}\d_.%{} -]+$/u.test(name) &&
    (inOneCase || /[-_.]/.test(name) || readsAsName(name)) &&
    !textHoldsSecret(name)
  );
}

/** The name of a host, group, cluster or variable, or an address, without any value that strayed into it. */
export function shownName(name: string): string {
  if (isPlausible(name) || isHarmless(name, NO_NAMES)) return maskedName(name);
  const known = maskedName(name);
  const hidden = judgeWords(known, '', NO_NAMES).filter(({ harmless }) => !harmless);
  return masked(
    known,
    hidden.map(({ start, end }) => [start, end]),
  );
}

/** In an inventory that Ansible rejects, pasted text is likely, and each of its lines looks like a host. */
function namesIn({ hosts, groups, rejected }: Inventory): string[] {
  return [...hosts.keys(), ...groups.keys()].filter((name) => !rejected || readsAsKey(name));
}

export function namesOf(someClusters: readonly Cluster[], someInventories: readonly Inventory[]): Names {
  const all = new Set([
    ...someClusters.flatMap(({ name, nodes, pools }) => [name, ...[...nodes, ...pools].map((each) => each.name)]),
    ...someInventories.flatMap(namesIn),
  ]);
  return new Set(
    [...all]
      .filter(isPlausible)
      .flatMap((name) => (ONE_WORD.test(name) ? name : wordsIn(name).map(({ text }) => text))),
  );
}

/** The names in a revision's models, and in the base's side of each changed cluster. */
export const knownNames = defineQuery('known names', (db): Names => {
  const ofNodes = namesOf(
    [...db.get(clusters), ...db.get(changes).map(({ before }) => before)],
    [...db.get(inventories), ...db.get(rejectedInventories)],
  );
  const ofObjects = new Set(db.get(objectSets).flatMap(({ objects }) => objects.flatMap(({ name }) => name ?? [])));
  return ofObjects.size === 0 ? ofNodes : new Set([...ofNodes, ...[...ofObjects].filter(readsAsName)]);
});
