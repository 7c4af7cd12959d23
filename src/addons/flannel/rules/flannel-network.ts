import { clusters } from '../../../cluster/assemble.js';
import { attachedTo } from '../../../cluster/attachment.js';
import { contains, formatCidr, parseCidr } from '../../../core/addresses.js';
import { replaceWithin } from '../../../core/fix.js';
import { defineRule } from '../../../core/rule.js';
import { stringAt } from '../../../core/value.js';
import { quote } from '../../../core/wording.js';
import { configMapWith } from '../../../kubernetes/examples.js';
import { flannelConfigs } from '../config.js';

const KEYS = { 4: 'Network', 6: 'IPv6Network' } as const;
/** With any other plugin the manifest is not in use. The last two leave the choice to the owner. */
const PLUGINS = new Set(['flannel', 'none', 'cni', 'custom']);

function flannelWith(network: string): Record<string, string> {
  const lines = ['net-conf.json: |', `  { "Network": "${network}", "Backend": { "Type": "vxlan" } }`];
  return { 'flannel.yaml': configMapWith('kube-flannel-cfg', lines, 'kube-flannel') };
}

export default defineRule({
  id: 'kubernetes/flannel-network',
  on: clusters,
  severity: 'warning',
  summary: "Flannel's network contains the cluster's pod range.",
  example: {
    given: {
      'kubeadm.yaml':
        'apiVersion: kubeadm.k8s.io/v1beta4\nkind: ClusterConfiguration\nnetworking:\n  podSubnet: 10.200.0.0/16\n',
    },
    wrong: flannelWith('10.244.0.0/16'),
    right: flannelWith('10.200.0.0/16'),
  },
  check(cluster, report) {
    const { plugin, podRanges } = cluster.network;
    if (plugin.known && !PLUGINS.has(plugin.value)) return;
    for (const config of attachedTo(cluster, flannelConfigs))
      for (const pods of podRanges) {
        const key = KEYS[pods.value.family];
        const text = stringAt(config, key);
        const network = text && parseCidr(text.value);
        if (!text || !network || contains(network, pods.value)) continue;
        report({
          at: text,
          message: `Flannel's ${key} ${quote(text.value)} does not contain the pod range ${quote(pods.value.text)} (${pods.name})`,
          help: 'On a node whose pod subnet lies outside that network, Flannel stops with "failed to acquire lease: subnet specified in the flannel net config doesn\'t contain PodCIDR". Give both the same range.',
          related: [{ at: pods, message: pods.isDefault ? 'The pod range, by default' : 'The pod range' }],
          fix: replaceWithin(text, text.value, formatCidr(pods.value), 'unsafe'),
        });
      }
  },
});
