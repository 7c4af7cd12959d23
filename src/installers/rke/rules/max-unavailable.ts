import { defineRule } from '../../../core/rule.js';
import { textAt } from '../../../core/settings.js';
import { quote } from '../../../core/wording.js';
import { clusterWith } from '../example.js';
import { rkeConfigs } from '../files.js';

export default defineRule({
  id: 'rke/max-unavailable',
  on: rkeConfigs,
  severity: 'warning',
  summary: 'An upgrade may take at least one node down at a time.',
  example: {
    wrong: clusterWith('upgrade_strategy:\n  max_unavailable_worker: 0'),
    right: clusterWith('upgrade_strategy:\n  max_unavailable_worker: 1'),
  },
  check({ root }, report) {
    for (const key of ['max_unavailable_worker', 'max_unavailable_controlplane']) {
      const limit = textAt(root, 'upgrade_strategy', key);
      if (!limit || (/^\+?\d+%?$/.test(limit.value) && parseInt(limit.value, 10) > 0)) continue;
      report({
        at: limit,
        message: `${key} is ${quote(limit.value)}, not a whole number or percentage above zero`,
        help: 'The first installation passes, and the next "rke up" stops with "invalid input for max_unavailable". Write a value such as 1 or 10%.',
      });
    }
  },
});
