import { contains, sameRange } from '../../core/addresses.js';
import { defineRule, type ExampleFiles } from '../../core/rule.js';
import { quote } from '../../core/wording.js';
import { addressPlans } from '../assemble.js';
import { attachedTo } from '../attachment.js';
import { nodeAddressesIn } from '../node-addresses.js';
import { poolRanges, serviceAddresses, severityOfReuse } from '../pools.js';

function serviceAt(address: string): ExampleFiles {
  return {
    'ingress.yaml': `apiVersion: v1\nkind: Service\nmetadata:\n  name: ingress\nspec:\n  type: LoadBalancer\n  loadBalancerIP: ${address}\n`,
  };
}

export default defineRule({
  id: 'cluster/service-uses-api-address',
  on: addressPlans,
  severity: 'warning',
  summary: "No Service asks for the control plane's virtual address.",
  supersedes: ['metallb/address-outside-pools'],
  example: {
    given: {
      'kubeadm.yaml':
        'apiVersion: kubeadm.k8s.io/v1beta4\nkind: ClusterConfiguration\ncontrolPlaneEndpoint: 10.0.0.200:6443\n',
    },
    wrong: serviceAt('10.0.0.200'),
    right: serviceAt('10.0.0.201'),
  },
  check(cluster, report) {
    for (const { service, address } of attachedTo(cluster, serviceAddresses)) {
      const api = cluster.network.virtualAddresses.find(({ value }) => sameRange(value, address.value));
      if (!api || nodeAddressesIn(cluster, api.value).length > 0) continue;
      const holder = poolRanges(cluster).find(({ range }) => contains(range.value, address.value));
      report({
        at: address,
        severity: holder ? severityOfReuse(holder.pool) : 'warning',
        message: `Service ${quote(service)} asks for ${address.value.text}, the control plane's address (${api.name})`,
        help: 'The Service and the control plane each choose a machine to hold it. When they differ, two machines answer for it, and kubectl and the nodes lose the API server from time to time. Give the Service another address.',
        related: [{ at: api, message: `${api.name} is set here` }],
        identity: `${service} ${address.value.text}`,
      });
    }
  },
});
