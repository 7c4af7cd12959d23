import { nearName } from '../../../../ansible/rules/near-name.js';
import { sameValue } from '../../../../ansible/rules/same-value.js';
import { replaceWithin } from '../../../../finding/fix.js';
import { defineRule } from '../../../../finding/rule.js';
import { didYouMean } from '../../../../finding/suggest.js';
import { lazy } from '../../../../source/collections.js';
import { kubesprayClusters } from '../../model.js';
import { definitionsByName, isReadAnyway } from '../../own-use.js';
import { withVariables } from '../example.js';

const SHORTEST_NAME = 8;
/** Bounds the comparisons with Kubespray's names. */
const MOST_NAMES = 5000;

const lettersOf = (name: string): string => name.split('').sort().join('');

/** A short part that differs, as in `_arp_` and `_bgp_`, makes another name, unless its letters are only swapped. */
function meantBy(name: string, candidates: readonly string[]): string | undefined {
  const near = didYouMean(name, candidates);
  if (near === undefined) return undefined;
  return lettersOf(near) === lettersOf(name) ? near : nearName(name, [near]);
}

export default defineRule({
  id: 'kubespray/misspelt-variable',
  on: kubesprayClusters,
  severity: 'warning',
  summary: "No variable that nothing reads is a slip for one of Kubespray's.",
  example: withVariables('kube_pod_subnet: 10.64.0.0/16', 'kube_pods_subnet: 10.64.0.0/16'),
  check(cluster, report) {
    const { tables, builds } = cluster.release;
    const defined = definitionsByName(cluster);
    const candidates = lazy(() =>
      [...tables.rows('settable').keys()].filter((name) => builds.some((build) => build.lists('settable', name))),
    );
    const unknown = [...defined].filter(
      ([name]) => name.length >= SHORTEST_NAME && !/^(ansible)?_/.test(name) && !tables.knows(name),
    );
    for (const [name, [definition]] of unknown.slice(0, MOST_NAMES)) {
      const meant = meantBy(name, candidates());
      if (meant === undefined || isReadAnyway(cluster, name)) continue;
      const rivals = defined.get(meant) ?? [];
      if (rivals.some(({ value }) => sameValue(value, definition.value))) continue;
      report({
        at: definition,
        message: `Kubespray has no variable ${name}: did you mean ${meant}?`,
        help: 'Ansible accepts any name, so the setting is ignored without a message.',
        related: rivals.slice(0, 1).map((at) => ({ at, message: `${meant} is set here` })),
        fix: rivals.length === 0 ? replaceWithin(definition, name, meant, 'unsafe') : undefined,
      });
    }
  },
});
