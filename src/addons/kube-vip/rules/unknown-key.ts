import { replaceWithin } from '../../../core/fix.js';
import { defineRule } from '../../../core/rule.js';
import { quote } from '../../../core/wording.js';
import { kubevipWith, RANGE } from '../examples.js';
import { isKnownKey, keyMeantBy } from '../keys.js';
import { providerConfigs } from '../provider-config.js';

export default defineRule({
  id: 'kube-vip/unknown-key',
  on: providerConfigs,
  severity: 'warning',
  summary: "kube-vip's ConfigMap has only keys that the cloud provider reads.",
  example: { wrong: kubevipWith(`global-range: ${RANGE}`), right: kubevipWith(`range-global: ${RANGE}`) },
  check({ entries }, report) {
    // The same name is also given to a ConfigMap of kube-vip's own environment variables.
    if ([...entries.keys()].some((name) => /^(vip|cp|svc)_/.test(name))) return;
    for (const [name, { key }] of entries) {
      if (isKnownKey(name)) continue;
      const meant = keyMeantBy(name);
      report({
        at: key,
        message: `kube-vip's cloud provider never reads ${quote(name)}${meant === undefined ? '' : `; did you mean ${quote(meant)}?`}`,
        help: 'It ignores the key, and without a pool Services stay pending with "no address pools could be found". A pool\'s key is "cidr-" or "range-" followed by "global" or the name of a namespace.',
        fix: meant === undefined || entries.has(meant) ? undefined : replaceWithin(key, name, meant, 'unsafe'),
      });
    }
  },
});
