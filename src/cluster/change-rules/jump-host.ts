import { isPublic, parseAddress } from '../../core/addresses.js';
import { defineRule } from '../../core/rule.js';
import { listOf, quote } from '../../core/wording.js';
import { changes } from '../changes.js';
import type { ClusterNode } from '../cluster.js';
import { dangerOf } from '../danger.js';
import { namesOf } from '../describe.js';
import { successors } from '../node-pairs.js';
import { oneNode } from '../rules/example.js';

/** Where the installer connects, without the port and the jump host that follow it. */
function targetOf({ connection, address }: ClusterNode): string | undefined {
  const target = connection?.known ? connection : address;
  return target.known ? target.value.split(/\s/, 1)[0]?.replace(/:\d+$/, '') : undefined;
}

function isCutOff([old, node]: readonly [ClusterNode, ClusterNode]): boolean {
  if (!old.jumpHost?.known || old.jumpHost.value === null || !node.jumpHost?.known || node.jumpHost.value !== null)
    return false;
  const target = targetOf(node);
  const address = parseAddress(target ?? '');
  return target === targetOf(old) && !(address && isPublic(address));
}

export default defineRule({
  id: 'change/jump-host',
  on: changes,
  severity: 'warning',
  summary: 'Nodes that keep their private addresses keep a jump host.',
  example: {
    before: oneNode('bastion_host:\n  address: jump.example.com\n  user: rke\n'),
    wrong: oneNode(''),
    right: oneNode('bastion_host:\n  address: gate.example.com\n  user: rke\n'),
  },
  check(change, report) {
    const cutOff = [...successors(change)].filter(isCutOff);
    const [old, node] = cutOff[0] ?? [];
    if (!old?.jumpHost?.known || !node) return;
    const names = listOf(namesOf(cutOff.map(([, successor]) => successor)), 'and', 3);
    report({
      at: node.jumpHost?.known ? node.jumpHost : node,
      severity: dangerOf(change),
      message: `${names} ${cutOff.length === 1 ? 'is' : 'are'} no longer reached through the jump host ${quote(old.jumpHost.value ?? '')} (${old.jumpHost.name})`,
      help: 'The addresses are the same as before, so the installer may wait on SSH until it times out ("Timeout waiting for privilege escalation prompt"). Keep the setting, unless the installer now runs inside that network.',
    });
  },
});
