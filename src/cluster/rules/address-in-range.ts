import { contains, overlaps } from '../../core/addresses.js';
import { defineRule } from '../../core/rule.js';
import { listOf, quote } from '../../core/wording.js';
import { clusters } from '../assemble.js';
import { named } from '../describe.js';
import { nodeAddresses } from '../node-addresses.js';
import { withPods } from './example.js';

export default defineRule({
  id: 'cluster/address-in-range',
  on: clusters,
  severity: 'warning',
  summary: 'No node and no virtual address is inside the pod or service range.',
  example: { wrong: withPods('10.0.0.0/16'), right: withPods('10.44.0.0/16') },
  check(cluster, report) {
    const { podRanges, serviceRanges, nodeRanges, virtualAddresses } = cluster.network;
    for (const range of [...podRanges, ...serviceRanges]) {
      if (nodeRanges.some(({ value }) => overlaps(value, range.value))) continue;
      const nodes = nodeAddresses(cluster).filter(({ value }) => contains(range.value, value));
      const virtual = virtualAddresses.filter(({ value }) => contains(range.value, value));
      const first = nodes[0] ?? virtual[0];
      if (!first) continue;
      const owners = [
        ...nodes.map(({ node, value }) =>
          node.name === value.text ? `node ${value.text}` : `${quote(node.name)} (${value.text})`,
        ),
        ...virtual.map(named),
      ];
      report({
        at: range.isDefault ? first : range,
        message: `${named(range)} overlaps the machines' own network: it holds ${listOf(owners, 'and', 3)}`,
        help: `A ${podRanges.includes(range) ? 'pod' : 'Service'} can be given such an address, and the node is then cut off. Set ${range.name} to a range that nothing else uses.`,
        related: range.isDefault ? [] : [{ at: first, message: `${first.value.text} is set here` }],
        identity: range.value.text,
        instances: [...nodes, ...virtual].map(({ value }) => value.text),
      });
    }
  },
});
