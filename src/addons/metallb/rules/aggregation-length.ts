import { ADDRESS_BITS, type AddressRange } from '../../../core/addresses.js';
import { defineRule } from '../../../core/rule.js';
import { itemsAt, valueAt } from '../../../core/value.js';
import { quote } from '../../../core/wording.js';
import { officePool, resourceWith } from '../examples.js';
import { keyOf, REFUSAL } from '../model.js';
import { bgpAdvertisements } from '../parts.js';

const FIELDS = [
  [4, 'aggregationLength'],
  [6, 'aggregationLengthV6'],
] as const;

/** The prefix length of the largest aligned block inside a range, which is how MetalLB measures one. */
function shortestPrefix({ family, first, last }: AddressRange): number {
  const bits = ADDRESS_BITS[family];
  for (let prefix = 0; prefix < bits; prefix += 1) {
    const size = 1n << BigInt(bits - prefix);
    if (((first + size - 1n) / size + 1n) * size - 1n <= last) return prefix;
  }
  return bits;
}

export default defineRule({
  id: 'metallb/aggregation-length',
  on: bgpAdvertisements,
  severity: 'error',
  summary:
    'The aggregation length of a BGP advertisement is not shorter than the prefix of its pools, and is not combined with service selectors.',
  example: {
    given: officePool(),
    wrong: { 'bgp.yaml': resourceWith('BGPAdvertisement', 'office', ['aggregationLength: 24']) },
    right: { 'bgp.yaml': resourceWith('BGPAdvertisement', 'office', ['aggregationLength: 28']) },
  },
  check({ format, spec, pools }, report) {
    for (const [family, field] of FIELDS) {
      const key = keyOf(field, format);
      const length = valueAt(spec, key);
      if (length?.kind !== 'number' || length.value < 1 || length.value >= ADDRESS_BITS[family]) continue;
      if (itemsAt(spec, 'serviceSelectors').length > 0) {
        report({
          at: length,
          message: `"${key}" is ${length.value}, but must be ${ADDRESS_BITS[family]} beside "serviceSelectors"`,
          help: 'The API server refuses it with "serviceSelectors and aggregationLength are mutually exclusive". Remove one of the two.',
        });
        continue;
      }
      const [narrowest] = pools
        .flatMap((pool) => pool.ranges.map((range) => ({ pool, range, prefix: shortestPrefix(range.value) })))
        .filter(({ range, prefix }) => range.value.family === family && prefix > length.value)
        .sort((left, right) => right.prefix - left.prefix);
      if (!narrowest) continue;
      report({
        at: length,
        message: `"${key}" is ${length.value}, but ${quote(narrowest.range.value.text)} of pool ${quote(narrowest.pool.name)} holds no block larger than a /${narrowest.prefix}`,
        help: `${REFUSAL[format]} The error is "invalid aggregation length". Use ${narrowest.prefix} or more.`,
        related: [{ at: narrowest.range, message: 'The range that is advertised' }],
      });
    }
  },
});
