import { replace } from '../../../core/fix.js';
import { defineRule } from '../../../core/rule.js';
import { kindOf } from '../../../core/wording.js';
import { valueAt } from '../../../core/value.js';
import { makesSubnet, stacks } from '../openstack/stack.js';
import { openstackFile } from './examples.js';

export default defineRule({
  id: 'terraform/network-mode',
  on: stacks,
  severity: 'warning',
  summary: 'use_neutron is the number 1 for a new OpenStack network, and 0 with use_existing_network.',
  example: {
    wrong: openstackFile({ use_existing_network: 'true' }),
    right: openstackFile({ use_existing_network: 'true', use_neutron: '0' }),
  },
  check(stack, report) {
    const { inputs, hosts } = stack;
    const neutron = inputs.value('use_neutron');
    const creates = makesSubnet(stack);
    // Before use_existing_network, 0 meant that hosts find the network by its name.
    const existing = inputs.has('use_existing_network') ? inputs.flag('use_existing_network') : undefined;
    if (!neutron.known) return;
    if (creates && existing)
      report({
        at: inputs.placeOf('use_neutron', 'use_existing_network'),
        message: `use_existing_network is true, but use_neutron is still 1${neutron.isDefault ? ' by default' : ''}`,
        help: 'The module would create a second network of the same name, and the lookup then find more than one result. Set use_neutron = 0.',
      });
    else if (creates && neutron.value.kind !== 'number')
      report({
        at: neutron,
        message: `use_neutron is ${kindOf(neutron.value)}, which is not equal to the number 1`,
        help: 'The module would create no router, so the subnet would have no way out. Write 1, without quotes.',
        fix: replace(neutron, '1', 'safe'),
      });
    else if (creates === false && existing === false && !hosts.all.every(({ entry }) => valueAt(entry, 'network_id')))
      report({
        at: neutron,
        message: 'use_neutron is 0 and use_existing_network is not true, so the hosts have no network',
        help: 'Their ports would be created with an empty network ID, which OpenStack refuses. Set use_existing_network = true, with network_name naming the network.',
      });
  },
});
