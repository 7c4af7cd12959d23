import { isUnfilled } from '../../../core/classify.js';
import { replaceWithin } from '../../../core/fix.js';
import { defineRule } from '../../../core/rule.js';
import { stringAt } from '../../../core/value.js';
import { quote } from '../../../core/wording.js';
import { clusterWith, HOSTS_REFERENCE, reference, soundCluster, VARIABLES_REFERENCE } from '../examples.js';
import { resources } from '../resources.js';

export default defineRule({
  id: 'kubean/mixed-namespaces',
  on: resources,
  severity: 'error',
  summary: "A Cluster's hosts, variables and SSH key are in one namespace.",
  supersedes: ['kubean/missing-object'],
  example: {
    given: soundCluster(),
    wrong: clusterWith(HOSTS_REFERENCE, VARIABLES_REFERENCE, reference('sshAuthRef', 'edge-ssh', 'default')),
    right: clusterWith(HOSTS_REFERENCE, VARIABLES_REFERENCE, reference('sshAuthRef', 'edge-ssh')),
  },
  check({ kind, root, isPatched }, report) {
    if (kind !== 'Cluster' || isPatched) return;
    const named = ['hostsConfRef', 'varsConfRef', 'sshAuthRef'].flatMap((field) => {
      const at = stringAt(root, 'spec', field, 'namespace');
      return at?.value && stringAt(root, 'spec', field, 'name')?.value && !isUnfilled(at.value) ? [{ field, at }] : [];
    });
    const weightOf = (namespace: string): number =>
      named.filter(({ at }) => at.value === namespace).length + Number(namespace === 'kubean-system') / 2;
    const [usual] = named.toSorted((left, right) => weightOf(right.at.value) - weightOf(left.at.value));
    if (!usual) return;
    for (const { field, at } of named.filter((each) => each.at.value !== usual.at.value))
      report({
        at,
        message: `${field} is in the namespace ${quote(at.value)}, but ${usual.field} is in ${quote(usual.at.value)}`,
        help: 'The operation fails with "hostsConfRef varsConfRef or sshAuthRef not in the same namespace". Keep the objects in one namespace; any will do.',
        related: [{ at: usual, message: `${usual.field} names its namespace here` }],
        fix: replaceWithin(at, at.value, usual.at.value, 'unsafe'),
      });
  },
});
