import { inventories, rejectedInventories, type Inventory } from '../../ansible/inventory.js';
import { changes, clusters, type Cluster } from '../../cluster/cluster.js';
import { masked, maskedName, textHoldsSecret } from '../../finding/secrets.js';
import type { Subject } from '../../finding/subject.js';
import { isHarmless, readsAsName, type Names } from './harmless.js';
import { judgeWords, wordsIn } from './words.js';

const NO_NAMES: Names = new Set();

/** A line that strays into an inventory becomes a host, so a name must also be spelt like one. */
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

export function namesOf(someClusters: readonly Cluster[], someInventories: readonly Inventory[]): Names {
  const all = new Set([
    ...someClusters.flatMap(({ name, nodes, pools }) => [name, ...[...nodes, ...pools].map((each) => each.name)]),
    ...someInventories.flatMap(({ hosts, groups }) => [...hosts.keys(), ...groups.keys()]),
  ]);
  return new Set([...all].filter(isPlausible).flatMap((name) => wordsIn(name).map(({ text }) => text)));
}

/** The names in one revision's models, or in both sides of a comparison's. */
export function namesAmong(modelsOf: (subject: Subject<unknown>) => readonly unknown[]): Names {
  const all = <T>(subject: Subject<T>): readonly T[] => modelsOf(subject) as readonly T[];
  return namesOf(
    [...all(clusters), ...all(changes).flatMap(({ before, after }) => [before, after])],
    [...all(inventories), ...all(rejectedInventories)],
  );
}
