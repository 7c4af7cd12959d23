import { defineRule } from '../../../../core/rule.js';
import { quote } from '../../../../core/wording.js';
import { kubesprayClusters } from '../../add-cluster.js';
import type { KubesprayCluster } from '../../model.js';
import type { Settings } from '../../settings.js';
import { HOSTS, inventoryOf } from '../example.js';

const SAME_ON_EVERY_NODE = ['kube_network_plugin', 'kube_service_addresses', 'kube_pods_subnet', 'cluster_name'];
const PLUGIN = 'kube_network_plugin: flannel\n';

/** Each setting with the hosts that must share it with the first control plane host, and the group that holds them all. */
function sharedSettings({ first, nodes, etcd }: KubesprayCluster): [string, readonly Settings[], string][] {
  const shared = SAME_ON_EVERY_NODE.map((name): [string, readonly Settings[], string] => [name, nodes, 'k8s_cluster']);
  // The control plane need not know that etcd runs in Docker, and the kubeadm kind has a rule of its own.
  const type = 'etcd_deployment_type';
  const unaware = first.is(type, 'docker') ? etcd.filter((settings) => !settings.definition(type)) : [];
  return [...shared, [type, unaware, 'all']];
}

export default defineRule({
  id: 'kubespray/split-setting',
  on: kubesprayClusters,
  severity: 'warning',
  summary: 'A setting of the whole cluster has one value on all the hosts that read it.',
  example: {
    given: { [HOSTS]: inventoryOf() },
    wrong: { 'inventory/group_vars/kube_control_plane.yml': PLUGIN },
    right: { 'inventory/group_vars/k8s_cluster.yml': PLUGIN },
  },
  check(cluster, report) {
    const { first } = cluster;
    for (const [name, readers, group] of sharedSettings(cluster)) {
      const ours = first.text(name);
      const others = ours.known ? readers.filter((settings) => settings.isNot(name, ours.value)) : [];
      const [other] = others;
      const theirs = other?.text(name);
      if (!ours.known || !other || !theirs?.known) continue;
      report({
        at: theirs.isDefault ? ours : theirs,
        message: `${name} is ${quote(ours.value)} on ${quote(first.host.name)} but ${quote(theirs.value)} on ${quote(other.host.name)}`,
        help: `Kubespray reads it on each host, so they are set up for different clusters. Set it once, in group_vars/${group}.`,
        related: ours.isDefault || theirs.isDefault ? undefined : [{ at: ours, message: 'the other value' }],
        identity: name,
        // One host stands for all with the same definitions, so its name is no stable key.
        instances: others.map((settings) => settings.definition(name)?.owner ?? ''),
      });
    }
  },
});
