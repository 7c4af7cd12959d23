import { defineRule, type ExampleFiles, type Reporter } from '../../core/rule.js';
import { listOf, quote } from '../../core/wording.js';
import { hasValidEffect, labelFault, TAINT_EFFECTS } from '../../kubernetes/labels.js';
import { clusters } from '../assemble.js';
import type { ClusterNode } from '../cluster.js';

const REFUSED = 'Kubernetes refuses it ("Invalid value"), so the node does not register.';

function withTaint(taint: string): ExampleFiles {
  const host = `    - role: single\n      ssh: { address: 10.0.0.11 }\n      installFlags:\n        - --taints=${taint}\n`;
  return { 'k0sctl.yaml': `apiVersion: k0sctl.k0sproject.io/v1beta1\nkind: Cluster\nspec:\n  hosts:\n${host}` };
}

export function checkLabels(
  { labels = [], taints = [] }: Pick<ClusterNode, 'labels' | 'taints'>,
  report: Reporter,
): void {
  for (const label of [...labels, ...taints.filter(hasValidEffect)]) {
    const fault = labelFault(label);
    if (fault) report({ ...fault, help: `${REFUSED} ${fault.help}`, identity: label.key });
  }
  for (const { at, key } of taints.filter((taint) => !hasValidEffect(taint)))
    report({
      at,
      message: `The taint ${quote(key)} has no valid effect`,
      help: `${REFUSED} Write key=value:Effect, where the effect is ${listOf(TAINT_EFFECTS, 'or')}.`,
      identity: `effect of ${key}`,
    });
}

export default defineRule({
  id: 'cluster/node-label',
  on: clusters,
  severity: 'error',
  summary: "A node's labels and taints are ones that Kubernetes accepts.",
  example: { wrong: withTaint('dedicated=db'), right: withTaint('dedicated=db:NoSchedule') },
  check({ nodes }, report) {
    for (const node of nodes) checkLabels(node, report);
  },
});
