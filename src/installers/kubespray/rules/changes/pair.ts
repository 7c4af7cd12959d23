import { attachedTo } from '../../../../cluster/attachment.js';
import type { Cluster } from '../../../../cluster/cluster.js';
import type { Change } from '../../../../core/subject.js';
import { kubesprayClusters } from '../../add-cluster.js';
import type { KubesprayCluster } from '../../model.js';

/** Kubespray's own view of a change, if it installs the cluster in both revisions. */
export function kubesprayChange(change: Change<Cluster>): Change<KubesprayCluster> | undefined {
  const [before, after] = [change.before, change.after].map((cluster) => attachedTo(cluster, kubesprayClusters)[0]);
  return before && after && { before, after };
}
