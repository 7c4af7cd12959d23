import { findOverlaps } from '../../../cluster/pool-ranges.js';
import { defineRule } from '../../../core/rule.js';
import { quote } from '../../../core/wording.js';
import { kubevipWith, RANGE } from '../examples.js';
import { providerConfigs, shadowOf } from '../provider-config.js';

export default defineRule({
  id: 'kube-vip/overlapping-pools',
  on: providerConfigs,
  severity: 'warning',
  summary: "The pools under kube-vip's keys do not overlap.",
  example: {
    wrong: kubevipWith(`range-global: ${RANGE}`, 'range-shop: 192.168.10.220-192.168.10.230'),
    right: kubevipWith(`range-global: ${RANGE}`, 'range-shop: 192.168.10.221-192.168.10.230'),
  },
  check(config, report) {
    const items = config.pools
      .filter((pool) => !shadowOf(pool, config))
      .flatMap((pool) => pool.ranges.map((range) => ({ pool, range })));
    for (const { earlier, later } of findOverlaps(items, (left, right) => left.pool !== right.pool))
      report({
        at: later.range,
        message: `${quote(later.range.value.text)} of ${quote(later.pool.name)} overlaps ${quote(earlier.range.value.text)} of ${quote(earlier.pool.name)}`,
        help: "kube-vip never compares pools, and for a namespace's pool it looks only at that namespace's Services, so two Services can get one address. Give each key its own addresses.",
        related: [{ at: earlier.range, message: 'The other pool' }],
      });
  },
});
