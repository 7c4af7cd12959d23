import { defineRule } from '../../finding/rule.js';
import { quote } from '../../finding/wording.js';
import { changes, type ClusterNode } from '../cluster.js';
import { successors } from '../node-pairs.js';
import { rkeFile } from '../rules/example.js';
import { parseAddress } from '../addresses.js';
import { dangerOf } from '../danger.js';

const ROLES = 'controlplane, etcd, worker';
const HELP =
  'Its certificates and its etcd membership name the old one. Replace the node instead: add a new one, then remove the old.';

function holdsState({ roles }: ClusterNode): boolean {
  return roles.some((role) => role !== 'worker');
}

export default defineRule({
  id: 'change/node-identity',
  on: changes,
  severity: 'warning',
  summary: 'A control plane or etcd node keeps its name and its address.',
  example: {
    before: rkeFile([['10.0.0.11', ROLES, 'hostname_override: cp1']]),
    wrong: rkeFile([['10.0.0.31', ROLES, 'hostname_override: cp1']]),
    right: rkeFile([['10.0.0.11', ROLES, 'hostname_override: cp1', 'port: 22']]),
  },
  check(change, report) {
    const severity = dangerOf(change);
    for (const [old, node] of successors(change)) {
      if (!holdsState(old) || !holdsState(node)) continue;
      if (old.name !== node.name)
        report({
          at: node,
          severity,
          message: `The node ${quote(old.name)} is renamed ${quote(node.name)}`,
          help: HELP,
        });
      if (!old.address.known || !node.address.known || old.address.value === node.address.value) continue;
      // An address written in place of a name may well be what the name stood for.
      if (parseAddress(old.address.value)?.family !== parseAddress(node.address.value)?.family) continue;
      const message = `The address of ${quote(node.name)} changes from ${quote(old.address.value)} to ${quote(node.address.value)}`;
      report({ at: node.address, severity, message, help: HELP });
    }
  },
});
