import { defineRule } from '../../../finding/rule.js';
import { quote } from '../../../finding/wording.js';
import { unknownIn } from '../../../source/unknowns.js';
import { entriesAt } from '../../../source/value.js';
import { kubeadmConfigs } from '../config.js';
import { clusterWith } from '../example.js';

/** Every gate that kubeadm itself has had, up to 1.34. */
const OWN_GATES =
  'CoreDNS DynamicKubeletConfig IPv6DualStack PublicKeysECDSA RootlessControlPlane UnversionedKubeletConfigMap EtcdLearnerMode UpgradeAddonsBeforeControlPlane WaitForAllControlPlaneComponents ControlPlaneKubeletLocalMode NodeLocalCRISocket';
const LAST_VERIFIED = 34;

export default defineRule({
  id: 'kubeadm/feature-gate',
  on: kubeadmConfigs,
  severity: 'error',
  summary: "featureGates of a ClusterConfiguration holds only kubeadm's own gates.",
  example: {
    wrong: clusterWith('featureGates:\n  ImageVolume: true'),
    right: clusterWith('apiServer:\n  extraArgs:\n    - name: feature-gates\n      value: ImageVolume=true'),
  },
  check({ cluster, minor = Infinity }, report) {
    for (const [name, { key }] of entriesAt(cluster, 'featureGates')) {
      if (OWN_GATES.split(' ').includes(name) || unknownIn(name)) continue;
      report({
        at: key,
        severity: minor <= LAST_VERIFIED ? 'error' : 'warning',
        message: `${quote(name)} is not a feature gate of kubeadm itself`,
        help: 'kubeadm refuses the file ("is not a valid feature name"). A gate of Kubernetes goes into the feature-gates flag of each component, and into featureGates of the KubeletConfiguration.',
      });
    }
  },
});
