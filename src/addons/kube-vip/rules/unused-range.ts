import { defineRule } from '../../../core/rule.js';
import { quote } from '../../../core/wording.js';
import { kubevipWith, RANGE } from '../examples.js';
import { providerConfigs, shadowOf } from '../provider-config.js';

export default defineRule({
  id: 'kube-vip/unused-range',
  on: providerConfigs,
  severity: 'warning',
  summary: 'No "range-" key of kube-vip is hidden by a "cidr-" key.',
  example: {
    wrong: kubevipWith('cidr-global: 192.168.10.240/28', `range-shop: ${RANGE}`),
    right: kubevipWith('cidr-global: 192.168.10.240/28', 'cidr-shop: 192.168.10.224/28'),
  },
  check(config, report) {
    for (const pool of config.pools) {
      const shadow = shadowOf(pool, config);
      if (!shadow) continue;
      report({
        at: pool.key,
        message: `${quote(pool.name)} is never used, because ${quote(String(shadow.key.value))} comes first`,
        help: 'kube-vip looks for cidr-NAMESPACE, cidr-global, range-NAMESPACE and range-global in that order, and uses only the first that it finds, even when that pool is full. Use keys of one kind.',
        related: [{ at: shadow.key, message: 'The pool that is used instead' }],
      });
    }
  },
});
