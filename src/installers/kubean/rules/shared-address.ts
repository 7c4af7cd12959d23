import { defineRule } from '../../../core/rule.js';
import { soundCluster, variablesWith } from '../examples.js';
import { kubeanClusters } from '../linking.js';
import { sharedAddresses } from '../variables.js';

export default defineRule({
  id: 'kubean/shared-address',
  on: kubeanClusters,
  severity: 'error',
  summary: "A host's address is set in hosts.yml, not in group_vars.yml.",
  example: {
    given: soundCluster(),
    wrong: variablesWith('container_manager: containerd', 'ip: 10.0.0.11'),
    right: variablesWith('container_manager: containerd'),
  },
  check({ hosts, variables }, report) {
    for (const { key } of sharedAddresses(variables, hosts))
      report({
        at: key,
        severity: key.value === 'ip' ? 'error' : 'warning',
        message: `${String(key.value)} in group_vars.yml gives every host the same address`,
        help: "kubean passes group_vars.yml as extra variables, which override each host's own. Move it to the host in hosts.yml.",
      });
  },
});
