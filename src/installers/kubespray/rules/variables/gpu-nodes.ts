import { replaceWithin } from '../../../../core/fix.js';
import { defineRule } from '../../../../core/rule.js';
import { didYouMean } from '../../../../core/suggest.js';
import { itemsAt } from '../../../../core/value.js';
import { quote } from '../../../../core/wording.js';
import { kubesprayClusters } from '../../add-cluster.js';
import { asText } from '../../settings.js';
import { withVariables } from '../example.js';

const listing = (host: string): string => `nvidia_accelerator_enabled: true\nnvidia_gpu_nodes: [${host}]`;

export default defineRule({
  id: 'kubespray/gpu-nodes',
  on: kubesprayClusters,
  severity: 'warning',
  summary: 'nvidia_gpu_nodes names hosts of the inventory.',
  example: withVariables(listing('w-1'), listing('w1')),
  check({ first, inventory, hostsKnown }, report) {
    if (!hostsKnown || !first.on('nvidia_accelerator_enabled')) return;
    for (const item of itemsAt(first.written('nvidia_gpu_nodes')?.value)) {
      const name = asText(item);
      if (name === undefined || inventory.hosts.has(name)) continue;
      // Only case and separators may differ: "gpu2" is no typo of "gpu1".
      const meant = didYouMean(name, inventory.hosts.keys(), 0);
      report({
        at: item,
        message: `nvidia_gpu_nodes names ${quote(name)}, which is no host${meant === undefined ? '' : `: did you mean ${quote(meant)}?`}`,
        help: 'Kubespray compares these with the names in the inventory. A node that is not listed gets no GPU label, and so no driver.',
        fix: meant === undefined ? undefined : replaceWithin(item, name, meant, 'unsafe'),
        identity: name,
      });
    }
  },
});
