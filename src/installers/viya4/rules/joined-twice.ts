import { defineRule } from '../../../core/rule.js';
import { quote } from '../../../core/wording.js';
import { deployments } from '../deployment.js';
import { inventoryWith } from '../examples.js';
import { GROUPS } from '../nodes.js';

export default defineRule({
  id: 'viya4/joined-twice',
  on: deployments,
  severity: 'warning',
  summary: 'No host is in both k8s_control_plane and k8s_node.',
  example: { wrong: inventoryWith({ k8s_node: '10.20.0.11\n10.20.0.21' }), right: inventoryWith() },
  check({ inventory }, report) {
    if (!inventory) return;
    const controlPlane = new Set(inventory.hostsOf(GROUPS.controlPlane));
    const workers = inventory.groups.get(GROUPS.workers);
    for (const host of inventory.hostsOf(GROUPS.workers).filter((worker) => controlPlane.has(worker)))
      report({
        at: workers?.hosts.get(host) ?? host.at,
        message: `${quote(host.name)} is in both ${GROUPS.controlPlane} and ${GROUPS.workers}`,
        help: 'kubeadm join is run on it a second time, and stops with "/etc/kubernetes/kubelet.conf already exists". Keep it in one of the two groups.',
        related: [
          {
            at: inventory.groups.get(GROUPS.controlPlane)?.hosts.get(host) ?? host.at,
            message: `In ${GROUPS.controlPlane}`,
          },
        ],
      });
  },
});
