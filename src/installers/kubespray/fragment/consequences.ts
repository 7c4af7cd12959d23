import type { Verdict } from '../../../core/release.js';
import type { Consequence, Consequences } from '../../../cluster/consequences.js';
import { quote } from '../../../core/wording.js';
import { skipsAssertions } from '../derived.js';
import { CONTROL_PLANE, ETCD, isFilled, lookAlikeOf, WORKERS } from '../groups.js';
import type { KubesprayCluster } from '../model.js';
import type { Build } from '../release/tables.js';
import { groupFor, hasKubeadmEtcd } from './nodes.js';

export function consequencesOf(cluster: KubesprayCluster): Consequences {
  const { release, written } = cluster;
  // Without `fails`, Kubernetes itself cannot run so, and a later release will not either.
  const lasting = release.builds.length > 0 ? 'error' : 'warning';
  const stops = (words: string, fails?: (build: Build) => boolean): Consequence => {
    const { severity, doubt }: Verdict = fails
      ? (release.verdictOn(fails) ?? { severity: 'warning' })
      : { severity: lasting };
    return { severity, symptom: [`Kubespray stops at ${quote(words)}.`, doubt].filter(Boolean).join(' ') };
  };
  const skippable = (consequence: Consequence): Consequence =>
    skipsAssertions(cluster) ? { ...consequence, severity: 'warning' } : consequence;
  const missing = (group: string, { severity, symptom = '' }: Consequence): Consequence => {
    const meant = lookAlikeOf(written, group);
    return {
      severity,
      symptom:
        `${symptom}${meant ? ` It does not read the group ${quote(meant.name)}: rename that to ${group}.` : ''}`.trim(),
    };
  };

  const needsWorker = (build: Build): boolean => build.does('needs-worker');
  const evenEtcd = skippable(
    stops(
      'Stop if even number of etcd hosts',
      (build) => groupFor('etcd', cluster) === ETCD || build.does('counts-control-plane-as-etcd'),
    ),
  );
  return {
    'no-control-plane': missing(CONTROL_PLANE, {
      ...stops('Stop if kube_control_plane group is empty'),
      // With no role filled at all, it may be the sample, left beside an inventory that is generated.
      ...(!isFilled(written) && { severity: 'warning' }),
    }),
    'no-etcd': hasKubeadmEtcd(cluster)
      ? {
          ...evenEtcd,
          symptom: `${evenEtcd.symptom ?? ''} An empty group counts as even, although kubeadm runs etcd on the control plane: list those hosts, or remove the group.`,
        }
      : missing(ETCD, skippable(stops("Group 'etcd' cannot be empty in external etcd mode"))),
    'no-worker': missing(
      WORKERS,
      release.every(needsWorker)
        ? skippable(stops('Stop if either kube_control_plane or kube_node group is empty', needsWorker))
        : { severity: lookAlikeOf(written, WORKERS) ? 'warning' : 'notice' },
    ),
    'even-etcd': {
      ...evenEtcd,
      symptom: `${evenEtcd.symptom ?? ''} As a step on the way to an odd number, it is run with ignore_assert_errors.`,
    },
    'invalid-node-name': skippable(stops('Hostname must consist of lower case alphanumeric characters')),
    'invalid-address': { severity: lasting },
    'host-bits': stops('is not a valid network range'),
    'pods-within-services': stops('kube_pods_subnet cannot be the same network segment as kube_service_addresses'),
    'range-too-small': { severity: lasting },
    'too-few-node-blocks': stops('Not enough IPs are available for the desired node count', () => true),
    'first-node-changed': {
      severity: 'warning',
      symptom: 'Kubespray cannot add or remove the first control plane or etcd host: the run fails.',
    },
    'release-skipped': { severity: 'warning', symptom: 'Kubespray does not support skipping a minor release.' },
    'node-removed': {
      severity: 'warning',
      symptom: 'Run remove-node.yml while the host is still in the inventory.',
    },
  };
}
