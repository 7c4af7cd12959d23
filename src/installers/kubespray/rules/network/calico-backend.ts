import { defineRule } from '../../../../core/rule.js';
import { quote } from '../../../../core/wording.js';
import { kubesprayClusters } from '../../add-cluster.js';
import { usesCalico } from '../../derived.js';
import { withVariables } from '../example.js';

const IPIP = 'calico_ipip_mode: Always\ncalico_vxlan_mode: Never';

export default defineRule({
  id: 'kubespray/calico-backend',
  on: kubesprayClusters,
  severity: 'warning',
  summary: "Calico's IP-in-IP and BGP peering are used only with the bird backend.",
  example: withVariables(IPIP, `${IPIP}\ncalico_network_backend: bird`),
  check({ first }, report) {
    const backend = first.is('calico_network_backend', 'vxlan', 'none');
    // With VXLAN on as well, IP-in-IP fails an assertion instead.
    const tunnel = first.is('calico_vxlan_mode', 'Never') && first.is('calico_ipip_mode', 'Always', 'CrossSubnet');
    const wish = tunnel ?? first.on('peer_with_router');
    if (!usesCalico(first) || !backend || !wish) return;
    report({
      at: wish,
      message: `${wish.name} needs BGP, but calico_network_backend is ${quote(backend.value)}${backend.isDefault ? ' by default' : ''}`,
      help: 'Only the bird backend runs BGP. Without it no routes to the pods of other nodes are exchanged. Set calico_network_backend to bird.',
      related: backend.isDefault ? undefined : [{ at: backend, message: 'the backend is set here' }],
      identity: wish.name,
    });
  },
});
