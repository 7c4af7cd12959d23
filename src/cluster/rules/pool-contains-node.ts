import { defineRule } from '../../core/rule.js';
import { listOf, quote } from '../../core/wording.js';
import { clusters } from '../assemble.js';
import { nodeAddressesIn } from '../node-addresses.js';
import { describePoolRange, poolRanges, severityOfReuse } from '../pools.js';
import { metallbPool, oneNode } from './example.js';

const MOST_SHOWN = 3;

export default defineRule({
  id: 'cluster/pool-contains-node',
  on: clusters,
  severity: 'warning',
  summary: "No load balancer pool contains a machine's address.",
  example: {
    given: oneNode(''),
    wrong: metallbPool('10.0.0.10-10.0.0.50'),
    right: metallbPool('10.0.0.200-10.0.0.250'),
  },
  check(cluster, report) {
    for (const item of poolRanges(cluster)) {
      const taken = nodeAddressesIn(cluster, item.range.value);
      if (taken.length === 0) continue;
      const owners = taken.map(({ node, value }) =>
        node.name === value.text ? `node ${value.text}` : `${quote(node.name)} (${value.text})`,
      );
      report({
        at: item.range,
        severity: severityOfReuse(item.pool),
        message: `${describePoolRange(item)} contains the address of ${listOf(owners, 'and', MOST_SHOWN)}`,
        help: "When a Service is given a machine's address, two machines answer ARP for it: SSH to that machine stops working, and its node goes NotReady. Keep the pool to addresses that nothing else uses.",
        related: taken
          .slice(0, MOST_SHOWN)
          .map((address) => ({ at: address, message: `the address of ${quote(address.node.name)}` })),
        identity: `${item.range.value.text} ${owners.slice(0, MOST_SHOWN).join(' ')}`,
        instances: taken.map(({ value }) => value.text),
      });
    }
  },
});
