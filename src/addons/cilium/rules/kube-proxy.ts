import { k3sServer } from '../../../cluster/rules/example.js';
import { defineRule } from '../../../core/rule.js';
import { valueAt, toPlain } from '../../../core/value.js';
import { chartValue } from '../../../kubernetes/helm/settings.js';
import { CHART, valuesWith } from '../examples.js';
import { installsInClusters, lacks, proxyReplacementOff, standsAlone } from '../install.js';

const IPAM = ['ipam:', '  mode: kubernetes'];

export default defineRule({
  id: 'cilium/kube-proxy',
  on: installsInClusters,
  severity: 'warning',
  summary: "Without kube-proxy, Cilium replaces it and is given the API's address.",
  example: {
    given: {
      ...CHART,
      ...k3sServer('flannel-backend: none', 'disable-network-policy: true', 'disable-kube-proxy: true'),
    },
    wrong: valuesWith('kubeProxyReplacement: true', ...IPAM),
    right: valuesWith('kubeProxyReplacement: true', 'k8sServiceHost: 127.0.0.1', 'k8sServicePort: 6444', ...IPAM),
  },
  check({ cluster, install }, report) {
    const { kubeProxy } = cluster.network;
    if (!kubeProxy?.known || kubeProxy.value || !standsAlone(install)) return;
    const related = [{ at: kubeProxy, message: 'kube-proxy is turned off here' }];
    const off = proxyReplacementOff(install);
    const environment = valueAt(install.values, 'extraEnv');
    const isInEnvironment = environment && JSON.stringify(toPlain(environment)).includes('KUBERNETES_SERVICE_HOST');
    const replacement = chartValue(install, 'kubeProxyReplacement');
    if (off)
      report({
        at: off,
        message: "kube-proxy is off, but Cilium's kubeProxyReplacement is not true",
        help: 'Nothing then serves NodePort and LoadBalancer Services, nor cluster IPs for the nodes themselves. Set kubeProxyReplacement to true.',
        related,
        identity: 'replacement',
      });
    else if (!isInEnvironment && lacks(install, 'k8sServiceHost', 'k8sServiceHostRef.name', 'k8s.apiServerURLs'))
      report({
        at: replacement.known ? replacement : install,
        message: 'kube-proxy is off, but Cilium has no k8sServiceHost',
        help: 'The agent tries the API\'s cluster IP, which nothing serves yet, and stops with "Unable to contact k8s api-server". Set k8sServiceHost and k8sServicePort.',
        related,
        identity: 'host',
      });
  },
});
