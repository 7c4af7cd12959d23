import { contains, formatAddress, parseAddress, parseCidr } from '../../../core/addresses.js';
import { isKnown, mapFact, UNKNOWN, type Known } from '../../../core/fact.js';
import { replaceWithin } from '../../../core/fix.js';
import { defineRule, type Reporter } from '../../../core/rule.js';
import { settingAt, textAt, textsAt } from '../../../core/settings.js';
import { valueAt } from '../../../core/value.js';
import { quote } from '../../../core/wording.js';
import { flagSetting } from '../../../kubernetes/components/index.js';
import { serviceRangesOf, type KubeadmConfig } from '../config.js';
import { clusterWith } from '../example.js';
import { kubeadmConfigs } from '../files.js';
import { installsDns } from '../fragment.js';

const DNS_OFFSET = 10n;
const KUBELET = '---\napiVersion: kubelet.config.k8s.io/v1beta1\nkind: KubeletConfiguration';

function checkDns(config: KubeadmConfig, report: Reporter): void {
  const services = mapFact(serviceRangesOf(config)[0] ?? UNKNOWN, parseCidr);
  const [first] = textsAt(config.kubelet, 'clusterDNS');
  const address = parseAddress(first?.value ?? '');
  if (!services.known || !first || !address || !installsDns(config)) return;
  // An address that no Service can have is reported for every installer alike.
  const offset = address.first - services.value.first;
  if (!contains(services.value, address) || offset <= 1n || offset === DNS_OFFSET) return;
  const real = formatAddress(address.family, services.value.first + DNS_OFFSET);
  report({
    at: first,
    message: `clusterDNS is ${first.value}, but kubeadm gives CoreDNS ${real}`,
    help: 'It only warns of "the recommended value", and pods resolve no names. Remove clusterDNS, and kubeadm fills it in.',
    fix: replaceWithin(first, first.value, real, 'unsafe'),
  });
}

export default defineRule({
  id: 'kubeadm/component-mismatch',
  on: kubeadmConfigs,
  severity: 'warning',
  summary: "The settings of the kubelet, kube-proxy and the control plane agree with the cluster's network.",
  example: {
    wrong: clusterWith(`${KUBELET}\nclusterDNS: [10.96.0.53]`),
    right: clusterWith(`${KUBELET}\nclusterDNS: [10.96.0.10]`),
  },
  check(config, report) {
    const { cluster, kubelet, proxy } = config;
    if (!cluster) return;
    checkDns(config, report);
    const pairs = [
      [
        textAt(kubelet, 'clusterDomain'),
        settingAt(cluster, ['networking', 'dnsDomain'], 'cluster.local'),
        'Pods search a domain that CoreDNS does not serve, so short names of Services fail.',
      ],
      [
        textAt(proxy, 'clusterCIDR'),
        settingAt(cluster, ['networking', 'podSubnet'], undefined),
        "kube-proxy treats the pods' traffic as outside traffic, and masquerades it.",
      ],
      [
        flagSetting(valueAt(cluster, 'controllerManager', 'extraArgs'), 'cluster-cidr', UNKNOWN),
        settingAt(cluster, ['networking', 'podSubnet'], undefined),
        'Nodes get their pod addresses from the flag, while kube-proxy is still set up for podSubnet.',
      ],
      [
        flagSetting(valueAt(cluster, 'apiServer', 'extraArgs'), 'service-cluster-ip-range', UNKNOWN),
        settingAt(cluster, ['networking', 'serviceSubnet'], '10.96.0.0/12'),
        "The API server's certificate and the address of CoreDNS are still made for serviceSubnet.",
      ],
    ] as const;
    const normal = ({ value }: Known<string>): string => value.replace(/\.$/, '').split(',').sort().join();
    for (const [own, wanted, effect] of pairs) {
      if (!isKnown(own) || !wanted.known || normal(own) === normal(wanted)) continue;
      report({
        at: own,
        message: `${own.name} is ${quote(own.value)}, but ${wanted.isDefault ? 'the default ' : ''}${wanted.name} is ${quote(wanted.value)}`,
        help: `${effect} Make them equal, or remove ${own.name}, and kubeadm fills it in.`,
        related: wanted.isDefault ? [] : [{ at: wanted, message: `${wanted.name} is set here` }],
      });
    }
  },
});
