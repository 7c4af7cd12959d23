import { isUnfilled } from '../../../core/classify.js';
import { replaceWithin } from '../../../core/fix.js';
import { defineRule } from '../../../core/rule.js';
import { listOf, quote } from '../../../core/wording.js';
import { isInWindow } from '../../../core/version.js';
import { kubevipWith, RANGE } from '../examples.js';
import { optionOf } from '../keys.js';
import { providerConfigs } from '../provider-config.js';

export default defineRule({
  id: 'kube-vip/ignored-option',
  on: providerConfigs,
  severity: 'warning',
  summary: "An option of kube-vip's cloud provider has a value that takes effect.",
  example: {
    wrong: kubevipWith(`range-global: ${RANGE}`, 'search-order: descending'),
    right: kubevipWith(`range-global: ${RANGE}`, 'search-order: desc'),
  },
  check({ entries, version }, report) {
    for (const [name, { key, value }] of entries) {
      const option = optionOf(name);
      if (!option || value.kind !== 'string') continue;
      const { since, values } = option;
      if (version !== undefined && !isInWindow(version, { since })) {
        report({
          at: key,
          severity: 'notice',
          message: `${quote(name)} has no effect in v${version} of kube-vip's cloud provider, which this installer deploys`,
          help: `It is read from v${since} on. Remove it, or upgrade the provider after the installation.`,
        });
      } else if (values && value.value !== '' && !values.includes(value.value) && !isUnfilled(value.value, 'name')) {
        const usual = values.slice(0, 2);
        const meant = usual.find((word) => value.value.toLowerCase().startsWith(word));
        const isSpelling =
          value.value
            .trim()
            .toLowerCase()
            .replace(/ending$/, '') === meant;
        report({
          at: value,
          message: `${quote(name)} is ${quote(value.value)}, which has no effect`,
          help: `kube-vip behaves as if the key were not set. Write exactly ${listOf(usual.map(quote), 'or')}.`,
          fix:
            meant === undefined || (value.style !== 'quoted' && name !== 'search-order')
              ? undefined
              : replaceWithin(value, value.value, meant, isSpelling ? 'safe' : 'unsafe'),
        });
      }
    }
  },
});
