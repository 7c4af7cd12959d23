import { checkLabels } from '../../../cluster/rules/node-label.js';
import { defineRule } from '../../../core/rule.js';
import { patchWith } from '../example.js';
import { labelsOf, taintsOf } from '../fragment.js';
import { projects } from '../projects.js';

export default defineRule({
  id: 'talos/node-label',
  on: projects,
  severity: 'error',
  summary: 'The labels and taints of a patch that no listed node gets are ones that Kubernetes accepts.',
  supersedes: ['cluster/node-label'],
  example: {
    wrong: patchWith('machine:', '  nodeTaints:', '    dedicated: db'),
    right: patchWith('machine:', '  nodeTaints:', '    dedicated: db:NoSchedule'),
  },
  check({ machines, toolFile }, report) {
    for (const machine of toolFile ? [] : machines)
      checkLabels(
        { labels: labelsOf(machine, 'machine.nodeLabels', 'KubeNodeConfig.labels'), taints: taintsOf(machine) },
        report,
      );
  },
});
