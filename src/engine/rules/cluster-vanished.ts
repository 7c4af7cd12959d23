import { oneNode } from '../../cluster/rules/example.js';
import { defineRule } from '../../core/rule.js';
import { quote } from '../../core/wording.js';
import { vanishedClusters } from '../compare/subjects.js';

export default defineRule({
  id: 'change/cluster-vanished',
  on: vanishedClusters,
  severity: 'warning',
  summary: 'Each cluster of the base revision is still found.',
  example: { before: oneNode(''), wrong: { 'cluster.yml': '# nodes: []\n' }, right: oneNode('cluster_name: lab\n') },
  check({ cluster, at }, report) {
    report({
      at,
      severity: cluster.live ? 'error' : 'warning',
      message: `The ${cluster.installer} cluster ${quote(cluster.name)} of ${cluster.path} is gone`,
      help: 'Nothing checks it any more. If it has only moved and is no longer recognised, declare it under "clusters" in .cluster-preflight.yml.',
    });
  },
});
