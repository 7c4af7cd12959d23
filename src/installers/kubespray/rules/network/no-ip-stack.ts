import { defineRule } from '../../../../core/rule.js';
import { kubesprayClusters } from '../../add-cluster.js';
import { withVariables } from '../example.js';

export default defineRule({
  id: 'kubespray/no-ip-stack',
  on: kubesprayClusters,
  severity: 'warning',
  summary: 'A cluster has IPv4, IPv6 or both.',
  example: withVariables('ipv4_stack: false', 'ipv4_stack: false\nipv6_stack: true', '2.28.0'),
  check({ first, release }, report) {
    const ipv4 = first.written('ipv4_stack') && first.off('ipv4_stack');
    const noIpv6 = first.off(first.leavesAlone('ipv6_stack') ? 'enable_dual_stack_networks' : 'ipv6_stack');
    if (!ipv4 || !noIpv6 || !release.builds.some((build) => build.reads('ipv4_stack'))) return;
    report({
      at: ipv4,
      message: 'ipv4_stack and ipv6_stack are both off',
      help: 'Kubespray does not check this, and passes kubeadm empty lists of addresses and ranges. Turn one of them on.',
    });
  },
});
