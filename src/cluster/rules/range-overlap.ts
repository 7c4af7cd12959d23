import { contains, overlaps, sameRange, type Cidr } from '../../core/addresses.js';
import type { Diagnostic } from '../../core/diagnostic.js';
import type { Known } from '../../core/fact.js';
import { defineRule } from '../../core/rule.js';
import { clusters } from '../assemble.js';
import { reporterFor } from '../consequences.js';
import { blame, named } from '../describe.js';
import { withPods } from './example.js';

function describe(first: Known<Cidr>, second: Known<Cidr>, help: string): Diagnostic {
  const [culprit, other] = blame(first, second);
  const relation = sameRange(culprit.value, other.value) ? 'is the same range as' : 'overlaps';
  return {
    at: culprit,
    message: `${named(culprit)} ${relation} ${named(other)}`,
    help: `${help} Choose ranges that do not overlap.`,
    related: other.isDefault ? [] : [{ at: other, message: `${other.name} is set here` }],
    identity: [first, second].map(({ value }) => value.text).join(' '),
  };
}

export default defineRule({
  id: 'cluster/range-overlap',
  on: clusters,
  severity: 'warning',
  summary: 'The pod, service and node ranges do not overlap.',
  example: { wrong: withPods('10.43.0.0/16'), right: withPods('10.44.0.0/16') },
  check({ network: { podRanges, serviceRanges, nodeRanges }, consequences }, report) {
    for (const pods of podRanges) {
      for (const services of serviceRanges.filter(({ value }) => overlaps(value, pods.value))) {
        const fault = contains(services.value, pods.value) ? 'pods-within-services' : 'services-within-pods';
        reporterFor(
          fault,
          consequences,
          report,
        )(
          describe(
            pods,
            services,
            'A pod and a Service can get the same address, and traffic for one reaches the other.',
          ),
        );
      }
    }
    for (const subnet of nodeRanges) {
      const clash = [...podRanges, ...serviceRanges].find(({ value }) => overlaps(value, subnet.value));
      if (!clash) continue;
      const diagnostic = describe(
        subnet,
        clash,
        'Routes for pods or Services would hide the machines at those addresses.',
      );
      reporterFor('node-range-overlap', consequences, report)(diagnostic);
    }
  },
});
