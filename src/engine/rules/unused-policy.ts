import { kubesprayInventory } from '../../cluster/rules/example.js';
import { defineRule } from '../../core/rule.js';
import { quote } from '../../core/wording.js';
import { idlePolicies } from '../policies/idle.js';

const policyOn = (hosts: string): Record<string, string> => ({
  '.cluster-preflight.yml': `policies:\n  - id: zones\n    hosts: ${hosts}\n    schema: { properties: { zone: { enum: [a, b] } } }\n`,
});

export default defineRule({
  id: 'config/unused-policy',
  on: idlePolicies,
  severity: 'notice',
  summary: 'Each policy selects something.',
  example: { given: kubesprayInventory(['cp1']), wrong: policyOn('kube_nodes'), right: policyOn('kube_node') },
  check({ id, target, at }, report) {
    report({
      at,
      message: `The policy ${quote(id)} selects no ${target}`,
      help: `It can never fail. Correct its "${target}", or remove it.`,
    });
  },
});
