import { formatCidr } from '../../core/addresses.js';
import { replaceWithin } from '../../core/fix.js';
import { defineRule } from '../../core/rule.js';
import { clusters } from '../assemble.js';
import { reporterFor } from '../consequences.js';
import { named } from '../describe.js';
import { kubesprayInventory } from './example.js';

export default defineRule({
  id: 'cluster/host-bits',
  on: clusters,
  severity: 'error',
  summary: 'Pod and service ranges start at their network address, where the installer requires it.',
  example: {
    wrong: kubesprayInventory(['cp1'], 'kube_service_addresses=10.96.4.0/18'),
    right: kubesprayInventory(['cp1'], 'kube_service_addresses=10.96.0.0/18'),
  },
  check({ network, consequences }, report) {
    for (const range of [...network.podRanges, ...network.serviceRanges].filter(({ value }) => value.hasHostBits)) {
      const plain = formatCidr(range.value);
      reporterFor(
        'host-bits',
        consequences,
        report,
      )({
        at: range,
        message: `${named(range)} is not a network: it has host bits set`,
        help: `The /${range.value.prefix} network that holds this address is ${plain}. Write that, or lengthen the prefix.`,
        fix: replaceWithin(range, range.value.text, plain, 'unsafe'),
      });
    }
  },
});
