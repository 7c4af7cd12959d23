import type { Diagnostic } from '../../core/diagnostic.js';
import { defineRule } from '../../core/rule.js';
import { quote } from '../../core/wording.js';
import { clusters } from '../assemble.js';
import { isInstalled } from '../cluster.js';
import { reporterFor } from '../consequences.js';
import { findRepeats, type Repeat } from '../repeats.js';
import { rkeFile } from './example.js';

function describe({ node, fact, first }: Repeat, help: string): Diagnostic {
  const who = node.name === first.node.name ? 'Two nodes' : `${quote(first.node.name)} and ${quote(node.name)}`;
  return {
    at: fact,
    message: `${who} have the same ${fact.name}, ${quote(fact.value)}`,
    help,
    related: [{ at: first.fact, message: `${quote(first.node.name)} has it first` }],
    identity: `${node.name} ${fact.value}`,
  };
}

export default defineRule({
  id: 'cluster/duplicate-address',
  on: clusters,
  severity: 'warning',
  summary: 'No two nodes of a cluster have the same address.',
  supersedes: ['ansible/duplicate-connection'],
  example: {
    wrong: rkeFile([['10.0.0.11'], ['10.0.0.11', 'worker']]),
    right: rkeFile([['10.0.0.11'], ['10.0.0.12', 'worker']]),
  },
  check(cluster, report) {
    if (!isInstalled(cluster)) return;
    const { nodes, consequences } = cluster;
    const sameMachine = findRepeats(nodes, (node) => node.connection);
    for (const repeat of sameMachine) {
      const help = 'The installer would set up one machine twice, as two nodes. Give each node its own address.';
      reporterFor('duplicate-connection', consequences, report)(describe(repeat, help));
    }
    const reported = new Set(sameMachine.map(({ node }) => node));
    for (const repeat of findRepeats(nodes, (node) => node.address).filter(({ node }) => !reported.has(node))) {
      const help =
        'Both nodes would advertise this address, so traffic for one reaches the other. Give each node its own.';
      reporterFor('duplicate-address', consequences, report)(describe(repeat, help));
    }
  },
});
