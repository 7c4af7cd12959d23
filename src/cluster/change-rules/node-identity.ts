import { parseAddress } from '../../core/addresses.js';
import type { Fact, Known } from '../../core/fact.js';
import { defineRule } from '../../core/rule.js';
import { quote } from '../../core/wording.js';
import { changes } from '../changes.js';
import type { ClusterNode } from '../cluster.js';
import { dangerOf } from '../danger.js';
import { successors } from '../node-pairs.js';
import { rkeFile } from '../rules/example.js';

const ROLES = 'controlplane, etcd, worker';
const HELP =
  'Its certificates and its etcd membership name the old one. Replace the node instead: add a new one, then remove the old.';

function holdsState({ roles }: ClusterNode): boolean {
  return roles.some((role) => role !== 'worker');
}

/** The new address, with "from ... to ..." for its value, if it differs from the old. */
function moveOf(before: Fact<string> | undefined, after: Fact<string> | undefined): Known<string> | undefined {
  if (!before?.known || !after?.known || before.value === after.value) return undefined;
  // An address written in place of a name may well be what the name stood for.
  if (parseAddress(before.value)?.family !== parseAddress(after.value)?.family) return undefined;
  return { ...after, value: `from ${quote(before.value)} to ${quote(after.value)}` };
}

export default defineRule({
  id: 'change/node-identity',
  on: changes,
  severity: 'warning',
  summary: 'A control plane or etcd node keeps its name, its address and its etcd peer address.',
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
      const moved = moveOf(old.address, node.address);
      if (moved) {
        const message = `The address of ${quote(node.name)} changes ${moved.value}`;
        report({ at: moved, severity, message, help: HELP });
      }
      const peer = moveOf(old.peerAddress, node.peerAddress);
      if (peer && peer.value !== moved?.value)
        report({
          at: peer,
          severity,
          message: `The etcd peer address (${peer.name}) of ${quote(node.name)} changes ${peer.value}`,
          help: HELP,
          identity: `peer ${node.name} ${peer.value}`,
        });
    }
  },
});
