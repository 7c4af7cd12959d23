import { defineRule } from '../../../core/rule.js';
import { makesSubnet, stacks } from '../openstack/stack.js';
import { openstackFile } from './examples.js';

export default defineRule({
  id: 'terraform/no-dns-servers',
  on: stacks,
  severity: 'warning',
  summary: 'A new OpenStack subnet is given DNS servers.',
  example: {
    wrong: openstackFile({ dns_nameservers: null }),
    right: openstackFile({ dns_nameservers: '["10.1.0.53"]' }),
  },
  check(stack, report) {
    const { inputs } = stack;
    const servers = inputs.value('dns_nameservers');
    if (makesSubnet(stack) !== true || inputs.flag('use_existing_network') !== false || !servers.known) return;
    if (servers.value.kind !== 'null' && (servers.value.kind !== 'list' || servers.value.items.length > 0)) return;
    report({
      at: inputs.placeOf('dns_nameservers', 'subnet_cidr', 'network_name'),
      message: `dns_nameservers is ${servers.isDefault ? 'not set' : 'empty'}, so the hosts may be unable to resolve names`,
      help: 'The module gives the new subnet no DNS server of its own. Unless the cloud supplies one, installing packages fails with "Temporary failure resolving". Set dns_nameservers to a list of resolvers that the hosts can reach.',
      identity: 'dns_nameservers',
    });
  },
});
