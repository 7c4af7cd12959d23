import { changes } from '../../../cluster/changes.js';
import { dangerOf } from '../../../cluster/danger.js';
import { describeChange } from '../../../cluster/describe.js';
import { successors } from '../../../cluster/node-pairs.js';
import { defineRule, type ExampleFiles } from '../../../core/rule.js';
import { quote } from '../../../core/wording.js';
import { nodeWritten } from '../example.js';

function reachedAt(address: string, user = 'rke'): ExampleFiles {
  const rest = 'internal_address: 10.0.0.11\nhostname_override: cp1\nrole: [controlplane, etcd, worker]';
  return nodeWritten(`address: ${address}\nuser: ${user}\n${rest}`);
}

export default defineRule({
  id: 'rke/address-changed',
  on: changes,
  severity: 'warning',
  summary: 'A control plane or etcd node keeps its address, by which RKE identifies it.',
  example: {
    before: reachedAt('203.0.113.11'),
    wrong: reachedAt('203.0.113.57'),
    right: reachedAt('203.0.113.11', 'admin'),
  },
  check(change, report) {
    if (change.before.installer !== 'rke' || change.after.installer !== 'rke') return;
    for (const [old, node] of successors(change)) {
      const [before, after] = [old.connection, node.connection];
      if (!before?.known || !after?.known || before.value === after.value) continue;
      // A new name or a new internal address is reported for every installer alike.
      const isOtherwiseSame =
        old.name === node.name && old.address.known && node.address.known && old.address.value === node.address.value;
      if (!isOtherwiseSame || old.roles.every((role) => role === 'worker')) continue;
      report({
        at: after,
        severity: dangerOf(change),
        message: `The address of ${quote(node.name)} ${describeChange(before, after)}, so RKE takes it for another node`,
        help: 'RKE compares nodes by address alone: it removes the old one and adds the new, and stops with "Etcd plane nodes are replaced" if no etcd node stays. Replace one node at a time, or keep the address.',
      });
    }
  },
});
