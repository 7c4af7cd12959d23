import { groupBy } from '../../../core/collections.js';
import { defineRule } from '../../../core/rule.js';
import { isInWindow } from '../../../core/version.js';
import { listOf, quote } from '../../../core/wording.js';
import { settingsFiles } from '../deployment.js';
import { variablesWith } from '../examples.js';
import { variableOf } from '../settings.js';
import { namesMeantIn } from '../variable-names.js';

export default defineRule({
  id: 'viya4/removed-setting',
  on: settingsFiles,
  severity: 'warning',
  summary: 'No variable is one that viya4-iac-k8s stopped reading in 2.0.0.',
  example: {
    wrong: variablesWith({ kubernetes_vip_fqdn: undefined, kubernetes_vip_loadbalanced_dns: 'api.viya.example.com' }),
    right: variablesWith(),
  },
  check(settings, report) {
    if (settings.release !== undefined && isInWindow(settings.release, { until: '2.0' })) return;
    for (const [key, names] of groupBy(namesMeantIn(settings), (wrong) => (wrong.isFormer ? wrong.key : undefined))) {
      const unset = names.map(({ meant }) => meant).filter((name) => !variableOf(settings, name));
      report({
        at: key,
        severity: unset.length > 0 ? 'warning' : 'notice',
        message: `viya4-iac-k8s has not read ${quote(String(key.value))} since 2.0.0`,
        help:
          unset.length > 0
            ? `The playbook stops on an undefined variable. Set ${listOf(unset.map(quote))} instead.`
            : 'Remove it.',
      });
    }
  },
});
