import { contains } from '../../../core/addresses.js';
import { defineRule } from '../../../core/rule.js';
import { listOf, quote } from '../../../core/wording.js';
import { officePool } from '../examples.js';
import { fixedAddresses } from '../services.js';

function serviceAt(address: string): Record<string, string> {
  return {
    'wiki.yaml': `apiVersion: v1\nkind: Service\nmetadata:\n  name: wiki\nspec:\n  type: LoadBalancer\n  loadBalancerIP: ${address}\n`,
  };
}

export default defineRule({
  id: 'metallb/address-outside-pools',
  on: fixedAddresses,
  severity: 'warning',
  summary: "A Service's fixed address is in one of MetalLB's pools.",
  example: { given: officePool(), wrong: serviceAt('192.168.10.240'), right: serviceAt('192.168.10.230') },
  check({ service, address, nearby, pools }, report) {
    if (pools.some(({ ranges }) => ranges.some(({ value }) => contains(value, address.value)))) return;
    const ranges = nearby.flatMap((pool) => pool.ranges);
    report({
      at: address,
      message: `Service ${quote(service)} asks for ${quote(address.value.text)}, which is in none of MetalLB's pools`,
      help: `The Service stays pending with "AllocationFailed" and "is not allowed in config". Choose an address of ${listOf(
        ranges.map(({ value }) => value.text),
        'or',
      )}, or add this one to a pool.`,
      related: nearby.map((pool) => ({ at: pool, message: `Pool ${quote(pool.name)}` })),
    });
  },
});
