import { defineRule } from '../../../../core/rule.js';
import { valueAt } from '../../../../core/value.js';
import { quote } from '../../../../core/wording.js';
import { kubesprayClusters } from '../../add-cluster.js';
import { balancerAddress } from '../../fragment/network.js';
import { CONTROL_PLANE, WORKERS } from '../../groups.js';
import { membersOf } from '../../model.js';
import { asText } from '../../settings.js';
import { withVariables } from '../example.js';

const BALANCER = 'loadbalancer_apiserver';
const balancerAt = (address: string): string => `${BALANCER}:\n  address: ${address}\n  port: 6443`;

export default defineRule({
  id: 'kubespray/api-not-balanced',
  on: kubesprayClusters,
  severity: 'warning',
  summary: 'With several control plane hosts, the nodes can reach more than one of them.',
  example: withVariables(balancerAt('10.0.0.11'), balancerAt('10.0.0.10')),
  check(cluster, report) {
    const { first } = cluster;
    const controlPlane = membersOf(cluster, CONTROL_PLANE);
    if (controlPlane.length < 2) return;

    const local = first.off('loadbalancer_apiserver_localhost');
    const hasWorkers = (): boolean => membersOf(cluster, WORKERS).some((host) => !controlPlane.includes(host));
    if (
      local &&
      !local.isDefault &&
      first.leavesAlone(BALANCER) &&
      first.leavesAlone('kube_apiserver_endpoint') &&
      hasWorkers()
    )
      report({
        at: local,
        message: `With ${local.name} off and no ${BALANCER}, the workers use only the first control plane host`,
        help: `When that host is down, so is the cluster. Set ${BALANCER}, or turn the local load balancer on again.`,
      });

    const [address, apiPort] = [balancerAddress(first), first.text('kube_apiserver_port')];
    const port = valueAt(first.written(BALANCER)?.value, 'port');
    if (!address.known || !apiPort.known || (port && asText(port) !== apiPort.value)) return;
    // kube-vip on a node's own address is the shared rule's.
    if (first.on('kube_vip_enabled') && first.is('kube_vip_address', address.value)) return;
    const owner = controlPlane.find((host) => {
      const settings = cluster.settingsOf(host);
      return settings.is(settings.definition('ip') ? 'ip' : 'ansible_host', address.value);
    });
    if (!owner || first.definition('kube_apiserver_bind_address')) return;
    report({
      at: address,
      message: `${BALANCER} is ${address.value}:${apiPort.value}, where the API server of ${quote(owner.name)} itself listens`,
      help: 'A load balancer there clashes with it, and without one every node depends on that host. Use a virtual address, another machine or another port.',
      related: [{ at: owner, message: 'the control plane host' }],
    });
  },
});
