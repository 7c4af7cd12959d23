import { defineRule } from '../../core/rule.js';
import { listOf } from '../../core/wording.js';
import { changes } from '../changes.js';
import { dangerOf } from '../danger.js';
import { namesOf } from '../describe.js';
import { leavers, losesQuorum, nodesIn } from '../node-pairs.js';
import { rkeFile } from '../rules/example.js';

export default defineRule({
  id: 'change/etcd-quorum',
  on: changes,
  severity: 'warning',
  summary: 'A change keeps a majority of the etcd members.',
  example: {
    before: rkeFile([['10.0.0.11'], ['10.0.0.12'], ['10.0.0.13']]),
    wrong: rkeFile([['10.0.0.11'], ['10.0.0.22'], ['10.0.0.23']]),
    right: rkeFile([['10.0.0.11'], ['10.0.0.12'], ['10.0.0.23']]),
  },
  check(change, report) {
    if (!losesQuorum(change)) return;
    const gone = leavers(change, 'etcd');
    const total = nodesIn(change.before, 'etcd').length;
    const who =
      total === 1 ? 'The only etcd member leaves' : `${gone.length} of the ${total} etcd members leave at once`;
    report({
      at: change.after.roles.etcd,
      severity: dangerOf(change),
      message: `${who}: ${listOf(namesOf(gone))}`,
      help: 'A running etcd loses its quorum, and the cluster must then be restored from a snapshot. Add the new members first, then remove the old ones one at a time.',
    });
  },
});
