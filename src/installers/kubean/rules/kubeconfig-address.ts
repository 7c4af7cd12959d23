import { defineRule } from '../../../core/rule.js';
import { entriesAt } from '../../../core/value.js';
import { quote } from '../../../core/wording.js';
import { hostsWith, operationWith, playbook, soundCluster } from '../examples.js';
import { operations } from '../linking.js';

const SUFFICIENT = ['ansible_host', 'kube_vip_address', 'undo'];

export default defineRule({
  id: 'kubean/kubeconfig-address',
  on: operations,
  severity: 'warning',
  summary: 'Where kubeconfig.yml runs, the first control plane host has an ansible_host.',
  example: {
    given: { ...soundCluster(), ...operationWith(playbook('kubeconfig.yml')) },
    wrong: hostsWith('ip: 10.0.0.11'),
    right: hostsWith('ip: 10.0.0.11, ansible_host: 10.0.0.11'),
  },
  check({ steps, cluster }, report) {
    const { hosts, variables } = cluster ?? {};
    const [first] = hosts?.hostsOf('kube_control_plane') ?? [];
    if (!hosts || !first || !variables) return;
    for (const { action, builtIn, extraArguments } of steps) {
      if (!action || builtIn !== 'kubeconfig.yml' || !extraArguments.complete) continue;
      const isSet = (name: string): boolean =>
        hosts.variable(first, name) !== undefined ||
        [variables, ...extraArguments.variables].some((map) => entriesAt(map).has(name));
      if (!SUFFICIENT.some(isSet))
        report({
          at: first,
          message: `${quote(first.name)} has no ansible_host, which kubeconfig.yml reads`,
          help: `That step fails with "has no attribute 'ansible_host'", after the cluster is installed. Give the first control plane host an ansible_host, or set kube_vip_address.`,
          related: [{ at: action, message: 'An operation runs kubeconfig.yml here' }],
        });
    }
  },
});
