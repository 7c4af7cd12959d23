import { replaceWithin } from '../../../core/fix.js';
import { defineRule } from '../../../core/rule.js';
import { didYouMean } from '../../../core/suggest.js';
import { entriesAt, itemsAt, valueAt, type Value } from '../../../core/value.js';
import { listOf, quote } from '../../../core/wording.js';
import { TAINT_EFFECTS, hasValidEffect, labelFault, parseTaint } from '../../../kubernetes/labels.js';
import { settingsFiles } from '../deployment.js';
import { variablesWith } from '../examples.js';
import { nodePoolsOf } from '../machines.js';
import type { Settings } from '../settings.js';

function taintsOf(settings: Settings): Value[] {
  const lists =
    settings.format === 'ansible'
      ? [...entriesAt(settings.root, 'node_taints').values()].map(({ value }) => value)
      : nodePoolsOf(settings).flatMap(({ spec }) => valueAt(spec, 'node_taints') ?? []);
  return lists.flatMap((list) => (list.kind === 'list' ? itemsAt(list) : [list]));
}

export default defineRule({
  id: 'viya4/taint-effect',
  on: settingsFiles,
  severity: 'warning',
  summary: 'A node taint has a key, a value and an effect that Kubernetes accepts.',
  example: {
    wrong: variablesWith({ node_taints: '\n  cas:\n    - workload.sas.com/class=cas:NoSchedual' }),
    right: variablesWith({ node_taints: '\n  cas:\n    - workload.sas.com/class=cas:NoSchedule' }),
  },
  check(settings, report) {
    for (const taint of taintsOf(settings)) {
      // A final hyphen removes a taint.
      if (taint.kind !== 'string' || taint.value === '' || taint.value.endsWith('-')) continue;
      const parsed = parseTaint(taint.value, taint);
      if (hasValidEffect(parsed)) {
        const fault = labelFault(parsed);
        if (fault) report({ ...fault, identity: parsed.key });
        continue;
      }
      const effect = taint.value.includes(':') ? parsed.effect : undefined;
      const meant = didYouMean(effect ?? '', TAINT_EFFECTS);
      report({
        at: taint,
        message: `The taint ${quote(taint.value)} ${effect === undefined ? 'has no effect' : `has the unknown effect ${quote(effect)}`}`,
        help: `On a node that it applies to, kubectl taint stops the playbook with "invalid taint effect". End it with a colon and ${listOf(TAINT_EFFECTS, 'or')}.`,
        fix: meant === undefined ? undefined : replaceWithin(taint, `:${effect ?? ''}`, `:${meant}`, 'unsafe'),
      });
    }
  },
});
