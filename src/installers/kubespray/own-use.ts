import { detailsOf, type Definition } from '../../ansible/index.js';
import { isTemplated } from '../../ansible/templating/index.js';
import { groupBy, memoize } from '../../core/collections.js';
import { walk } from '../../core/value.js';
import type { KubesprayCluster } from './model.js';

/** Every word in the cluster's templated values. Too many only silence a finding. */
const wordsInTemplates = memoize(({ inventory }: KubesprayCluster): ReadonlySet<string> => {
  const words = new Set<string>();
  for (const { value } of detailsOf(inventory).allDefinitions())
    if (isTemplated(value))
      walk(value, (part) => {
        if (part.kind === 'string') for (const [word] of part.value.matchAll(/\w+/g)) words.add(word);
      });
  return words;
});

/** Whether the owner's own variables, playbooks or templates may read a variable, so that Kubespray need not. */
export function isUsedByOwner(cluster: KubesprayCluster, name: string): boolean {
  return wordsInTemplates(cluster).has(name) || cluster.surroundings.refersTo(name);
}

/** As `isUsedByOwner`, or read by the copy of Kubespray that will run, whatever the tables say. */
export function isReadAnyway(cluster: KubesprayCluster, name: string): boolean {
  const runsCopy = cluster.release.facts.source !== 'stated';
  return isUsedByOwner(cluster, name) || (runsCopy && cluster.surroundings.anythingRefersTo(name));
}

/** The definitions that win for some host, by name. */
export const definitionsByName = memoize(
  ({ definitions }: KubesprayCluster): ReadonlyMap<string, readonly [Definition, ...Definition[]]> =>
    groupBy(definitions.keys(), ({ name }) => name),
);
