import { sameRange } from '../../core/addresses.js';
import { defineRule } from '../../core/rule.js';
import { quote } from '../../core/wording.js';
import { clusters } from '../assemble.js';
import { named } from '../describe.js';
import { nodeAddresses } from '../node-addresses.js';
import { kubesprayInventory } from './example.js';

const controlPlane = ['cp1 ip=10.0.0.11', 'cp2 ip=10.0.0.12'];
const KUBE_VIP =
  'kube_vip_enabled=True\nkube_vip_controlplane_enabled=True\nkube_vip_arp_enabled=True\nkube_proxy_strict_arp=True';

export default defineRule({
  id: 'cluster/virtual-address',
  on: clusters,
  severity: 'warning',
  summary: 'A virtual address is not the address of a node.',
  example: {
    wrong: kubesprayInventory(controlPlane, `${KUBE_VIP}\nkube_vip_address=10.0.0.11`),
    right: kubesprayInventory(controlPlane, `${KUBE_VIP}\nkube_vip_address=10.0.0.10`),
  },
  check(cluster, report) {
    const { members } = cluster.roles['control-plane'];
    for (const virtual of cluster.network.virtualAddresses) {
      const owner = nodeAddresses(cluster).find(({ value }) => sameRange(value, virtual.value));
      // With one control plane node the address has nowhere else to go.
      if (!owner || (members.length === 1 && members[0]?.node === owner.node)) continue;
      report({
        at: virtual,
        message: `${named(virtual)} is the own address of the node ${quote(owner.node.name)}`,
        help: 'When the virtual address moves, two machines answer for it, or the node loses its address. Choose a free address of the same subnet.',
        related: [{ at: owner, message: "the node's address" }],
      });
    }
  },
});
