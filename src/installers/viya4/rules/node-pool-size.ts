import { defineRule } from '../../../core/rule.js';
import { count, quote } from '../../../core/wording.js';
import { settingsFiles } from '../deployment.js';
import { nodePools, tfvarsWith } from '../examples.js';
import { CONTROL_PLANE, nodePoolsOf } from '../machines.js';

export default defineRule({
  id: 'viya4/node-pool-size',
  on: settingsFiles,
  severity: 'warning',
  summary: 'A node pool gives its size once, by a count or by a list of addresses.',
  example: {
    wrong: tfvarsWith({ node_pools: nodePools({ compute: '{ count = 2, ip_addresses = ["10.20.0.31"] }' }) }),
    right: tfvarsWith({ node_pools: nodePools({ compute: '{ ip_addresses = ["10.20.0.31", "10.20.0.32"] }' }) }),
  },
  check(settings, report) {
    for (const { name, at, addresses, count: amount, size } of settings.format === 'terraform'
      ? nodePoolsOf(settings)
      : []) {
      if (amount && addresses.length > 0 && amount.value !== addresses.length)
        report({
          at: amount,
          message: `Pool ${quote(name)} has a count of ${amount.value}, but lists ${count(addresses.length, 'address', 'addresses')}`,
          help: 'The list wins: one machine is made for each address. Remove the count, or make the two agree.',
        });
      // A count of 0 is meant, and an empty control plane has a rule of its own.
      else if (size === 0 && !amount && name !== CONTROL_PLANE)
        report({
          at,
          message: `Pool ${quote(name)} has neither a "count" nor "ip_addresses", so it makes no machine`,
          help: 'Give it a count for DHCP or a list of static addresses, or remove it.',
        });
    }
  },
});
