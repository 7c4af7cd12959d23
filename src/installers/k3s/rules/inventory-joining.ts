import { connectionOf } from '../../../ansible/index.js';
import type { Diagnostic } from '../../../core/diagnostic.js';
import { defineRule } from '../../../core/rule.js';
import { quote } from '../../../core/wording.js';
import { k3sAnsibleInventories, type K3sAnsibleInventory } from '../k3s-playbooks.js';
import { isSet, placeOf, settingOf } from '../node.js';
import { switchOfVariable, textOfVariable } from '../playbooks.js';
import { inventoryFile } from './examples.js';

const LOOPBACK = /^(localhost|127\.\d+\.\d+\.\d+|::1|0\.0\.0\.0)$/;

function* datastoreFaults({ inventory, members, server }: K3sAnsibleInventory): Generator<Diagnostic> {
  const [first, second] = members.servers;
  if (!first || !second || !server || inventory.hasHiddenVariables(first)) return;
  const isExternal = switchOfVariable(inventory, first, 'use_external_database');
  const hasEndpoint = isSet(server, 'datastore-endpoint');
  const hasEnvironment = ['extra_service_envs', 'extra_install_envs'].some((name) => inventory.variable(first, name));
  if (isExternal === false && hasEndpoint)
    yield {
      at: placeOf(server, 'datastore-endpoint'),
      message: 'datastore-endpoint is set for several servers, but use_external_database is not true',
      help: 'k3s-ansible then sets the servers up for embedded etcd. Set use_external_database: true.',
      identity: 'switch',
    };
  if (isExternal === true && !hasEndpoint && server.complete && !hasEnvironment)
    yield {
      at: inventory.variable(first, 'use_external_database') ?? first,
      message: 'use_external_database is true, but no datastore-endpoint is given',
      help: 'Each server would start a cluster of its own on SQLite. Add --datastore-endpoint to extra_server_args.',
      identity: 'endpoint',
    };
}

function* endpointFaults({ inventory, members, server }: K3sAnsibleInventory): Generator<Diagnostic> {
  const { servers, agents } = members;
  const joiner = agents.find((agent) => agent !== servers[0]) ?? servers[1];
  const endpoint = textOfVariable(inventory, joiner, 'api_endpoint');
  if (!endpoint?.known || !server) return;
  const port = textOfVariable(inventory, joiner, 'api_port');
  const onAgent = agents.find((agent) => {
    const { address } = connectionOf(inventory, agent);
    return address.known && address.value === endpoint.value && !servers.includes(agent);
  });
  // On another port, a proxy there may lead to the servers.
  if ((!port || (port.known && port.value === '6443')) && (onAgent ?? LOOPBACK.test(endpoint.value)))
    yield {
      at: endpoint,
      message: `api_endpoint ${quote(endpoint.value)} is ${onAgent ? 'an agent' : "each node's own address"}, not a server`,
      help: 'Unless a proxy listens there, nodes retry forever with "failed to get CA certs". Name the first server or a load balancer.',
      identity: 'host',
    };
  const listens = settingOf(server, 'https-listen-port');
  const first = servers[0] && connectionOf(inventory, servers[0]).address;
  if (!port && listens.known && listens.value !== '6443' && first?.known && first.value === endpoint.value)
    yield {
      at: listens,
      message: `The servers listen on port ${listens.value}, but api_port is 6443 by default`,
      help: 'Nodes join at api_port, and would retry forever with "failed to get CA certs". Give api_port the same number.',
      identity: 'port',
    };
}

export default defineRule({
  id: 'k3s/inventory-joining',
  on: k3sAnsibleInventories,
  severity: 'warning',
  summary: 'The address, the port and the datastore that k3s-ansible gives joining nodes are those of the servers.',
  example: { wrong: inventoryFile({ api_endpoint: '127.0.0.1' }), right: inventoryFile({}) },
  check(cluster, report) {
    for (const fault of [...datastoreFaults(cluster), ...endpointFaults(cluster)]) report(fault);
  },
});
