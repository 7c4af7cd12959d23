import { changes } from '../../../../cluster/changes.js';
import type { Role } from '../../../../cluster/cluster.js';
import { losesQuorum, nodesIn, successors } from '../../../../cluster/node-pairs.js';
import { defineRule } from '../../../../core/rule.js';
import { listOf, quote } from '../../../../core/wording.js';
import { HOSTS, inventoryOf, withHosts } from '../example.js';
import { kubesprayChange } from './pair.js';

const ROLES: readonly Role[] = ['etcd', 'control-plane'];

export default defineRule({
  id: 'kubespray/role-added',
  on: changes,
  severity: 'warning',
  summary: 'A running node does not join etcd in place, and new control plane hosts are added with cluster.yml.',
  example: {
    before: { [HOSTS]: inventoryOf({ etcd: ['cp1'] }) },
    ...withHosts(inventoryOf(), inventoryOf({ etcd: ['cp1'], kube_node: ['w1 ip=10.0.0.21', 'w2 ip=10.0.0.22'] })),
  },
  check(change, report) {
    if (!kubesprayChange(change) || losesQuorum(change)) return;
    const formerly = new Map([...successors(change)].map(([old, node]) => [node, old]));
    let addedNew = false;
    for (const role of ROLES) {
      const { name, members, complete } = change.after.roles[role];
      if (!complete || !change.before.roles[role].complete || nodesIn(change.before, role).length === 0) continue;
      // A new first member is reported as such.
      const joiners = members.filter(({ node }, index) => index > 0 && !formerly.get(node)?.roles.includes(role));
      const running = name === 'etcd' ? joiners.filter(({ node }) => formerly.has(node)) : [];
      const who = listOf((running.length > 0 ? running : joiners).map(({ node }) => quote(node.name)));
      if (running[0])
        report({
          at: running[0],
          message: `The etcd group gains ${who}, which the cluster has already in another role`,
          help: 'Kubespray does not make an etcd member of a running node. Take the node out with remove-node.yml first, then add it with both roles.',
        });
      else if (joiners[0] && !addedNew)
        report({
          at: joiners[0],
          severity: 'notice',
          message: `The ${name} group gains ${who}`,
          help: 'Apply this with cluster.yml: scale.yml adds only workers.',
        });
      addedNew ||= joiners.length > 0;
    }
  },
});
