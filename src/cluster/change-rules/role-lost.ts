import { defineRule } from '../../core/rule.js';
import type { Change } from '../../core/subject.js';
import { listOf } from '../../core/wording.js';
import { changes } from '../changes.js';
import { isInstalled, type Cluster, type Role } from '../cluster.js';
import { dangerOf } from '../danger.js';
import { namesOf } from '../describe.js';
import { leavers, nodesIn, successors } from '../node-pairs.js';
import { rkeFile } from '../rules/example.js';

/** The loss of every etcd member is a loss of quorum, which has its own rule. */
const OUTCOMES: readonly (readonly [Role, string])[] = [
  ['control-plane', 'The installer would set them up as workers or skip them, and may start a new cluster elsewhere.'],
  ['worker', 'No node would be left to run the workloads.'],
];

function isLostByAll(change: Change<Cluster>, role: Role): boolean {
  const holders = nodesIn(change.before, role);
  if (holders.length === 0 || leavers(change, role).length < holders.length) return false;
  // Machines that are replaced are for the rules on removed nodes, and workloads move to any other worker.
  const stay = holders.some((node) => successors(change).has(node));
  return nodesIn(change.after, role).length === 0 || (stay && role === 'control-plane');
}

export default defineRule({
  id: 'change/role-lost',
  on: changes,
  severity: 'warning',
  summary: 'No change removes a role from every node that has it.',
  supersedes: ['change/node-removed'],
  example: {
    before: rkeFile([['10.0.0.11'], ['10.0.0.21', 'worker']]),
    wrong: rkeFile([
      ['10.0.0.11', 'etcd, worker'],
      ['10.0.0.21', 'controlplane, worker'],
    ]),
    right: rkeFile([['10.0.0.11'], ['10.0.0.21', 'controlplane, worker']]),
  },
  check(change, report) {
    const { before, after } = change;
    // An inventory that names no servers is no longer known as the installer's.
    const isUnclaimed = isInstalled(before) && !isInstalled(after);
    for (const [role, outcome] of OUTCOMES) {
      const holders = nodesIn(before, role);
      if (isUnclaimed ? role !== 'control-plane' || holders.length === 0 : !isLostByAll(change, role)) continue;
      const { name } = before.roles[role];
      const first = holders.flatMap((node) => successors(change).get(node) ?? [])[0];
      report({
        at: isUnclaimed ? (first ?? after) : after.roles[role],
        severity: dangerOf(change),
        message: isUnclaimed
          ? `The files no longer show any ${before.installer} server: ${name} held ${listOf(namesOf(holders))}`
          : `Every node of ${name} loses that role: ${listOf(namesOf(holders))}`,
        help: `${outcome} If a group was renamed, rename its group_vars and what refers to it too. To move the role, give it to the new nodes first, and remove it from the old ones in a second change.`,
        identity: role,
      });
    }
  },
});
