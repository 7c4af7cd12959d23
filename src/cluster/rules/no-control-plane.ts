import { defineRule } from '../../core/rule.js';
import { clusters } from '../assemble.js';
import { reporterFor } from '../consequences.js';
import { lacks } from '../missing-role.js';
import { rkeFile } from './example.js';

export default defineRule({
  id: 'cluster/no-control-plane',
  on: clusters,
  severity: 'warning',
  summary: 'A cluster has a control plane node.',
  example: { wrong: rkeFile([['10.0.0.11', 'etcd, worker']]), right: rkeFile([['10.0.0.11']]) },
  check(cluster, report) {
    if (!lacks(cluster, 'control-plane')) return;
    const { name, at } = cluster.roles['control-plane'];
    reporterFor(
      'no-control-plane',
      cluster.consequences,
      report,
    )({
      at,
      message: `The cluster has no control plane: no node is in ${name}`,
      help: `Without one there is no API server. Put at least one node in ${name}.`,
    });
  },
});
