import type { Cluster } from '../../../cluster/cluster.js';
import { named } from '../../../cluster/describe.js';
import { nodeAddressesIn } from '../../../cluster/node-addresses.js';
import { oneNode } from '../../../cluster/rules/example.js';
import { contains, overlaps, parseCidr, type Cidr } from '../../../core/addresses.js';
import type { Diagnostic } from '../../../core/diagnostic.js';
import { mapFact, type Known } from '../../../core/fact.js';
import { defineRule } from '../../../core/rule.js';
import { quote } from '../../../core/wording.js';
import type { HelmRelease } from '../../../kubernetes/helm/index.js';
import { chartValue } from '../../../kubernetes/helm/settings.js';
import { CHART, valuesWith } from '../examples.js';
import { clusterPoolOf, installsInClusters, ipamModeOf, isOneOf } from '../install.js';

const REMEDY =
  "Set ipam.mode to kubernetes, which uses the installer's pod range, or give clusterPoolIPv4PodCIDRList a free range.";

function poolFault(cluster: Cluster, pool: Known<Cidr>): Diagnostic | undefined {
  const subject = `Cilium's ${pool.isDefault ? 'default ' : ''}pod pool ${pool.value.text}`;
  const [taken] = nodeAddressesIn(cluster, pool.value);
  if (taken)
    return {
      at: pool,
      message: `${subject} contains the address of a node, ${taken.value.text}`,
      help: `Once a node is given the block with that address, the machines in it lose their network. ${REMEDY}`,
      related: [{ at: taken, message: `the address of ${quote(taken.node.name)}` }],
      identity: `nodes ${pool.value.text}`,
    };
  const services = cluster.network.serviceRanges.find(({ value }) => overlaps(value, pool.value));
  return (
    services && {
      at: pool,
      severity: pool.isDefault ? 'notice' : 'warning',
      message: `${subject} overlaps ${named(services)}`,
      help: `A pod can then get the address of a Service. ${REMEDY}`,
      identity: `services ${pool.value.text}`,
    }
  );
}

function routingFault({ network }: Cluster, install: HelmRelease): Diagnostic | undefined {
  const routed = mapFact(chartValue(install, 'ipv4NativeRoutingCIDR'), parseCidr);
  if (!routed.known || !isOneOf(chartValue(install, 'routingMode'), 'native')) return undefined;
  const inUse = isOneOf(ipamModeOf(install), 'kubernetes') ? network.podRanges : clusterPoolOf(install);
  const pods = inUse.find(({ value }) => value.family === 4 && !contains(routed.value, value));
  return (
    pods && {
      at: routed,
      message: `Cilium's ipv4NativeRoutingCIDR ${routed.value.text} does not contain the pod range, ${named(pods)}`,
      help: 'Traffic between pods on different nodes is then masqueraded, so network policies see the wrong source. Give both the same range.',
      related: [{ at: pods, message: 'the pod range' }],
      identity: 'native routing',
    }
  );
}

export default defineRule({
  id: 'cilium/pod-range',
  on: installsInClusters,
  severity: 'warning',
  summary: "Cilium's pod addresses are apart from those of nodes and Services, and inside its native routing range.",
  example: {
    given: { ...CHART, ...oneNode('network:\n  plugin: none\n') },
    wrong: valuesWith('ipam:', '  mode: cluster-pool'),
    right: valuesWith('ipam:', '  mode: kubernetes'),
  },
  check({ cluster, install }, report) {
    for (const fault of [
      ...clusterPoolOf(install).map((pool) => poolFault(cluster, pool)),
      routingFault(cluster, install),
    ])
      if (fault) report(fault);
  },
});
