import { flannelConfigs } from '../../../addons/flannel/index.js';
import { clusters } from '../../../cluster/assemble.js';
import { attachedTo } from '../../../cluster/attachment.js';
import { defineRule } from '../../../core/rule.js';
import { isUnsetAt, keyNear } from '../../../core/settings.js';
import { valueAt } from '../../../core/value.js';
import { flagsIn } from '../../../kubernetes/components/index.js';
import { configMapWith } from '../../../kubernetes/index.js';
import { isMisspelt } from '../config.js';
import { clusterWith } from '../example.js';
import { kubeadmConfigs } from '../files.js';

export default defineRule({
  id: 'kubeadm/no-pod-subnet',
  on: clusters,
  severity: 'warning',
  summary: 'A cluster that runs Flannel has a podSubnet.',
  example: {
    given: {
      'flannel.yaml': configMapWith('kube-flannel-cfg', ['net-conf.json: |', '  { "Network": "10.244.0.0/16" }']),
    },
    wrong: clusterWith(''),
    right: clusterWith('networking:\n  podSubnet: 10.244.0.0/16'),
  },
  check(assembled, report) {
    const [flannel] = attachedTo(assembled, flannelConfigs);
    for (const config of attachedTo(assembled, kubeadmConfigs)) {
      const { cluster } = config;
      if (!cluster || !isUnsetAt(cluster, 'networking', 'podSubnet')) continue;
      if (['networking', 'podSubnet'].some((key) => isMisspelt(config, key))) continue;
      const settings = valueAt(cluster, 'controllerManager', 'extraArgs');
      const flags = flagsIn(settings);
      if (!flannel || settings?.kind === 'unknown' || flags.some(({ name }) => name === 'cluster-cidr')) continue;
      report({
        at: keyNear(cluster, valueAt(cluster, 'networking') ? 'networking' : 'kind'),
        message: 'The cluster has no networking.podSubnet, which Flannel needs',
        help: `No node is given a block of pod addresses, so Flannel stops with "pod cidr not assigned". Set podSubnet to Flannel's Network; --pod-network-cidr cannot be used together with --config.`,
        related: [{ at: flannel, message: "Flannel's configuration" }],
      });
    }
  },
});
