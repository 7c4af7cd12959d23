import { defineRule } from '../../../core/rule.js';
import { listOf, quote } from '../../../core/wording.js';
import { CLUSTER_GROUP, k3sAnsibleInventories } from '../k3s-playbooks.js';
import { inventoryFile } from './examples.js';

export default defineRule({
  id: 'k3s/inventory-groups',
  on: k3sAnsibleInventories,
  severity: 'warning',
  summary: 'Each host of a k3s-ansible inventory is in k3s_cluster, and is a server or an agent but not both.',
  example: { wrong: inventoryFile({}, '10.0.0.11'), right: inventoryFile({}) },
  check({ inventory, members: { name: serverGroup, servers, agents } }, report) {
    const [server] = servers;
    if (server && !inventory.groups.has(serverGroup) && inventory.hostsKnown && !inventory.hasHiddenVariables(server))
      report({
        at: server,
        message: `k3s-ansible looks for its servers in the group ${quote(serverGroup)}, which the inventory lacks`,
        help: `Unless server_group is passed with -e, its roles fail with "'dict object' has no attribute '${serverGroup}'". Set server_group and agent_group to the names of your groups.`,
        identity: 'server group',
      });
    const inside = new Set(inventory.hostsOf(CLUSTER_GROUP));
    const outside = [...new Set([...servers, ...agents])].filter((host) => !inside.has(host));
    // The owner's own playbook needs no such group.
    if (outside[0] && inside.size > 0)
      report({
        at: outside[0],
        message: `${CLUSTER_GROUP} lacks ${listOf(outside.map(({ name }) => quote(name)))}`,
        help: `Hosts outside it miss the preparation play and its variables. Make the server and agent groups children of ${CLUSTER_GROUP}.`,
        identity: 'outside',
      });
    const isServer = new Set(servers);
    for (const host of agents.filter((agent) => isServer.has(agent)))
      report({
        at: inventory.groups.get('agent')?.hosts.get(host) ?? host,
        message: `${quote(host.name)} is both a server and an agent`,
        help: 'Two services would compete for one config.yaml and the same ports: "address already in use". A server runs workloads already, so remove it from the agents.',
      });
  },
});
