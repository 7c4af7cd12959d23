import { overlaps } from '../../core/addresses.js';
import { compareText } from '../../core/collections.js';
import { defineRule } from '../../core/rule.js';
import { addressPlans } from '../assemble.js';
import { named } from '../describe.js';
import { findOverlaps } from '../pool-ranges.js';
import { describePoolRange, poolRanges } from '../pools.js';
import { metallbPool, withPods } from './example.js';

export default defineRule({
  id: 'cluster/pool-overlap',
  on: addressPlans,
  severity: 'warning',
  summary: "A load balancer pool overlaps neither the pod range, the service range, nor another load balancer's pool.",
  example: { given: withPods('10.44.0.0/16'), wrong: metallbPool('10.44.1.0/28'), right: metallbPool('10.0.0.240/28') },
  check(cluster, report) {
    const { podRanges, serviceRanges } = cluster.network;
    const items = poolRanges(cluster);
    for (const inner of [...podRanges, ...serviceRanges])
      for (const item of items.filter(({ range }) => overlaps(range.value, inner.value)))
        report({
          at: item.range,
          message: `${describePoolRange(item)} overlaps ${named(inner)}`,
          help: `An external IP can then be the address of a ${podRanges.includes(inner) ? 'pod' : 'ClusterIP Service'} too, and traffic for one reaches the other. Take the pool from the machines' network, or move ${inner.name}.`,
          related: inner.isDefault ? [] : [{ at: inner, message: `${inner.name} is set here` }],
        });

    // Each load balancer's own rules compare its pools with each other. The sort keeps the finding on one side.
    const byProvider = items.toSorted((left, right) => compareText(left.pool.provider, right.pool.provider));
    for (const { earlier, later } of findOverlaps(
      byProvider,
      (left, right) => left.pool.provider !== right.pool.provider,
    ))
      report({
        at: later.range,
        message: `${describePoolRange(later)} overlaps ${describePoolRange(earlier)}`,
        help: 'Neither load balancer knows what the other has assigned, so two Services can get one address. Give each its own addresses, or remove the one that is not in use.',
        related: [{ at: earlier.range, message: `the pool of ${earlier.pool.provider}` }],
      });
  },
});
