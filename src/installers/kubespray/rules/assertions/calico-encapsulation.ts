import { withVariables } from '../example.js';
import { defineAssertion } from './failure.js';
import { CALICO } from './features.js';
import { stated, stopsWith } from './wording.js';

const ON = ['Always', 'CrossSubnet'];
const IPIP = 'calico_network_backend: bird\ncalico_ipip_mode: Always';

export default defineAssertion({
  id: 'kubespray/calico-encapsulation',
  summary: 'Calico uses IP in IP or VXLAN, not both, and VXLAN on Azure.',
  example: withVariables(IPIP, `${IPIP}\ncalico_vxlan_mode: Never`, '2.30.0'),
  *failures(cluster) {
    if (!CALICO(cluster)) return;
    const { first } = cluster;
    const [ipip, vxlan] = [first.is('calico_ipip_mode', ...ON), first.is('calico_vxlan_mode', ...ON)];
    const azure = first.is('cloud_provider', 'azure');
    const unfitForAzure = ipip ?? first.is('calico_vxlan_mode', 'Never');
    if (ipip && vxlan)
      yield {
        causes: [ipip, vxlan],
        isSkippable: true,
        wasAccepted: vxlan.isDefault,
        message: `${stated(ipip)}, and ${stated(vxlan)}`,
        help: `${stopsWith('IP in IP and VXLAN mode is mutualy exclusive modes')} Set one of them to Never.`,
      };
    else if (azure && unfitForAzure)
      yield {
        causes: [unfitForAzure, azure],
        fails: (build) => build.does('azure-needs-vxlan'),
        isSkippable: true,
        message: `${stated(unfitForAzure)}, but Azure carries only VXLAN`,
        help: 'Kubespray stops in its Calico checks. Set calico_ipip_mode: Never and calico_vxlan_mode: Always.',
      };
  },
});
