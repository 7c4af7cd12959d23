import { defineRule } from '../../../../core/rule.js';
import { isEmpty } from '../../../../core/value.js';
import { kubesprayClusters } from '../../add-cluster.js';
import { hasIpv4, ipv6On } from '../../derived.js';
import { inventoryOf, withHosts } from '../example.js';

export default defineRule({
  id: 'kubespray/empty-address',
  on: kubesprayClusters,
  severity: 'error',
  summary: 'The address by which the other nodes reach a host is not empty.',
  example: withHosts(
    inventoryOf({ kube_node: ['w1 ip=10.0.0.21 access_ip=""'] }),
    inventoryOf({ kube_node: ['w1 ip=10.0.0.21'] }),
  ),
  check(cluster, report) {
    const { first } = cluster;
    const names = hasIpv4(first, cluster) ? ['access_ip'] : ipv6On(first, cluster) ? ['ip6', 'access_ip6'] : [];
    for (const host of cluster.hosts)
      for (const name of names) {
        const settings = cluster.settingsOf(host);
        const address = settings.written(name);
        if (address && isEmpty(address.value))
          report({
            at: settings.definition(name) ?? address,
            message: `${name} is empty`,
            help: 'Kubespray falls back to another address only if the variable is not set at all, so etcd and the API server get URLs with no host. Remove the variable, or give it the address.',
          });
      }
  },
});
