import { defineRule } from '../../../core/rule.js';
import { quote } from '../../../core/wording.js';
import { officePool } from '../examples.js';
import { rivalAddresses } from '../services.js';

function service(name: string, address: string): Record<string, string> {
  return {
    [`${name}.yaml`]: `apiVersion: v1\nkind: Service\nmetadata:\n  name: ${name}\nspec:\n  type: LoadBalancer\n  loadBalancerIP: ${address}\n`,
  };
}

export default defineRule({
  id: 'metallb/shared-address',
  on: rivalAddresses,
  severity: 'warning',
  summary: 'Services that request the same address are annotated to share it.',
  example: {
    given: { ...officePool(), ...service('chat', '192.168.10.230') },
    wrong: service('wiki', '192.168.10.230'),
    right: service('wiki', '192.168.10.229'),
  },
  check([first, ...others], report) {
    for (const { service: name, address, sharingKey } of others) {
      if (name === first.service || (sharingKey !== undefined && sharingKey === first.sharingKey)) continue;
      report({
        at: address,
        message: `Service ${quote(name)} asks for ${quote(address.value.text)}, as ${quote(first.service)} does`,
        help: 'The second Service stays pending with "AllocationFailed". Give each its own address, or both the same metallb.io/allow-shared-ip annotation.',
        related: [{ at: first.address, message: 'also asked for here' }],
      });
    }
  },
});
