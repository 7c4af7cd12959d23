import { defineRule } from '../../core/rule.js';
import { clusters } from '../assemble.js';
import { reporterFor } from '../consequences.js';
import { lacks, lacksEveryRole } from '../missing-role.js';
import { rkeFile } from './example.js';

export default defineRule({
  id: 'cluster/no-worker',
  on: clusters,
  severity: 'warning',
  summary: 'A cluster has a node that runs workloads.',
  example: { wrong: rkeFile([['10.0.0.11', 'controlplane, etcd']]), right: rkeFile([['10.0.0.11']]) },
  check(cluster, report) {
    if (!lacks(cluster, 'worker') || lacksEveryRole(cluster)) return;
    const { name, at } = cluster.roles.worker;
    reporterFor(
      'no-worker',
      cluster.consequences,
      report,
    )({
      at,
      message: `The cluster has no worker: no node is in ${name}`,
      help: `Ordinary pods stay Pending on tainted nodes. Put a node in ${name}; a control plane node can be a worker too.`,
    });
  },
});
