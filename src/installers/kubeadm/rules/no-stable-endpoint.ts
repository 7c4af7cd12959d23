import { defineRule } from '../../../core/rule.js';
import { isUnsetAt, keyNear } from '../../../core/settings.js';
import { entryAt } from '../../../core/value.js';
import { isMisspelt } from '../config.js';
import { clusterWith, joinWith } from '../example.js';
import { joinings } from '../files.js';

export default defineRule({
  id: 'kubeadm/no-stable-endpoint',
  on: joinings,
  severity: 'error',
  summary: 'A cluster with more than one control plane node has a controlPlaneEndpoint.',
  example: {
    given: joinWith(
      '    unsafeSkipCAVerification: true\ncontrolPlane:\n  localAPIEndpoint:\n    advertiseAddress: 10.0.0.12',
    ),
    wrong: clusterWith(''),
    right: clusterWith('controlPlaneEndpoint: api.corp.example:6443'),
  },
  check({ joiner, founder }, report) {
    const plane = entryAt(joiner.join, 'controlPlane');
    const { cluster } = founder;
    if (
      plane?.value.kind !== 'map' ||
      !cluster ||
      !isUnsetAt(cluster, 'controlPlaneEndpoint') ||
      isMisspelt(founder, 'controlPlaneEndpoint')
    )
      return;
    report({
      at: plane.key,
      message: 'This node joins the control plane, but the cluster has no controlPlaneEndpoint',
      help: `The join fails with "unable to add a new control plane instance to a cluster that doesn't have a stable controlPlaneEndpoint address". Set it, to a load balancer or a DNS name, before "kubeadm init".`,
      related: [{ at: keyNear(cluster, 'kind'), message: 'the ClusterConfiguration' }],
    });
  },
});
