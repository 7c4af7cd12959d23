import { installerTraits } from '../../../cluster/add-ons.js';
import { attachedTo } from '../../../cluster/attachment.js';
import { defineRule } from '../../../core/rule.js';
import { keyNear } from '../../../core/settings.js';
import { isEmpty, itemsAt, stringAt, valueAt } from '../../../core/value.js';
import { chartValue } from '../../../kubernetes/helm/settings.js';
import { CHART, valuesWith } from '../examples.js';
import { installsInClusters, isOneOf } from '../install.js';

const CONTAINERS = ['ciliumAgent', 'cleanCiliumState'];
const IPAM = ['ipam:', '  mode: kubernetes'];

export default defineRule({
  id: 'cilium/host-limits',
  on: installsInClusters,
  severity: 'warning',
  summary: 'Cilium asks for nothing that Talos forbids.',
  example: {
    given: {
      ...CHART,
      'talconfig.yaml':
        'clusterName: home\ntalosVersion: v1.10.5\nkubernetesVersion: v1.33.2\nendpoint: https://192.168.1.11:6443\ncniConfig:\n  name: none\nnodes:\n  - hostname: cp1\n    ipAddress: 192.168.1.11\n    controlPlane: true\n    installDisk: /dev/sda\n',
    },
    wrong: valuesWith(...IPAM),
    right: valuesWith(
      ...IPAM,
      'securityContext:',
      '  capabilities:',
      ...CONTAINERS.map((name) => `    ${name}: [NET_ADMIN, SYS_ADMIN, SYS_RESOURCE]`),
    ),
  },
  check({ cluster, install }, report) {
    const { values } = install;
    const traitOf = (name: string): boolean => attachedTo(cluster, installerTraits).some(({ trait }) => trait === name);
    const container = CONTAINERS.find((name) => {
      const list = valueAt(values, 'securityContext', 'capabilities', name);
      return !list || itemsAt(list).some((item) => stringAt(item)?.value === 'SYS_MODULE');
    });
    const isConfined = isOneOf(chartValue(install, 'securityContext.privileged', 'false'), 'false');
    if (container && isConfined && traitOf('forbids-module-loading'))
      report({
        at: isEmpty(values) ? install : keyNear(values, 'securityContext', 'capabilities', container),
        message: "Cilium asks for the capability SYS_MODULE, which the cluster's nodes forbid",
        help: 'Its pods fail with "unable to apply caps: operation not permitted". List the capabilities of ciliumAgent and cleanCiliumState under securityContext.capabilities, without it.',
        identity: 'capabilities',
      });
    const masquerade = isOneOf(chartValue(install, 'bpf.masquerade'), 'true');
    const routesByHost = !isOneOf(chartValue(install, 'bpf.hostLegacyRouting', 'false'), 'false');
    if (masquerade && !routesByHost && traitOf('forwards-dns-to-host'))
      report({
        at: masquerade,
        severity: 'notice',
        message: "Cilium has bpf.masquerade, while CoreDNS forwards to each node's own resolver",
        help: 'With some releases CoreDNS then times out on outside names. If so, set bpf.hostLegacyRouting to true, or turn forwardKubeDNSToHost off.',
        identity: 'dns',
      });
  },
});
