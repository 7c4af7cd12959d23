import { replaceWithin } from '../../../core/fix.js';
import { defineRule } from '../../../core/rule.js';
import { quote } from '../../../core/wording.js';
import { settingsFiles } from '../deployment.js';
import { variablesWith } from '../examples.js';
import { namesMeantIn } from '../variable-names.js';

export default defineRule({
  id: 'viya4/misspelt-setting',
  on: settingsFiles,
  severity: 'warning',
  summary: 'No variable is a typo of one that viya4-iac-k8s reads.',
  supersedes: ['terraform/undeclared-variable'],
  example: {
    wrong: variablesWith({ kubernetes_pods_subnet: '10.44.0.0/16' }),
    right: variablesWith({ kubernetes_pod_subnet: '10.44.0.0/16' }),
  },
  check(settings, report) {
    for (const { key, meant } of namesMeantIn(settings).filter(({ isFormer }) => !isFormer)) {
      const name = String(key.value);
      report({
        at: key,
        message: `viya4-iac-k8s never reads ${quote(name)}; did you mean ${quote(meant)}?`,
        help: 'The value is ignored, and the setting keeps its default or stays undefined.',
        fix: replaceWithin(key, name, meant, 'unsafe'),
      });
    }
  },
});
