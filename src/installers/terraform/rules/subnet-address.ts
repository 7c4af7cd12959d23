import { parseAddress, parseCidr } from '../../../core/addresses.js';
import { isUnfilled } from '../../../core/classify.js';
import { defineRule } from '../../../core/rule.js';
import { quote } from '../../../core/wording.js';
import { isScalar } from '../../../core/value.js';
import { makesSubnet, stacks } from '../openstack/stack.js';
import { openstackFile } from './examples.js';

export default defineRule({
  id: 'terraform/subnet-address',
  on: stacks,
  severity: 'error',
  summary: 'A new OpenStack subnet has an IPv4 range, and IP addresses for DNS servers.',
  example: {
    wrong: openstackFile({ dns_nameservers: '["10.1.0.53, 10.1.1.53"]' }),
    right: openstackFile({ dns_nameservers: '["10.1.0.53", "10.1.1.53"]' }),
  },
  check(stack, report) {
    if (makesSubnet(stack) !== true) return;
    const subnet = stack.inputs.text('subnet_cidr');
    if (subnet.known && parseCidr(subnet.value)?.family === 6)
      report({
        at: subnet,
        message: `subnet_cidr ${quote(subnet.value)} is an IPv6 range`,
        help: 'The module always creates the subnet as IP version 4, so OpenStack would refuse it. Use an IPv4 range.',
      });
    const servers = stack.inputs.items('dns_nameservers');
    for (const server of servers.known ? servers.value.filter(isScalar) : []) {
      const text = String(server.value);
      if (parseAddress(text) || isUnfilled(text)) continue;
      report({
        at: server,
        message: `${quote(text)} in dns_nameservers is not an IP address`,
        help: 'OpenStack would refuse the subnet: "is not a valid nameserver". Give each server as its own item, with no name, port or prefix length.',
      });
    }
  },
});
