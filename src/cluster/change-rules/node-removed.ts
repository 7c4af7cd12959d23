import { defineRule } from '../../core/rule.js';
import { listOf } from '../../core/wording.js';
import { changes } from '../changes.js';
import { ROLES, type ClusterNode } from '../cluster.js';
import { isAccepted, reporterFor } from '../consequences.js';
import { namesOf } from '../describe.js';
import { leavers, losesQuorum, nodesIn, successors } from '../node-pairs.js';
import { rkeFile } from '../rules/example.js';

const kept = [['10.0.0.11'], ['10.0.0.21', 'worker']];

export default defineRule({
  id: 'change/node-removed',
  on: changes,
  severity: 'warning',
  summary: 'A node is removed from the running cluster before it is removed from the files.',
  example: {
    before: rkeFile([...kept, ['10.0.0.12', 'controlplane']]),
    wrong: rkeFile(kept),
    right: rkeFile([...kept, ['10.0.0.12', 'controlplane'], ['10.0.0.22', 'worker']]),
  },
  check(change, report) {
    const { before, after } = change;
    const firstNodes = isAccepted('first-node-changed', after.consequences)
      ? []
      : [nodesIn(before, 'control-plane')[0], nodesIn(before, 'etcd')[0]];
    // The rules on quorum and on the first node have spoken of these.
    const told = new Set<ClusterNode | undefined>([
      ...firstNodes,
      ...(losesQuorum(change) ? leavers(change, 'etcd') : []),
    ]);
    for (const role of ROLES) {
      const gone = leavers(change, role).filter(
        (node) => !told.has(node) && (role !== 'worker' || !successors(change).has(node)),
      );
      if (gone.length === 0) continue;
      for (const node of gone) told.add(node);
      reporterFor(
        'node-removed',
        after.consequences,
        report,
      )({
        at: after.roles[role],
        message: `${listOf(namesOf(gone))} ${gone.length === 1 ? 'leaves' : 'leave'} ${after.roles[role].name}`,
        help:
          role === 'worker'
            ? 'Drain a worker before you remove it.'
            : 'Drain and delete the node first: an etcd member that is only switched off still counts towards the quorum.',
        ...(role === 'worker' && { severity: 'notice' }),
      });
    }
  },
});
