import { defineRule } from '../../../../core/rule.js';
import { kubesprayClusters } from '../../add-cluster.js';
import { CLUSTER, LEGACY_NAMES } from '../../groups.js';
import { inventoryOf, withHosts } from '../example.js';

export default defineRule({
  id: 'kubespray/legacy-group',
  on: kubesprayClusters,
  severity: 'notice',
  summary: 'Groups have the names that Kubespray uses today, such as kube_node and not kube-node.',
  supersedes: ['ansible/invalid-group-name'],
  example: withHosts(inventoryOf().replaceAll('kube_node', 'kube-node'), inventoryOf()),
  check({ written, release }, report) {
    if (release.builds.length === 0) return;
    for (const [current, legacy] of LEGACY_NAMES) {
      const group = written.groups.get(legacy);
      const served = new Set(written.hostsOf(current));
      if (!group || written.hostsOf(legacy).every((host) => served.has(host))) continue;
      const state =
        current === CLUSTER
          ? 'Kubespray maps it to the new name up to 2.26, and no longer from 2.27.'
          : 'Kubespray still maps it to the new name, but from 2.27 that does not bring its hosts into k8s_cluster.';
      report({
        at: group,
        message: `${legacy} is the former name of the group ${current}`,
        help: `${state} Rename the group, and its file or folder in group_vars with it.`,
      });
    }
  },
});
