import { defineRule, type ExampleFiles } from '../../core/rule.js';
import { clusters } from '../assemble.js';
import { attachedTo } from '../attachment.js';
import { arpAnnouncers } from '../pools.js';
import { metallbPool } from './example.js';

function ipvsWith(settings: string): ExampleFiles {
  const proxy = `apiVersion: kubeproxy.config.k8s.io/v1alpha1\nkind: KubeProxyConfiguration\nmode: ipvs\n${settings}`;
  return { 'kubeadm.yaml': `apiVersion: kubeadm.k8s.io/v1beta4\nkind: ClusterConfiguration\n---\n${proxy}` };
}

export default defineRule({
  id: 'cluster/strict-arp',
  on: clusters,
  severity: 'warning',
  summary: 'With kube-proxy in IPVS mode, a load balancer that uses ARP has strictARP.',
  example: { given: metallbPool('10.0.0.240/28'), wrong: ipvsWith(''), right: ipvsWith('ipvs:\n  strictARP: true\n') },
  check(cluster, report) {
    const { strictArp } = cluster.network;
    if (!strictArp?.known || strictArp.value) return;
    const [announcer] = attachedTo(cluster, arpAnnouncers);
    if (!announcer) return;
    report({
      at: strictArp,
      message: `kube-proxy runs in IPVS mode without ${strictArp.name}, but ${announcer.provider} announces addresses by ARP`,
      help: `IPVS puts each Service's address on every node, and they all answer ARP for it, so traffic reaches the wrong node. Set ipvs.${strictArp.name} to true.`,
      related: [{ at: announcer.at, message: `${announcer.provider} is told to use ARP here` }],
      identity: 'ipvs',
    });
  },
});
