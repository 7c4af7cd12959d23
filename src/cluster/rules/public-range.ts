import { isPublic } from '../../core/addresses.js';
import { defineRule } from '../../core/rule.js';
import { clusters } from '../assemble.js';
import { named } from '../describe.js';
import { withPods } from './example.js';

export default defineRule({
  id: 'cluster/public-range',
  on: clusters,
  severity: 'warning',
  summary: 'Pod and service ranges are in private address space.',
  example: { wrong: withPods('192.169.0.0/16'), right: withPods('192.168.0.0/16') },
  check({ network }, report) {
    for (const range of [...network.podRanges, ...network.serviceRanges].filter(({ value }) => isPublic(value))) {
      report({
        at: range,
        message: `${named(range)} holds public addresses`,
        help: 'Nothing in the cluster could reach the internet hosts that own them. Unless they are yours, use a private range from 10.0.0.0/8, 172.16.0.0/12, 192.168.0.0/16 or 100.64.0.0/10.',
        identity: range.value.text,
      });
    }
  },
});
