import { sameValue } from '../../../../ansible/rules/same-value.js';
import { lazy } from '../../../../core/collections.js';
import { replaceWithin } from '../../../../core/fix.js';
import { defineRule } from '../../../../core/rule.js';
import { didYouMean } from '../../../../core/suggest.js';
import { isEmpty } from '../../../../core/value.js';
import { kubesprayClusters } from '../../add-cluster.js';
import { definitionsByName, isReadAnyway } from '../../own-use.js';
import { withVariables } from '../example.js';

const SHORTEST_NAME = 8;
/** Bounds the comparisons with Kubespray's names. */
const MOST_NAMES = 5000;

export default defineRule({
  id: 'kubespray/misspelt-variable',
  on: kubesprayClusters,
  severity: 'warning',
  summary: 'No unused variable is a typo of a Kubespray variable.',
  example: withVariables('kube_pod_subnet: 10.64.0.0/16', 'kube_pods_subnet: 10.64.0.0/16'),
  check(cluster, report) {
    const { tables, builds } = cluster.release;
    const defined = definitionsByName(cluster);
    const candidates = lazy(() =>
      [...tables.rows('settable').keys()].filter((name) => builds.some((build) => build.lists('settable', name))),
    );
    // Where other machines share the variables, a name as short as "cron_enabled" is as likely meant for those.
    const hasOthers = cluster.inventory.hosts.size > cluster.hosts.length + cluster.inventory.hostsOf('bastion').length;
    const unknown = [...defined].filter(([name, [{ owner, value }]]) => {
      if (name.length < SHORTEST_NAME || !/^(?!ansible_)[a-z]/.test(name) || tables.knows(name)) return false;
      // An empty value asks for nothing.
      if (isEmpty(value)) return false;
      return !hasOthers || owner !== 'all' || name.startsWith('kube') || name.split('_').length > 2;
    });
    for (const [name, [definition]] of unknown.slice(0, MOST_NAMES)) {
      const meant = didYouMean(name, candidates(), 'variable');
      if (meant === undefined || isReadAnyway(cluster, name)) continue;
      const rivals = defined.get(meant) ?? [];
      if (rivals.some(({ value }) => sameValue(value, definition.value))) continue;
      report({
        at: definition,
        message: `Kubespray has no variable ${name}: did you mean ${meant}?`,
        help: 'Ansible accepts any name, so the setting is silently ignored.',
        related: rivals.slice(0, 1).map((at) => ({ at, message: `${meant} is set here` })),
        fix: rivals.length === 0 ? replaceWithin(definition, name, meant, 'unsafe') : undefined,
      });
    }
  },
});
