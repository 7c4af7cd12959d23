import { defineRule } from '../../../core/rule.js';
import { entriesAt } from '../../../core/value.js';
import { operationWith, playbook, soundCluster } from '../examples.js';
import { operations } from '../linking.js';

export default defineRule({
  id: 'kubean/removal-without-node',
  on: operations,
  severity: 'error',
  summary: 'An operation that runs remove-node.yml says which nodes to remove.',
  example: {
    given: soundCluster(),
    wrong: operationWith(playbook('remove-node.yml')),
    right: operationWith(playbook('remove-node.yml', 'extraArgs: -e node=node2')),
  },
  check({ steps, cluster, tag, resource }, report) {
    const hosts = cluster?.hosts;
    const isInInventory = hosts && [...hosts.hosts.values()].some((host) => hosts.variable(host, 'node'));
    if (resource.isPatched || resource.violations.length > 0 || isInInventory) return;
    for (const { action, builtIn, extraArguments } of steps) {
      if (!action || builtIn !== 'remove-node.yml' || !extraArguments.complete) continue;
      if ([cluster?.variables, ...extraArguments.variables].some((map) => entriesAt(map).has('node'))) continue;
      const isCertain =
        cluster?.variables && cluster.tag === tag && cluster.kubespray.severityIf('removal-needs-node') === 'error';
      report({
        at: action,
        severity: isCertain ? 'error' : 'warning',
        message: 'remove-node.yml is not given the variable "node"',
        help: 'From 2.28 Kubespray stops with "No nodes specified for removal"; earlier releases start to remove every node, and kubean skips the question that would stop them. Add extraArgs: -e node=NAME.',
      });
    }
  },
});
