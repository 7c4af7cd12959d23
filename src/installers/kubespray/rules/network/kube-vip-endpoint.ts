import { parseAddress } from '../../../../core/addresses.js';
import { defineRule } from '../../../../core/rule.js';
import { kubesprayClusters } from '../../add-cluster.js';
import { balancerAddress, virtualAddresses } from '../../fragment/network.js';
import { withVariables } from '../example.js';

const BALANCER = 'loadbalancer_apiserver';
const pointingAt = (address: string): string =>
  `kube_proxy_strict_arp: true\nkube_vip_enabled: true\nkube_vip_controlplane_enabled: true\nkube_vip_arp_enabled: true\nkube_vip_address: 10.0.0.10\n${BALANCER}:\n  address: ${address}`;

export default defineRule({
  id: 'kubespray/kube-vip-endpoint',
  on: kubesprayClusters,
  severity: 'warning',
  summary: "loadbalancer_apiserver points at kube-vip's address for the control plane.",
  example: withVariables(pointingAt('10.0.0.100'), pointingAt('"{{ kube_vip_address }}"')),
  check({ first }, report) {
    const [virtual] = virtualAddresses(first);
    if (!virtual?.known) return;
    const help = `The nodes use the virtual address only through ${BALANCER}. Set its address to "{{ kube_vip_address }}".`;
    const address = balancerAddress(first);
    if (first.leavesAlone(BALANCER))
      report({
        at: virtual,
        severity: 'notice',
        message: `No node uses kube_vip_address, because ${BALANCER} is not set`,
        help,
      });
    else if (address.known && parseAddress(address.value) && address.value !== virtual.value)
      report({
        at: address,
        message: `${address.name} is ${address.value}, but kube-vip holds ${virtual.value}`,
        help,
        related: [{ at: virtual, message: 'kube_vip_address is set here' }],
      });
  },
});
