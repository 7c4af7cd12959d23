import type { Severity } from '../../../core/finding.js';
import { reporterIn, EVERY_RELEASE } from '../../../core/release.js';
import { defineRule } from '../../../core/rule.js';
import { isUnsetAt, textAt } from '../../../core/settings.js';
import { isEmpty, isScalar, valueAt } from '../../../core/value.js';
import { isInWindow, type Window } from '../../../core/version.js';
import { clusterWith } from '../example.js';
import { rkeConfigs } from '../files.js';
import { WITH_POD_SECURITY } from '../release.js';

/** Its window is the Kubernetes versions that it holds for. */
interface Limit extends Window {
  readonly path: string;
  /** The value that the limit is about; by default any. */
  readonly value?: string;
  /** The releases of RKE that check it; by default all. */
  readonly checkedBy?: Window;
  readonly severity?: Severity;
  readonly fault: string;
  readonly help: string;
}

const WEAVE = { path: 'network.plugin', value: 'weave' };

/** The first limit that holds for a setting is reported. */
const LIMITS_BY_VERSION: readonly Limit[] = [
  {
    ...WEAVE,
    since: '1.30',
    fault: 'was removed in Kubernetes 1.30',
    help: 'RKE stops with "weave CNI support is removed". Build the cluster with canal, calico or flannel.',
  },
  {
    ...WEAVE,
    since: '1.27',
    severity: 'warning',
    fault: 'is deprecated from Kubernetes 1.27 and removed in 1.30',
    help: 'The cluster cannot be upgraded past 1.29. Build new clusters with canal, calico or flannel.',
  },
  {
    path: 'enable_cri_dockerd',
    value: 'true',
    until: '1.21',
    fault: 'needs Kubernetes 1.21 or later',
    help: 'RKE stops with "Enabling cri-dockerd for cluster version is not supported". Remove it.',
  },
  {
    path: 'enable_cri_dockerd',
    value: 'false',
    since: '1.24',
    severity: 'warning',
    fault: 'leaves the kubelet without a container runtime from Kubernetes 1.24 on',
    help: 'The kubelet can no longer talk to Docker itself, and fails its health check. Remove the setting, or make it true.',
  },
  {
    path: 'services.kube-api.pod_security_configuration',
    until: '1.23',
    checkedBy: WITH_POD_SECURITY,
    fault: 'needs Kubernetes 1.23 or later',
    help: 'RKE stops with "cluster version must be at least v1.23 to use PodSecurity in RKE". Remove it.',
  },
  {
    path: 'services.kube-api.pod_security_policy',
    value: 'true',
    since: '1.25',
    severity: 'warning',
    fault: 'relies on PodSecurityPolicy, which was removed in Kubernetes 1.25',
    help: 'RKE before v1.6.0 refuses the file, and later ones enforce nothing. Use pod_security_configuration.',
  },
];

export default defineRule({
  id: 'rke/unsupported-feature',
  on: rkeConfigs,
  severity: 'error',
  summary: 'The features in use exist in the chosen Kubernetes version.',
  supersedes: ['rke/retired-key'],
  example: {
    wrong: clusterWith('kubernetes_version: v1.30.5-rancher1-1\nnetwork:\n  plugin: weave'),
    right: clusterWith('kubernetes_version: v1.30.5-rancher1-1\nnetwork:\n  plugin: canal'),
  },
  check({ root, kubernetes, release }, report) {
    const version = textAt(root, 'kubernetes_version');
    const reported = new Set<string>();
    for (const limit of LIMITS_BY_VERSION) {
      const { path, value: wanted, checkedBy, severity, fault, help } = limit;
      const value = valueAt(root, ...path.split('.'));
      if (!value || !isScalar(value) || isEmpty(value) || reported.has(path)) continue;
      // Without a version, every recent RKE picks one for which Weave is at least deprecated.
      const assumed = kubernetes ?? (path === WEAVE.path && isUnsetAt(root, 'kubernetes_version') ? '1.27' : undefined);
      if (
        assumed === undefined ||
        !isInWindow(assumed, limit) ||
        (wanted !== undefined && wanted !== String(value.value))
      )
        continue;
      reported.add(path);
      const related = version ? [{ at: version, message: 'the Kubernetes version' }] : [];
      const refuse = reporterIn(release, report, checkedBy ?? EVERY_RELEASE);
      refuse({ at: value, severity, message: `${path}: ${String(value.value)} ${fault}`, help, related });
    }
  },
});
