import { formatCidr, type Cidr, type Family } from '../../core/addresses.js';
import type { Diagnostic } from '../../core/diagnostic.js';
import { mapFact, type Fact, type Known } from '../../core/fact.js';
import { defineRule } from '../../core/rule.js';
import type { Change } from '../../core/subject.js';
import { changes } from '../changes.js';
import type { Cluster, Network } from '../cluster.js';
import { dangerOf } from '../danger.js';
import { describeChange } from '../describe.js';
import { oneNode } from '../rules/example.js';

type Aspect = readonly [what: string, read: (network: Network) => Fact<string> | undefined, why: string];

function rangeOf(ranges: readonly Known<Cidr>[], family: Family): Fact<string> | undefined {
  const range = ranges.find(({ value }) => value.family === family);
  return range && mapFact(range, formatCidr);
}

const ASPECTS: readonly Aspect[] = [
  [
    'The network plugin',
    ({ plugin }) => plugin,
    'The old plugin is not removed, and running pods keep its addresses and routes.',
  ],
  ['The API endpoint', ({ apiEndpoint }) => apiEndpoint, 'Certificates and every kubeconfig still name the old one.'],
  ...([4, 6] as const).flatMap((family): Aspect[] => [
    [
      'The pod range',
      ({ podRanges }) => rangeOf(podRanges, family),
      'Each node keeps the block of the old range that it was given.',
    ],
    [
      'The service range',
      ({ serviceRanges }) => rangeOf(serviceRanges, family),
      'Every Service keeps its old address, the API and DNS ones included.',
    ],
    [
      "The size of each node's pod block",
      ({ nodePrefixes: { [family]: prefix } }) => prefix && mapFact(prefix, (length) => `/${length}`),
      'Each node keeps the block that it was given, and new blocks may overlap it.',
    ],
  ]),
];

function stackChange(change: Change<Cluster>): Diagnostic | undefined {
  const [before, after] = [change.before.network.stack, change.after.network.stack];
  if (!before.known || !after.known || before.value === after.value) return undefined;
  return {
    at: after,
    severity: dangerOf(change),
    message: `The IP stack (${after.name}) changes from ${before.value} to ${after.value}`,
    help: 'Each node keeps the pod blocks that it was given and each Service its addresses, and the primary family can never change. Rebuild the cluster, or follow a migration procedure.',
    identity: `stack ${before.value} ${after.value}`,
  };
}

export default defineRule({
  id: 'change/network',
  on: changes,
  severity: 'warning',
  summary: 'A cluster keeps its network plugin, its IP stack, its pod and service ranges and its API endpoint.',
  example: {
    before: oneNode(''),
    wrong: oneNode('network:\n  plugin: calico\n'),
    right: oneNode('network:\n  plugin: canal\n'),
  },
  check(change, report) {
    const stack = stackChange(change);
    if (stack) report(stack);
    for (const [what, read, why] of ASPECTS) {
      const [before, after] = [read(change.before.network), read(change.after.network)];
      if (!before?.known || !after?.known || before.value === after.value) continue;
      report({
        at: after,
        severity: dangerOf(change),
        message: `${what} (${after.name}) ${describeChange(before, after)}`,
        help: `This cannot be changed on a running cluster. ${why} Rebuild the cluster, or follow a migration procedure.`,
      });
    }
  },
});
