import { contains, parseAddress, type AddressRange } from '../../core/addresses.js';
import { groupBy } from '../../core/collections.js';
import { isKnown, mapFact, type Known } from '../../core/fact.js';
import { defineRule } from '../../core/rule.js';
import { addressPlans } from '../assemble.js';
import { attachedTo } from '../attachment.js';
import type { Cluster } from '../cluster.js';
import { nodeAddressesIn } from '../node-addresses.js';
import { certificateNames, describePoolRange, poolRanges, severityOfReuse } from '../pools.js';
import { metallbPool } from './example.js';

function addressOf(endpoint: string): AddressRange | undefined {
  const authority = endpoint.replace(/^\w+:\/\//, '').replace(/\/$/, '');
  return parseAddress(authority) ?? parseAddress(authority.replace(/:\d+$/, '').replace(/^\[|\]$/g, ''));
}

/** Each once, and none that is a node's own: that is another rule's. */
function apiAddresses(cluster: Cluster): Known<AddressRange>[] {
  const { virtualAddresses, apiEndpoint } = cluster.network;
  const names = [apiEndpoint, ...attachedTo(cluster, certificateNames)];
  const all = [...virtualAddresses, ...names.map((name) => mapFact(name, addressOf))].filter(isKnown);
  return [...groupBy(all, ({ value }) => value.first).values()]
    .map(([first]) => first)
    .filter((api) => nodeAddressesIn(cluster, api.value).length === 0);
}

export default defineRule({
  id: 'cluster/pool-contains-api',
  on: addressPlans,
  severity: 'warning',
  summary: "No load balancer pool contains the API's address.",
  example: {
    given: {
      'kubeadm.yaml':
        'apiVersion: kubeadm.k8s.io/v1beta4\nkind: ClusterConfiguration\ncontrolPlaneEndpoint: 10.0.0.200:6443\n',
    },
    wrong: metallbPool('10.0.0.200-10.0.0.250'),
    right: metallbPool('10.0.0.201-10.0.0.250'),
  },
  check(cluster, report) {
    if (cluster.pools.length === 0) return;
    const items = poolRanges(cluster);
    for (const api of apiAddresses(cluster))
      for (const item of items.filter(({ range }) => contains(range.value, api.value)))
        report({
          at: item.range,
          severity: severityOfReuse(item.pool),
          message: `${describePoolRange(item)} contains the control plane's address ${api.value.text} (${api.name})`,
          help: 'When a Service is given that address, two machines answer for it, and kubectl and the nodes lose the API server from time to time. Leave that address out of the pool.',
          related: [{ at: api, message: `${api.name} is set here` }],
        });
  },
});
