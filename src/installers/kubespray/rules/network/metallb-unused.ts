import { defineRule } from '../../../../core/rule.js';
import { entriesAt } from '../../../../core/value.js';
import { quote } from '../../../../core/wording.js';
import { kubesprayClusters } from '../../add-cluster.js';
import { asText } from '../../settings.js';
import { withVariables } from '../example.js';
import { metallbConfigOf, metallbVariables } from './metallb.js';

export default defineRule({
  id: 'kubespray/metallb-unused',
  on: kubesprayClusters,
  severity: 'warning',
  summary: 'MetalLB has address pools, and each is announced by layer2 or by a BGP peer.',
  example: withVariables(metallbVariables(), metallbVariables('  layer2: [office]')),
  check(cluster, report) {
    const { first, surroundings } = cluster;
    const config = metallbConfigOf(cluster);
    const enabled = first.on('metallb_enabled');
    if (!config || !enabled) return;
    if (!config.pools) {
      // A pool in the former variable is reported as that.
      if (first.lacks('metallb_ip_range') && !surroundings.mentions('IPAddressPool'))
        report({
          at: enabled,
          message: 'MetalLB is on, but metallb_config has no address_pools',
          help: 'Kubespray installs MetalLB without a pool, and Services of type LoadBalancer stay at <pending>. Add address_pools and layer2, unless the pools are applied by other means.',
        });
      return;
    }
    const pools = entriesAt(config.pools);
    const names = config.announced?.map(asText);
    // A name that is no pool's may be a typo of the one that seems unused.
    if (!names?.every((name) => name !== undefined && pools.has(name))) return;
    for (const [name, { key }] of pools)
      if (!names.includes(name) && !name.includes('{') && !surroundings.mentions('L2Advertisement', 'BGPAdvertisement'))
        report({
          at: key,
          message: `The MetalLB pool ${quote(name)} is named neither in layer2 nor by a BGP peer`,
          help: 'Services get its addresses, but nothing announces them, so they cannot be reached. List the pool under metallb_config.layer2.',
        });
  },
});
