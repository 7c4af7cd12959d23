import { defineRule, type ExampleFiles, type Rule } from '../../../core/rule.js';
import { subjectsOf } from '../models.js';
import type { Product } from '../product.js';

const EXAMPLES = {
  k3s: ['k3s_control_node=true', 'k3s_become_for_all: true', 'k3s_become: true'],
  rke2: ['rke2_type=server', 'rke2_group_name_master: masters', 'rke2_servers_group_name: masters'],
} as const;

export default (product: Product): Rule => {
  const [server, wrong, right] = EXAMPLES[product.name];
  const variables = (text: string): ExampleFiles => ({ 'group_vars/all.yml': `${text}\n` });
  return defineRule({
    id: `${product.name}/renamed-variable`,
    on: subjectsOf(product).renamed,
    severity: 'warning',
    summary: `No variable has a name that the Ansible role for ${product.title} no longer reads.`,
    example: {
      given: { 'hosts.ini': `[masters]\n10.0.0.11 ${server}\n` },
      wrong: variables(wrong),
      right: variables(right),
    },
    check({ definition: { name, at }, role, since, successor }, report) {
      report({
        at,
        message: `${role} does not read ${name} from ${since} on`,
        help: `The setting is silently ignored. Use ${successor}, or pin an older release in requirements.yml.`,
        identity: name,
      });
    },
  });
};
