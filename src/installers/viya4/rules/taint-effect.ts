import { replaceWithin } from '../../../core/fix.js';
import { defineRule } from '../../../core/rule.js';
import { didYouMean } from '../../../core/suggest.js';
import { entriesAt, itemsAt, valueAt, type Value } from '../../../core/value.js';
import { listOf, quote } from '../../../core/wording.js';
import { settingsFiles } from '../deployment.js';
import { variablesWith } from '../examples.js';
import { nodePoolsOf } from '../machines.js';
import type { Settings } from '../settings.js';

const EFFECTS = ['NoSchedule', 'PreferNoSchedule', 'NoExecute'];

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
  summary: 'A node taint ends in an effect that Kubernetes knows.',
  example: {
    wrong: variablesWith({ node_taints: '\n  cas:\n    - workload.sas.com/class=cas:NoSchedual' }),
    right: variablesWith({ node_taints: '\n  cas:\n    - workload.sas.com/class=cas:NoSchedule' }),
  },
  check(settings, report) {
    for (const taint of taintsOf(settings)) {
      // A final hyphen removes a taint.
      if (taint.kind !== 'string' || taint.value === '' || taint.value.endsWith('-')) continue;
      const effect = taint.value.includes(':') ? taint.value.slice(taint.value.lastIndexOf(':') + 1) : undefined;
      if (EFFECTS.includes(effect ?? '')) continue;
      const meant = didYouMean(effect ?? '', EFFECTS);
      report({
        at: taint,
        message: `The taint ${quote(taint.value)} ${effect === undefined ? 'has no effect' : `has the unknown effect ${quote(effect)}`}`,
        help: `On a node that it applies to, kubectl taint stops the playbook with "invalid taint effect". End it with a colon and ${listOf(EFFECTS, 'or')}.`,
        fix: meant === undefined ? undefined : replaceWithin(taint, `:${effect ?? ''}`, `:${meant}`, 'unsafe'),
      });
    }
  },
});
