import { hasIpv4 } from '../../derived.js';
import { withVariables } from '../example.js';
import { defineAssertion } from './failure.js';
import { stated, stopsWith } from './wording.js';

const FLANNEL = 'kube_network_plugin: flannel\nkubelet_max_pods: 300';

export default defineAssertion({
  id: 'kubespray/max-pods',
  summary: "A node's block of pod addresses has room for kubelet_max_pods.",
  example: withVariables(FLANNEL, `${FLANNEL}\nkube_network_node_prefix: 23`),
  *failures(cluster) {
    for (const settings of cluster.nodes) {
      const [pods, prefix] = [settings.number('kubelet_max_pods'), settings.number('kube_network_node_prefix')];
      const plugin = settings.isNot('kube_network_plugin', 'calico');
      if (!pods.known || !prefix.known || !plugin || !hasIpv4(settings, cluster)) continue;
      const room = Math.max(2 ** (32 - prefix.value) - 2, 0);
      if (pods.value > room)
        yield {
          causes: [pods, prefix, plugin],
          fails: (build) => plugin.value !== 'none' || !build.does('exempts-none-from-max-pods'),
          isSkippable: true,
          message: `${stated(pods)}, but ${stated(prefix)}, which leaves each node ${room} addresses`,
          help: `${stopsWith('Do not schedule more pods on a node than inet addresses are available')} Lower kubelet_max_pods, or give each node a larger block.`,
        };
    }
  },
});
