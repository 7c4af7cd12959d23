import { replaceWithin } from '../../../../core/fix.js';
import { usesCilium } from '../../derived.js';
import { withVariables } from '../example.js';
import { defineAssertion } from './failure.js';
import { stated } from './wording.js';

export default defineAssertion({
  id: 'kubespray/cilium-owner',
  summary: 'With Cilium, kube_owner is root.',
  example: withVariables('kube_network_plugin: cilium', 'kube_network_plugin: cilium\nkube_owner: root', '2.30.0'),
  *failures({ first, release }) {
    const [cilium, owner] = [usesCilium(first), first.isNot('kube_owner', 'root')];
    const isAsserted = release.does('cilium-needs-root');
    // These are other ways to let Cilium write to /opt/cni/bin.
    const isMended = !first.leavesAlone('cni_bin_owner') || !first.lacks('cilium_extra_values');
    if (cilium && owner && (isAsserted || !isMended))
      yield {
        causes: [owner, cilium],
        fails: (build) => build.does('cilium-wants-root'),
        isSkippable: true,
        isDoubtful: !isAsserted,
        message: `${stated(owner)}, but Cilium needs root`,
        help: `${isAsserted ? 'Kubespray stops at "Stop if kube_owner is not root when using cilium"' : 'Its pods fail with "cannot create regular file \'/hostbin/cilium-mount\': Permission denied"'}. Set kube_owner: root.`,
        fix: owner.isDefault ? undefined : replaceWithin(owner, owner.value, 'root', 'unsafe'),
      };
  },
});
