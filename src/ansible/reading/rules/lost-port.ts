import { groupBy } from '../../../core/collections.js';
import { defineRule } from '../../../core/rule.js';
import { isScalar } from '../../../core/value.js';
import { quote } from '../../../core/wording.js';
import { inventories } from '../../discovery/registry.js';
import { odditiesOf } from './observed.js';

const SSH_PORT = 22;

export default defineRule({
  id: 'ansible/lost-port',
  on: inventories,
  severity: 'warning',
  summary: 'A port written after a host name takes effect.',
  example: {
    wrong: { 'hosts.ini': '[web]\nweb1 ansible_user=deploy\n\n[db]\nweb1:2222\n' },
    right: { 'hosts.ini': '[web]\nweb1:2222 ansible_user=deploy\n\n[db]\nweb1\n' },
  },
  check(inventory, report) {
    for (const [at, [{ host: name, port }]] of groupBy(odditiesOf(inventory, 'lost-port'), (oddity) => oddity.at)) {
      const host = inventory.hosts.get(name);
      const used =
        host && (inventory.variable(host, 'ansible_ssh_port') ?? inventory.variable(host, 'ansible_port'))?.value;
      const usedPort = used ? (isScalar(used) ? Number(used.value) : NaN) : SSH_PORT;
      if (!host || Number.isNaN(usedPort) || usedPort === port) continue;
      report({
        at,
        message: `The port ${port} is ignored, because ${quote(name)} was named before; Ansible connects to port ${usedPort}`,
        help: 'HOST:PORT counts only where a host is first named. Write the port there. For several machines behind one address, give each its own name with ansible_host and ansible_port.',
        related: [{ at: host, message: 'first named here' }],
      });
    }
  },
});
