import { parseAddress } from '../../../core/addresses.js';
import { defineRule, type Reporter } from '../../../core/rule.js';
import { keyNear, textAt } from '../../../core/settings.js';
import { valueAt } from '../../../core/value.js';
import { quote } from '../../../core/wording.js';
import { hostFault } from '../../../kubernetes/components/index.js';
import { validatesHosts } from '../config.js';
import { hostWith } from '../example.js';
import { k0sConfigs } from '../files.js';
import { CONNECTIONS, type K0sHost } from '../hosts.js';

function checkConnection({ root, connection }: K0sHost, report: Reporter): void {
  const given = CONNECTIONS.filter((key) => valueAt(root, key)?.kind === 'map' && key !== 'localhost');
  const [first, second] = given;
  if (first !== undefined && second !== undefined)
    report({
      at: keyNear(root, second),
      severity: 'warning',
      message: `This host has both ${first} and ${second}`,
      help: 'k0sctl connects in one way only, and recent releases refuse the file. Keep one.',
    });
  for (const block of given.includes('openSSH') ? [] : [connection, valueAt(connection, 'bastion')]) {
    const address = textAt(block, 'address');
    const fault = address && hostFault(address.value);
    if (!address || fault === undefined) continue;
    report({
      at: address,
      message: `address ${quote(address.value)} is not a host name or IP address: ${fault}`,
      help: 'k0sctl adds the port itself, so it can reach nothing there. Write the host alone; user and port have keys of their own.',
    });
  }
}

export default defineRule({
  id: 'k0s/host-address',
  on: k0sConfigs,
  severity: 'error',
  summary: 'Each host has one way to reach it, and its private address is an IP address.',
  example: { wrong: hostWith('privateAddress: 10.0.1.11/24'), right: hostWith('privateAddress: 10.0.1.11') },
  check(config, report) {
    const { hosts, clusterViolations } = config;
    const hasStrayKeys = clusterViolations.some(({ kind, path }) => kind === 'unknown-key' && path[1] === 'hosts');
    for (const each of hosts) {
      checkConnection(each, report);
      if (!each.connection && !hasStrayKeys && CONNECTIONS.every((key) => valueAt(each.root, key)?.kind !== 'map'))
        report({
          at: keyNear(each.root),
          message: 'This host has no ssh, openSSH, winRM or localhost',
          help: 'k0sctl cannot connect to it. Add one, with the address.',
        });
      const own = textAt(each.root, 'privateAddress');
      if (own && !parseAddress(own.value))
        report({
          at: own,
          severity: validatesHosts(config) ? 'error' : 'warning',
          message: `privateAddress ${quote(own.value)} is not an IP address`,
          help: 'In a cluster of several hosts, k0sctl stops with "must be a valid IP address". Write the address alone; an interface belongs in privateInterface.',
        });
    }
  },
});
