import { ADDRESS_BITS, type Cidr } from '../../core/addresses.js';
import type { Known } from '../../core/fact.js';
import { defineRule, type Reporter } from '../../core/rule.js';
import { count } from '../../core/wording.js';
import { clusters } from '../assemble.js';
import type { Cluster } from '../cluster.js';
import { reporterFor } from '../consequences.js';
import { named } from '../describe.js';
import { withPods } from './example.js';

/** The API server refuses a service range of fewer than eight addresses. */
const FEWEST_SERVICE_BITS = 3;

function checkPodRange(pods: Known<Cidr>, { network, nodes, consequences }: Cluster, report: Reporter): void {
  const block = network.nodePrefixes[pods.value.family];
  if (!block?.known) return;
  const at = pods.isDefault && !block.isDefault ? block : pods;
  const related = block.isDefault || at === block ? [] : [{ at: block, message: `${block.name} is set here` }];
  const remedy = `Widen ${pods.name}, or give each node a smaller block with ${block.name}.`;
  if (pods.value.prefix > block.value) {
    reporterFor(
      'range-too-small',
      consequences,
      report,
    )({
      at,
      related,
      message: `${named(pods)} is too small: it is smaller than the /${block.value} that each node gets`,
      help: remedy,
    });
    return;
  }
  const blocks = 2 ** (block.value - pods.value.prefix);
  const needed = nodes.filter(({ roles }) => roles.some((role) => role !== 'etcd')).length;
  if (needed <= blocks) return;
  reporterFor(
    'too-few-node-blocks',
    consequences,
    report,
  )({
    at,
    related,
    message: `${named(pods)} is too small: at a /${block.value} each it serves ${count(blocks, 'node')}, and there are ${needed}`,
    help: `The other nodes get no pod addresses ("CIDRNotAvailable"). ${remedy}`,
    identity: `${pods.value.text} ${block.value}`,
  });
}

export default defineRule({
  id: 'cluster/range-too-small',
  on: clusters,
  severity: 'error',
  summary: 'The pod range has a block for each node, and the service range has room for Services.',
  example: { wrong: withPods('10.42.0.0/26'), right: withPods('10.42.0.0/16') },
  check(cluster, report) {
    for (const pods of cluster.network.podRanges) checkPodRange(pods, cluster, report);
    for (const services of cluster.network.serviceRanges) {
      if (ADDRESS_BITS[services.value.family] - services.value.prefix >= FEWEST_SERVICE_BITS) continue;
      reporterFor(
        'range-too-small',
        cluster.consequences,
        report,
      )({
        at: services,
        message: `${named(services)} is too small for a service range`,
        help: 'The API server does not start ("the service cluster IP range must be at least 8 IP addresses"). Each Service takes one address; a /20 is modest.',
      });
    }
  },
});
