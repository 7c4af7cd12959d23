import { defineRule } from '../../../core/rule.js';
import { kindOf, quote } from '../../../core/wording.js';
import { soundCluster, variablesWith } from '../examples.js';
import { kubeanClusters } from '../linking.js';
import { groupSections } from '../variables.js';

export default defineRule({
  id: 'kubean/variables-shape',
  on: kubeanClusters,
  severity: 'error',
  summary: 'group_vars.yml is a flat mapping of variables.',
  example: {
    given: soundCluster(),
    wrong: variablesWith('k8s_cluster:', '  container_manager: containerd'),
    right: variablesWith('container_manager: containerd'),
  },
  check({ variables }, report) {
    if (variables && !['map', 'null', 'unknown'].includes(variables.kind))
      report({
        at: variables,
        message: `group_vars.yml is ${kindOf(variables)}, not a mapping of variables`,
        help: 'ansible-playbook stops with "Invalid extra vars data supplied". Write each variable as name: value.',
      });
    for (const { key } of groupSections(variables))
      report({
        at: key,
        // The owner's own playbook may read a variable called etcd.
        severity: key.value === 'etcd' ? 'warning' : 'error',
        message: `The variables under ${quote(String(key.value))} in group_vars.yml are never read`,
        help: 'kubean passes the file as extra variables, so this is one variable that holds a mapping, and Kubespray uses its defaults. Move the variables to the top level, or under the group\'s "vars" in hosts.yml.',
      });
  },
});
