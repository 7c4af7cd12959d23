import { defineRule } from '../../core/rule.js';
import { count, listOf } from '../../core/wording.js';
import { clusters } from '../assemble.js';
import { reporterFor } from '../consequences.js';
import { namesOf } from '../describe.js';
import { rkeFile } from './example.js';

export default defineRule({
  id: 'cluster/etcd-quorum',
  on: clusters,
  severity: 'warning',
  summary: 'etcd has an odd number of members.',
  example: {
    wrong: rkeFile([['10.0.0.11'], ['10.0.0.12']]),
    right: rkeFile([['10.0.0.11'], ['10.0.0.12'], ['10.0.0.13']]),
  },
  check({ roles: { etcd }, externalDatastore, consequences }, report) {
    const members = [...new Set(etcd.members.map(({ node }) => node))];
    const size = members.length;
    if (!etcd.complete || externalDatastore || size === 0 || size % 2 === 1) return;
    const survives =
      size === 2
        ? 'the loss of either stops the cluster'
        : `it survives ${count(size / 2 - 1, 'failure')}, no more than ${size - 1} members do`;
    reporterFor(
      'even-etcd',
      consequences,
      report,
    )({
      at: etcd.at,
      message: `etcd has an even number of members, ${size}: ${listOf(namesOf(members))}`,
      help: `A quorum needs ${size / 2 + 1} of them, so ${survives}. Use an odd number: ${size - 1} or ${size + 1}.`,
      identity: 'even',
    });
  },
});
