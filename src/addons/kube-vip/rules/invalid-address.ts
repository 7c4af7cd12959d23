import { isSubstituted } from '../../../core/classify.js';
import { replaceWithin } from '../../../core/fix.js';
import { defineRule } from '../../../core/rule.js';
import { quote } from '../../../core/wording.js';
import { kubevipWith, RANGE } from '../examples.js';
import { faultOfValue } from '../pool-value.js';
import { providerConfigs } from '../provider-config.js';

export default defineRule({
  id: 'kube-vip/invalid-address',
  on: providerConfigs,
  severity: 'error',
  summary: 'A kube-vip pool is CIDRs or start-end ranges, separated by commas and without spaces.',
  example: { wrong: kubevipWith('range-global: 192.168.10.200-220'), right: kubevipWith(`range-global: ${RANGE}`) },
  check({ pools, partial }, report) {
    for (const { name, key, value, kind } of pools) {
      if (value.kind !== 'string' && value.kind !== 'null') continue;
      const text = value.value ?? '';
      const fault = faultOfValue(text, kind);
      if (!fault || isSubstituted(text, 'address') || (partial && !/\d[.:]/.test(text))) continue;
      const { reason, meant, onlyReading, isStandIn } = fault;
      report({
        at: text === '' ? key : value,
        severity: isStandIn ? 'warning' : 'error',
        message: `${quote(name)} ${reason}${meant === undefined ? '' : `; did you mean ${quote(meant)}?`}`,
        help: 'Nothing checks it when it is applied: Services stay pending with "unable to parse IP range", and no other pool is tried. Write either CIDRs or start-end ranges, separated by commas and without spaces.',
        fix: meant === undefined ? undefined : replaceWithin(value, text, meant, onlyReading ? 'safe' : 'unsafe'),
      });
    }
  },
});
