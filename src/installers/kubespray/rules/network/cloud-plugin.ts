import { defineRule } from '../../../../core/rule.js';
import { kubesprayClusters } from '../../add-cluster.js';
import { withVariables } from '../example.js';

export default defineRule({
  id: 'kubespray/cloud-plugin',
  on: kubesprayClusters,
  severity: 'warning',
  summary: 'The network plugin is not "cloud" in a release that has no role for it.',
  example: withVariables('kube_network_plugin: cloud', 'kube_network_plugin: cni', '2.31.0'),
  check({ first, release }, report) {
    const plugin = first.is('kube_network_plugin', 'cloud');
    if (plugin && release.does('includes-plugin-by-name'))
      report({
        at: plugin,
        message: `kube_network_plugin is "cloud", for which ${release.name} has no role`,
        help: 'The value passes validation, but Kubespray then includes the role network_plugin/cloud, which does not exist. Choose "cni" or "none".',
        identity: 'cloud',
      });
  },
});
