import { replaceWithin } from '../../../../core/fix.js';
import { defineRule } from '../../../../core/rule.js';
import { didYouMean } from '../../../../core/suggest.js';
import { listOf, quote } from '../../../../core/wording.js';
import { kubesprayClusters } from '../../add-cluster.js';
import { asText } from '../../settings.js';
import { withVariables } from '../example.js';
import { metallbConfigOf, metallbVariables } from './metallb.js';

export default defineRule({
  id: 'kubespray/metallb-unknown-pool',
  on: kubesprayClusters,
  severity: 'warning',
  summary: 'The pools that layer2 and the BGP peers of metallb_config name are among its address_pools.',
  example: withVariables(metallbVariables('  layer2: [primary]'), metallbVariables('  layer2: [office]')),
  check(cluster, report) {
    const { pools, announced = [] } = metallbConfigOf(cluster) ?? {};
    const names = pools?.kind === 'map' ? [...pools.entries.keys()] : [];
    if (names.length === 0 || names.some((name) => name.includes('{'))) return;
    for (const item of announced) {
      const name = asText(item);
      if (name === undefined || names.includes(name)) continue;
      const meant = didYouMean(name, names);
      report({
        at: item,
        message: `metallb_config announces the pool ${quote(name)}, which is not among its address_pools`,
        help: `Kubespray copies the name unchecked, and MetalLB announces nothing for it. The pools are ${listOf(names.map(quote))}.`,
        fix: meant === undefined ? undefined : replaceWithin(item, name, meant, 'unsafe'),
      });
    }
  },
});
