import { defineRule } from '../../../core/rule.js';
import { stacks } from '../openstack/stack.js';
import { openstackFile } from './examples.js';

const ALLOW_LISTS = new Map([
  ['bastion_allowed_remote_ips', 'SSH on the bastion'],
  ['bastion_allowed_remote_ipv6_ips', 'SSH on the bastion'],
  ['k8s_allowed_remote_ips', 'SSH on every host'],
  ['k8s_allowed_remote_ips_ipv6', 'SSH on every host'],
  ['master_allowed_remote_ips', 'the Kubernetes API'],
  ['master_allowed_remote_ipv6_ips', 'the Kubernetes API'],
]);

export default defineRule({
  id: 'terraform/open-access',
  on: stacks,
  severity: 'notice',
  optIn: true,
  summary: 'SSH and the API of an OpenStack cluster are not opened to every address.',
  example: {
    wrong: openstackFile({ bastion_allowed_remote_ips: '["0.0.0.0/0"]' }),
    right: openstackFile({ bastion_allowed_remote_ips: '["203.0.113.0/26"]' }),
  },
  check({ inputs }, report) {
    for (const [name, service] of ALLOW_LISTS) {
      const ranges = inputs.items(name);
      const open =
        ranges.known &&
        !ranges.isDefault &&
        ranges.value.find((range) => range.kind === 'string' && range.value.endsWith('/0'));
      if (open)
        report({
          at: open,
          message: `${name} opens ${service} to every address`,
          help: 'List only the ranges that you connect from.',
        });
    }
  },
});
