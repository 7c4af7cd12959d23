import type { AddressRange } from '../../../core/addresses.js';
import { defineRule } from '../../../core/rule.js';
import { quote } from '../../../core/wording.js';
import { kubevipWith, RANGE } from '../examples.js';
import { isKnownKey } from '../keys.js';
import { providerConfigs } from '../provider-config.js';

function holdsOnlySkipped({ family, first, last }: AddressRange): boolean {
  return family === 4 && last - first <= 1n && [first, last].every((address) => [0n, 255n].includes(address % 256n));
}

export default defineRule({
  id: 'kube-vip/no-addresses',
  on: providerConfigs,
  severity: 'warning',
  summary: "kube-vip's cloud provider has addresses to assign.",
  example: {
    wrong: kubevipWith('search-order: desc'),
    right: kubevipWith('search-order: desc', `range-global: ${RANGE}`),
  },
  check({ at, entries, pools, partial }, report) {
    if (pools.length === 0 && !partial && [...entries.keys()].every(isKnownKey))
      report({
        at,
        message: 'kube-vip is given no pool: there is no "range-" or "cidr-" key',
        help: 'Services stay pending with "no address pools could be found", unless each sets its own address. Add a pool such as "range-global: 192.168.1.240-192.168.1.250".',
      });
    for (const { name, value, ranges } of pools)
      if (ranges.length > 0 && ranges.every((range) => holdsOnlySkipped(range.value)))
        report({
          at: value,
          message: `${quote(name)} holds only addresses that end in .0 or .255`,
          help: 'kube-vip never assigns those, so Services stay pending with "no addresses available". Choose other addresses.',
        });
  },
});
