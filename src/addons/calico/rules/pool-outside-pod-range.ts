import { installerTraits } from '../../../cluster/add-ons.js';
import { clusters } from '../../../cluster/assemble.js';
import { attachedTo } from '../../../cluster/attachment.js';
import { named } from '../../../cluster/describe.js';
import { kubeadmCluster } from '../../../cluster/rules/example.js';
import { contains, parseCidr } from '../../../core/addresses.js';
import { isKnown, mapFact } from '../../../core/fact.js';
import { defineRule, type ExampleFiles } from '../../../core/rule.js';
import { calicoInstallations } from '../installations.js';

const withPool = (cidr: string): ExampleFiles => ({
  'calico/installation.yaml': `apiVersion: operator.tigera.io/v1\nkind: Installation\nmetadata:\n  name: default\nspec:\n  calicoNetwork:\n    ipPools:\n      - cidr: ${cidr}\n`,
});

export default defineRule({
  id: 'calico/pool-outside-pod-range',
  on: clusters,
  severity: 'error',
  summary: "Each pool that Calico's operator is given lies inside the cluster's pod range.",
  example: {
    given: {
      ...kubeadmCluster('networking:', '  podSubnet: 10.244.0.0/16'),
      'calico/kustomization.yaml': 'resources:\n  - installation.yaml\n',
    },
    wrong: withPool('192.168.0.0/16'),
    right: withPool('10.244.0.0/16'),
  },
  check(cluster, report) {
    const all = attachedTo(cluster, calicoInstallations);
    const isRefused = attachedTo(cluster, installerTraits).some(({ trait }) => trait === 'publishes-pod-range');
    const symptom = isRefused
      ? 'The operator stops with "IPPool is not within the platform\'s configured pod network CIDR(s)".'
      : "kube-proxy then takes the pods' traffic for outside traffic, and masquerades it.";
    for (const { pools, isBuilt } of all)
      for (const pool of pools.map((text) => mapFact(text, parseCidr)).filter(isKnown)) {
        const ranges = cluster.network.podRanges.filter(({ value }) => value.family === pool.value.family);
        const [range] = ranges;
        if (!range || ranges.some(({ value }) => contains(value, pool.value))) continue;
        report({
          at: pool,
          severity: isRefused && isBuilt && all.length === 1 ? 'error' : 'warning',
          message: `Calico's pool ${pool.value.text} is not inside ${named(range)}`,
          help: `${symptom} Give both the same range.`,
          related: [{ at: range, message: 'the pod range' }],
          identity: pool.value.text,
        });
      }
  },
});
