import { isKnown } from '../../../../core/fact.js';
import { defineRule } from '../../../../core/rule.js';
import { listOf, quote } from '../../../../core/wording.js';
import { kubesprayClusters } from '../../add-cluster.js';
import { etcdType } from '../../derived.js';
import { CONTROL_PLANE, ETCD } from '../../groups.js';
import { membersOf } from '../../model.js';
import { inventoryOf, VARIABLES, withHosts } from '../example.js';

export default defineRule({
  id: 'kubespray/etcd-placement',
  on: kubesprayClusters,
  severity: 'warning',
  summary: 'Where kubeadm runs etcd, the etcd group holds exactly the control plane.',
  example: withHosts(inventoryOf({ etcd: ['cp1', 'cp2', 'w1'] }), inventoryOf(), {
    [VARIABLES]: 'etcd_deployment_type: kubeadm\n',
  }),
  check(cluster, report) {
    const type = [cluster.first, ...cluster.etcd]
      .map((settings) => etcdType(settings, cluster))
      .filter(isKnown)
      .find(({ value }) => value === 'kubeadm');
    const [members, controlPlane] = [new Set(membersOf(cluster, ETCD)), new Set(membersOf(cluster, CONTROL_PLANE))];
    if (!type || !cluster.hostsKnown || members.size === 0 || controlPlane.size === 0) return;
    const odd = [...members, ...controlPlane].filter((host) => members.has(host) !== controlPlane.has(host));
    if (odd.length === 0) return;
    report({
      at: cluster.written.groups.get(ETCD) ?? type,
      message: `${type.name} has kubeadm run etcd on the control plane, but the groups etcd and kube_control_plane differ in ${listOf(odd.map(({ name }) => quote(name)))}`,
      help: 'Each control plane host gets a member and no other host does, whatever the etcd group says. Give both groups the same hosts, or set etcd_deployment_type to host.',
      related: [{ at: type, message: `${type.name} is set here` }],
      identity: ETCD,
      instances: odd.map(({ name }) => name),
    });
  },
});
