import { classify, isSubstituted, isUnfilled } from '../../../core/classify.js';
import { judgedBy } from '../../../core/closed-list.js';
import { releaseOf } from '../release.js';
import { replaceWithin } from '../../../core/fix.js';
import { defineRule } from '../../../core/rule.js';
import { kindOf, quote } from '../../../core/wording.js';
import { settingsFiles } from '../deployment.js';
import { variablesWith } from '../examples.js';
import { nameIn, scalarText, valueOf } from '../settings.js';
import { CHECKED_SETTINGS, objectionTo } from '../values.js';

export default defineRule({
  id: 'viya4/invalid-setting',
  on: settingsFiles,
  severity: 'error',
  summary: 'The role names, versions, addresses and subnets of viya4-iac-k8s have a form that its playbooks can use.',
  supersedes: ['terraform/variable-type'],
  example: { wrong: variablesWith({ kubernetes_loadbalancer: 'kube-vip' }), right: variablesWith() },
  check(settings, report) {
    for (const setting of CHECKED_SETTINGS) {
      const value = valueOf(settings, setting);
      // To Terraform, null is "not set".
      if (!value || value.kind === 'unknown' || (value.kind === 'null' && settings.format === 'terraform')) continue;
      const text = scalarText(value);
      if (text !== undefined && isSubstituted(text)) continue;
      const objection = objectionTo(setting, text ?? '', settings);
      if (!objection) continue;
      const { but, help, severity, meant, onlyReading } = objection;
      const shown = text === undefined ? kindOf(value) : text === '' ? 'empty' : quote(text);
      report(
        judgedBy(releaseOf(settings), {
          at: value,
          severity:
            isUnfilled(text ?? '') || (classify(text ?? '', 'address') === 'redacted' && setting !== 'version')
              ? 'warning'
              : severity,
          message: `"${nameIn(settings, setting)}" is ${shown}, but ${but}${meant === undefined ? '' : `; did you mean ${quote(meant)}?`}`,
          help,
          fix:
            meant === undefined || text === undefined
              ? undefined
              : replaceWithin(value, text, meant, onlyReading ? 'safe' : 'unsafe'),
        }),
      );
    }
  },
});
