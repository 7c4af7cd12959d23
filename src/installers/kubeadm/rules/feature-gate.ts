import { unknownIn } from '../../../core/classify.js';
import { reporterIn } from '../../../core/release.js';
import { defineRule } from '../../../core/rule.js';
import { entriesAt } from '../../../core/value.js';
import type { Window } from '../../../core/version.js';
import { quote } from '../../../core/wording.js';
import { clusterWith } from '../example.js';
import { kubeadmConfigs } from '../files.js';
import { KUBEADM } from '../release.js';

/** kubeadm's own gates, from the manual of "kubeadm init" 1.37. */
const OWN_GATES = new Map<string, Window>([
  ['CoreDNS', { until: '1.20' }],
  ['DynamicKubeletConfig', { until: '1.20' }],
  ['IPv6DualStack', { since: '1.16', until: '1.24' }],
  ['PublicKeysECDSA', { since: '1.18', until: '1.37' }],
  ['RootlessControlPlane', { since: '1.22' }],
  ['UnversionedKubeletConfigMap', { since: '1.22', until: '1.26' }],
  ['EtcdLearnerMode', { since: '1.27', until: '1.33' }],
  ['UpgradeAddonsBeforeControlPlane', { since: '1.28', until: '1.31' }],
  ['WaitForAllControlPlaneComponents', { since: '1.30', until: '1.35' }],
  ['ControlPlaneKubeletLocalMode', { since: '1.31', until: '1.36' }],
  ['NodeLocalCRISocket', { since: '1.32', until: '1.37' }],
]);
const REFUSES = 'kubeadm refuses the file ("is not a valid feature name").';

export default defineRule({
  id: 'kubeadm/feature-gate',
  on: kubeadmConfigs,
  severity: 'error',
  summary: "featureGates of a ClusterConfiguration holds only kubeadm's own gates.",
  example: {
    wrong: clusterWith('featureGates:\n  ImageVolume: true'),
    right: clusterWith('apiServer:\n  extraArgs:\n    - name: feature-gates\n      value: ImageVolume=true'),
  },
  check({ cluster, pin }, report) {
    const release = { coverage: KUBEADM, pin };
    for (const [name, { key: at }] of entriesAt(cluster, 'featureGates')) {
      if (unknownIn(name)) continue;
      const { since, until } = OWN_GATES.get(name) ?? {};
      if (!OWN_GATES.has(name))
        reporterIn(
          release,
          report,
        )({
          at,
          message: `${quote(name)} is not a feature gate of kubeadm itself`,
          help: `${REFUSES} A gate of Kubernetes goes into the feature-gates flag of each component, and into featureGates of the KubeletConfiguration.`,
        });
      if (until !== undefined)
        reporterIn(release, report, { since: until })({
          at,
          message: `kubeadm ${until} and later have no feature gate ${quote(name)}`,
          help: `${REFUSES} Remove the gate.`,
          identity: `${name} removed`,
        });
      // kubeadm also installs the minor release before its own, so it may be new enough.
      if (since !== undefined)
        reporterIn(release, report, { until: since })({
          at,
          severity: 'warning',
          message: `The feature gate ${quote(name)} needs kubeadm ${since} or later`,
          help: `An older ${REFUSES} Remove the gate, or raise kubernetesVersion.`,
          identity: `${name} too new`,
        });
    }
  },
});
