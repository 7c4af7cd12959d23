import { formatAddress, parseCidr } from '../../../core/addresses.js';
import { defineRule } from '../../../core/rule.js';
import { quote } from '../../../core/wording.js';
import { kubevipWith } from '../examples.js';
import { kindOfValue } from '../pool-value.js';
import { providerConfigs } from '../provider-config.js';

export default defineRule({
  id: 'kube-vip/misleading-pool',
  on: providerConfigs,
  severity: 'notice',
  summary: 'The key of a kube-vip pool matches its form (cidr or range), and a CIDR has no host bits set.',
  example: {
    wrong: kubevipWith('cidr-global: 192.168.10.220/29'),
    right: kubevipWith('cidr-global: 192.168.10.216/29'),
  },
  check({ pools }, report) {
    for (const { name, key, value, kind, scope, ranges } of pools) {
      const actual = ranges[0] && kindOfValue(ranges[0].value.text);
      if (actual && actual !== kind)
        report({
          at: key,
          message: `${quote(name)} holds ${actual === 'cidr' ? 'a CIDR' : 'a start-end range'}`,
          help: `That works, since the value decides how it is read; the key decides only which pool comes first. The usual key is ${quote(`${actual}-${scope}`)}.`,
        });
      for (const { family, first, last, text } of ranges.map((range) => range.value))
        if (parseCidr(text)?.hasHostBits)
          report({
            at: value,
            message: `${quote(text)} means ${formatAddress(family, first)} to ${formatAddress(family, last)}`,
            help: 'kube-vip masks the host bits, so it also assigns addresses below the one that is written. To start there, write a start-end range.',
          });
    }
  },
});
