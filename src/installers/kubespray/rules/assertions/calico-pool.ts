import { contains, parseCidr } from '../../../../core/addresses.js';
import { hasIpv4 } from '../../derived.js';
import { withVariables } from '../example.js';
import { defineAssertion } from './failure.js';
import { CALICO, IPV6 } from './features.js';
import { stated, stopsWith } from './wording.js';

export default defineAssertion({
  id: 'kubespray/calico-pool',
  summary: "Calico's pool is inside the pod range.",
  example: withVariables('calico_pool_cidr: 10.244.0.0/16', 'calico_pool_cidr: 10.233.64.0/20'),
  *failures(cluster) {
    if (!CALICO(cluster)) return;
    const { first } = cluster;
    for (const suffix of [...(hasIpv4(first, cluster) ? [''] : []), ...(IPV6(cluster) ? ['_ipv6'] : [])]) {
      const [pool, pods] = [first.text(`calico_pool_cidr${suffix}`), first.text(`kube_pods_subnet${suffix}`)];
      if (!pool.known || !pods.known) continue;
      const [inner, outer] = [parseCidr(pool.value), parseCidr(pods.value)];
      if (outer && !(inner && contains(outer, inner)))
        yield {
          causes: [pool, pods],
          // Only a first install asserts it, and a running cluster must name the pool that it has.
          isDoubtful: inner !== undefined,
          message: `${stated(pool)}, which is not a range inside ${pods.name} (${pods.value})`,
          help: `${stopsWith('is not within or equal to')} A running cluster that already has this pool passes. Otherwise choose a part of the pod range, or remove the variable to use all of it.`,
        };
    }
  },
});
