import { isPort } from '../../../core/addresses.js';
import { replaceWithin } from '../../../core/fix.js';
import { defineRule } from '../../../core/rule.js';
import { isUnsetAt, textAt } from '../../../core/settings.js';
import { quote } from '../../../core/wording.js';
import { hostFault } from '../../../kubernetes/components/index.js';
import { sshTargets } from '../config.js';
import { clusterWith, nodeWritten } from '../example.js';
import { rkeConfigs } from '../files.js';

const LOOPBACK = /^(localhost|127\.\d+\.\d+\.\d+|::1|0\.0\.0\.0)$/;

export default defineRule({
  id: 'rke/node-address',
  on: rkeConfigs,
  severity: 'error',
  summary: 'Each node has an address and a port that RKE and the other nodes can connect to.',
  supersedes: ['cluster/node-name'],
  example: {
    wrong: nodeWritten('address: 10.0.0.11:2222\nuser: rke\nrole: [controlplane, etcd, worker]'),
    right: clusterWith('', 'port: 2222'),
  },
  check(config, report) {
    for (const target of sshTargets(config)) {
      for (const address of ['address', 'internal_address'].flatMap((key) => textAt(target, key) ?? [])) {
        const fault = hostFault(address.value);
        if (fault === undefined) continue;
        report({
          at: address,
          message: `${address.name} ${quote(address.value)} is not a host name or IP address: ${fault}`,
          help: 'RKE adds the port itself, so it can reach nothing there. Write the host alone; user and port have keys of their own.',
        });
      }
      const port = textAt(target, 'port');
      if (port && !isPort(port.value) && port.value !== 'ssh' && !port.value.startsWith('$'))
        report({
          at: port,
          message: `port ${quote(port.value)} is not a port number`,
          help: 'RKE fails with "Failed to dial ssh". Write a number from 1 to 65535.',
        });
      const socket = textAt(target, 'docker_socket');
      if (socket?.value.includes('://'))
        report({
          at: socket,
          message: `docker_socket ${quote(socket.value)} is a URL, not a path`,
          help: `RKE opens it as a file through SSH, and fails with "Can't retrieve Docker Info". Write the path alone.`,
          fix: replaceWithin(socket, 'unix://', '', socket.value.startsWith('unix:///') ? 'safe' : 'unsafe'),
        });
    }
    const isAlone = config.nodes.length === 1;
    for (const node of config.nodes) {
      const address = textAt(node, isUnsetAt(node, 'internal_address') ? 'address' : 'internal_address');
      if (!address || !LOOPBACK.test(address.value)) continue;
      report({
        at: address,
        severity: 'warning',
        message: `${isAlone ? 'Pods cannot reach the API server' : 'The other nodes cannot reach this one'} at the loopback address ${quote(address.value)}`,
        help: isAlone
          ? `Each pod would talk to itself, and RKE stops with "Failed to get job complete status for job rke-network-plugin-deploy-job". Set internal_address to the node's address on its network.`
          : "Each would talk to itself, and the port or etcd health checks fail. Set internal_address to the node's address on their network.",
      });
    }
  },
});
