import { defineRule } from '../../../../core/rule.js';
import { kubesprayClusters } from '../../add-cluster.js';
import { withVariables } from '../example.js';

const BASE =
  'kube_proxy_strict_arp: true\nkube_vip_enabled: true\nkube_vip_address: 10.0.0.10\nkube_vip_controlplane_enabled: true';
const [FOR_API, FOR_SERVICES] = ['kube_vip_controlplane_enabled', 'kube_vip_services_enabled'];

/** kube-vip needs one of each pair, and all are off by default. */
const PAIRS = [
  [FOR_API, FOR_SERVICES, 'it has no address to hold'],
  ['kube_vip_arp_enabled', 'kube_vip_bgp_enabled', 'it announces no address'],
] as const;

export default defineRule({
  id: 'kubespray/kube-vip-mode',
  on: kubesprayClusters,
  severity: 'warning',
  summary:
    'kube-vip is turned on together with a mode (control plane or Services), an address and a way to announce it.',
  example: withVariables(BASE, `${BASE}\nkube_vip_arp_enabled: true`),
  check({ first, surroundings }, report) {
    const enabled = first.on('kube_vip_enabled');
    const wish = first.on(FOR_API) ?? first.on(FOR_SERVICES);
    if (wish && first.off('kube_vip_enabled') && !surroundings.refersTo(wish.name))
      report({
        at: wish,
        message: `${wish.name} has no effect, because kube_vip_enabled is off`,
        help: 'Kubespray does not install kube-vip, so nothing answers at the virtual address. Turn kube_vip_enabled on.',
      });
    if (!enabled) return;

    const missing = PAIRS.find(([one, other]) => first.off(one) && first.off(other));
    const forApi = first.on(FOR_API);
    if (missing)
      report({
        at: enabled,
        message: `kube-vip is on with neither ${missing[0]} nor ${missing[1]}, so ${missing[2]}`,
        help: 'Kubespray still installs it, and whatever waits for the virtual address times out. Turn one of the two on.',
      });
    else if (forApi && first.lacks('kube_vip_address'))
      report({
        at: forApi,
        message: `${FOR_API} is on, but there is no kube_vip_address`,
        help: "kube-vip has no virtual address for the API. Set kube_vip_address to a free address of the control plane's subnet.",
      });
  },
});
