import type { Diagnostic } from '../../core/diagnostic.js';
import { defineRule } from '../../core/rule.js';
import type { Change } from '../../core/subject.js';
import { quote } from '../../core/wording.js';
import { changes } from '../changes.js';
import type { Cluster, Role } from '../cluster.js';
import { reporterFor } from '../consequences.js';
import { dangerOf } from '../danger.js';
import { leavers, losesQuorum, nodesIn, successors } from '../node-pairs.js';
import { kubesprayInventory } from '../rules/example.js';

function describe(change: Change<Cluster>, role: Role): Diagnostic | undefined {
  const { before, after } = change;
  const { name, members, complete } = after.roles[role];
  const [old] = nodesIn(before, role);
  const [first] = members;
  if (!complete || !before.roles[role].complete || !old || !first || successors(change).get(old) === first.node)
    return undefined;

  const severity = dangerOf(change);
  if (leavers(change, role).includes(old)) {
    const help = 'Move it down the list first and apply that, then remove it in a second change.';
    return {
      at: first,
      severity,
      message: `${quote(old.name)}, the first node of ${name}, is removed in one step`,
      help,
    };
  }
  const message = `${quote(first.node.name)} takes the place of ${quote(old.name)} as the first node of ${name}`;
  if (nodesIn(before, role).some((node) => successors(change).get(node) === first.node)) {
    return {
      at: first,
      severity: 'notice',
      message,
      help: 'That is the right first step if the former first node is to be removed next.',
    };
  }
  return {
    at: first,
    severity,
    message: `The new node ${message}`,
    help: 'The installer reads the state of the running cluster from the first node, and a new node has none. Append new nodes at the end.',
  };
}

export default defineRule({
  id: 'change/first-node',
  on: changes,
  severity: 'warning',
  summary: 'The first control plane and etcd node stays first, for installers that depend on the order.',
  example: {
    before: kubesprayInventory(['cp1']),
    wrong: kubesprayInventory(['cp2', 'cp1']),
    right: kubesprayInventory(['cp1', 'cp2']),
  },
  check(change, report) {
    // The two roles usually share their first node, and its loss is one fault.
    const found = [describe(change, 'control-plane'), losesQuorum(change) ? undefined : describe(change, 'etcd')];
    const worst = found.find((diagnostic) => diagnostic && diagnostic.severity !== 'notice') ?? found.find(Boolean);
    if (worst) reporterFor('first-node-changed', change.after.consequences, report)(worst);
  },
});
