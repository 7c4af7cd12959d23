import { connectionOf } from '../../../ansible/index.js';
import { parseAddress } from '../../../core/addresses.js';
import { replaceWithin } from '../../../core/fix.js';
import { defineRule } from '../../../core/rule.js';
import { quote } from '../../../core/wording.js';
import { deployments } from '../deployment.js';
import { inventoryWith, variablesWith } from '../examples.js';
import { factOf } from '../settings.js';

export default defineRule({
  id: 'viya4/nfs-address',
  on: deployments,
  severity: 'notice',
  summary: "nfs_ip is the address of the inventory's NFS server.",
  example: {
    given: inventoryWith({ nfs: '10.20.0.6' }),
    wrong: variablesWith({ nfs_ip: '10.20.0.60' }),
    right: variablesWith(),
  },
  check({ inventory, variables }, report) {
    const [host, ...others] = inventory?.hostsOf('nfs') ?? [];
    if (!inventory || !variables || !host || others.length > 0) return;
    const stated = factOf(variables, 'nfs');
    const { address } = connectionOf(inventory, host);
    if (
      !stated.known ||
      !address.known ||
      stated.value === address.value ||
      !parseAddress(stated.value) ||
      !parseAddress(address.value)
    )
      return;
    report({
      at: stated,
      message: `"nfs_ip" is ${quote(stated.value)}, but the inventory's NFS server is at ${quote(address.value)}`,
      help: 'The default storage class mounts from nfs_ip. Unless that is a second interface of the same server, volumes fail to mount.',
      related: [{ at: address, message: 'The NFS server' }],
      fix: replaceWithin(stated, stated.value, address.value, 'unsafe'),
    });
  },
});
