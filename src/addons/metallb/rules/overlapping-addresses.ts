import { sameRange } from '../../../core/addresses.js';
import { findOverlaps } from '../../../cluster/pool-ranges.js';
import { defineRule } from '../../../core/rule.js';
import { quote } from '../../../core/wording.js';
import { poolWith } from '../examples.js';
import { REFUSAL } from '../model.js';
import { poolSets, type AddressPool } from '../pool.js';

/** Not so for two copies of one pool, a patch and its base, or two renderings of one template. */
function appliedTogether({ source: left }: AddressPool, { source: right }: AddressPool): boolean {
  if (left === right) return true;
  const [one, other] = [left.document, right.document];
  const areRenderings = one !== other && one?.path === other?.path && one?.derivation?.kind === 'rendered';
  return left.name !== right.name && !left.partial && !right.partial && !areRenderings;
}

export default defineRule({
  id: 'metallb/overlapping-addresses',
  on: poolSets,
  severity: 'error',
  summary: "No address appears twice in MetalLB's pools.",
  example: {
    wrong: {
      'pools.yaml': `${poolWith('office', '192.168.10.224/27')}---\n${poolWith('ingress', '192.168.10.250/32')}`,
    },
    right: {
      'pools.yaml': `${poolWith('office', '192.168.10.224/28')}---\n${poolWith('ingress', '192.168.10.250/32')}`,
    },
  },
  check(pools, report) {
    const items = pools.flatMap((pool) => pool.ranges.map((range) => ({ pool, range })));
    for (const { earlier, later } of findOverlaps(items, (left, right) => appliedTogether(left.pool, right.pool))) {
      const verb = sameRange(earlier.range.value, later.range.value) ? 'repeats' : 'overlaps';
      const where = earlier.pool === later.pool ? 'the same pool' : `pool ${quote(earlier.pool.name)}`;
      const certain = earlier.pool.source.document === later.pool.source.document;
      report({
        at: later.range,
        severity: certain ? 'error' : 'warning',
        message: `${quote(later.range.value.text)} of pool ${quote(later.pool.name)} ${verb} ${quote(earlier.range.value.text)} of ${where}`,
        help: `${certain ? '' : 'This matters if both are applied to one cluster. '}${REFUSAL[later.pool.source.format ?? 'resource']} The error is "overlaps with already defined CIDR". Give each address to one item of one pool.`,
        related: [{ at: earlier.range, message: 'The other range' }],
      });
    }
  },
});
