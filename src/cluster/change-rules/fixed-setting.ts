import { defineRule } from '../../core/rule.js';
import { changes } from '../changes.js';
import { dangerOf } from '../danger.js';
import { describeChange } from '../describe.js';
import { kubesprayInventory } from '../rules/example.js';

export default defineRule({
  id: 'change/fixed-setting',
  on: changes,
  severity: 'warning',
  summary: 'A cluster keeps the settings that can be chosen only when it is installed.',
  example: {
    before: kubesprayInventory(['cp1']),
    wrong: kubesprayInventory(['cp1'], 'container_manager=crio'),
    right: kubesprayInventory(['cp1'], 'container_manager=containerd'),
  },
  check(change, report) {
    const reported = new Set<string>();
    for (const [name, { value: after, fixedBecause }] of change.after.settings) {
      const before = change.before.settings.get(name)?.value;
      if (fixedBecause === undefined || !before?.known || !after.known || before.value === after.value) continue;
      // One setting may be another's default.
      const place = `${after.at.file.path}:${after.at.start}:${after.value}`;
      if (reported.has(place)) continue;
      reported.add(place);
      report({
        at: after,
        severity: dangerOf(change),
        message: `${name} ${describeChange(before, after)}`,
        help: fixedBecause,
      });
    }
  },
});
