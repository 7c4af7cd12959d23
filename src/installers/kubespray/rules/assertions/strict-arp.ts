import { replace } from '../../../../core/fix.js';
import { textOf } from '../../../../core/source-file.js';
import { withVariables } from '../example.js';
import { defineAssertion } from './failure.js';
import { stated, stopsWith } from './wording.js';

export default defineAssertion({
  id: 'kubespray/strict-arp',
  summary: 'With kube-proxy in IPVS mode, MetalLB and kube-vip get kube_proxy_strict_arp.',
  example: withVariables('metallb_enabled: true', 'metallb_enabled: true\nkube_proxy_strict_arp: true'),
  *failures({ first }) {
    const [mode, strict] = [first.is('kube_proxy_mode', 'ipvs'), first.off('kube_proxy_strict_arp')];
    const metallb = first.on('metallb_enabled');
    const announcer = metallb ?? (first.on('kube_vip_enabled') && first.on('kube_vip_arp_enabled'));
    if (!mode || !strict || !announcer) return;
    const isPlain = !strict.isDefault && /^(?:false|no)$/i.test(textOf(strict.at));
    yield {
      causes: [strict, announcer, mode],
      fails: (build) => !build.does('exempts-removed-proxy') || first.off('kube_proxy_remove') !== undefined,
      message: `${stated(strict)}, but ${stated(announcer)} and ${stated(mode)}`,
      help: `${stopsWith(`${metallb ? 'MetalLB' : 'kube-vip'} require kube_proxy_strict_arp = true`)} Set kube_proxy_strict_arp: true.`,
      fix: isPlain ? replace(strict, 'true', 'unsafe') : undefined,
    };
  },
});
