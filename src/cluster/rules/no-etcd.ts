import { defineRule } from '../../core/rule.js';
import { clusters } from '../assemble.js';
import { reporterFor } from '../consequences.js';
import { lacks, lacksEveryRole } from '../missing-role.js';
import { rkeFile } from './example.js';

export default defineRule({
  id: 'cluster/no-etcd',
  on: clusters,
  severity: 'warning',
  summary: 'A cluster has an etcd member, or an external datastore.',
  example: { wrong: rkeFile([['10.0.0.11', 'controlplane, worker']]), right: rkeFile([['10.0.0.11']]) },
  check(cluster, report) {
    if (!lacks(cluster, 'etcd') || cluster.externalDatastore || lacksEveryRole(cluster)) return;
    const { name, at } = cluster.roles.etcd;
    // Where the control plane is its own etcd, its absence is the one fault.
    if (name === cluster.roles['control-plane'].name) return;
    reporterFor(
      'no-etcd',
      cluster.consequences,
      report,
    )({
      at,
      message: `The cluster has no etcd member: no node is in ${name}`,
      help: `The API server keeps all its state in etcd. Put one, three or five nodes in ${name}.`,
    });
  },
});
