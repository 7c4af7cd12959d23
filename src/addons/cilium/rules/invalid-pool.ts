import { findOverlaps } from '../../../cluster/pool-ranges.js';
import { describePoolRange } from '../../../cluster/pools.js';
import { reporterIn } from '../../../core/release.js';
import { defineRule } from '../../../core/rule.js';
import { entryAt } from '../../../core/value.js';
import { APPLIED, objects, pool } from '../examples.js';
import { releaseOf } from '../install.js';
import { sites } from '../requests.js';

export default defineRule({
  id: 'cilium/invalid-pool',
  on: sites,
  severity: 'error',
  summary: "The blocks of Cilium's pools are well formed, and do not overlap.",
  example: {
    given: APPLIED,
    wrong: objects(pool('lan', 'blocks:', '  - start: 10.0.0.200', '  - stop: 10.0.0.250')),
    right: objects(pool('lan', 'blocks:', '  - start: 10.0.0.200', '    stop: 10.0.0.250')),
  },
  check({ set, pools, install }, report) {
    const severity = set.isApplied ? 'error' : 'warning';
    for (const { faults, object } of pools) {
      for (const fault of faults)
        report({
          ...fault,
          severity,
          help: 'Cilium hands out no address from it, so Services stay <pending>.',
          identity: fault.message,
        });
      const former = entryAt(object.root, 'spec', 'cidrs');
      if (former && install && !entryAt(object.root, 'spec', 'blocks'))
        reporterIn(releaseOf(install), report, { since: '1.16' })({
          at: former.key,
          message: 'Cilium 1.16 removed "cidrs" from its pools',
          help: 'The pool is refused, or left empty. Rename it to "blocks".',
          identity: 'cidrs',
        });
    }
    // Files that nothing applies may be alternatives.
    const ranges = (set.isApplied ? pools : []).flatMap((each) =>
      each.isDisabled ? [] : each.ranges.map((range) => ({ pool: each, range })),
    );
    for (const { earlier, later } of findOverlaps(
      ranges,
      (left, right) => left.pool === right.pool || left.pool.name !== right.pool.name,
    ))
      report({
        at: later.range,
        message: `${describePoolRange(later)} overlaps ${describePoolRange(earlier)}`,
        help: 'Cilium marks the later pool as conflicting and hands out nothing from it, whatever the selectors. Give each its own addresses.',
        related: [{ at: earlier.range, message: 'the other block' }],
        identity: `${later.pool.name} ${earlier.pool.name}`,
      });
  },
});
