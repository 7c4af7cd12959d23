import { defineRule } from '../../core/rule.js';
import { quote } from '../../core/wording.js';
import { clusters } from '../assemble.js';
import { reporterFor } from '../consequences.js';
import { findRepeats } from '../repeats.js';
import { rkeFile } from './example.js';

const first = ['10.0.0.11', 'controlplane, etcd', 'hostname_override: node1'];

export default defineRule({
  id: 'cluster/duplicate-name',
  on: clusters,
  severity: 'warning',
  summary: 'No two nodes of a cluster register under the same name.',
  example: {
    wrong: rkeFile([first, ['10.0.0.12', 'worker', 'hostname_override: node1']]),
    right: rkeFile([first, ['10.0.0.12', 'worker', 'hostname_override: node2']]),
  },
  check({ nodes, consequences }, report) {
    const repeats = findRepeats(nodes, (node) => node.nodeName);
    if (repeats.length === 0) return;
    // A name that merely follows a repeated address is that other fault.
    const sameMachine = new Set(findRepeats(nodes, (node) => node.connection).map(({ node }) => node));
    for (const { fact, first } of repeats.filter(({ node }) => !sameMachine.has(node))) {
      reporterFor(
        'duplicate-name',
        consequences,
        report,
      )({
        at: fact,
        message: `Two nodes are both named ${quote(fact.value)}`,
        help: 'Kubernetes identifies a node by its name, so the second would replace the first. Give each node its own name.',
        related: [{ at: first.fact, message: 'the first node of that name' }],
      });
    }
  },
});
