import { defineRule } from '../../../core/rule.js';
import { listOf } from '../../../core/wording.js';
import { groupBy } from '../../../core/collections.js';
import { INVENTORY, variables } from '../examples.js';
import { unjudgedWork } from '../model.js';

const looping = (rounds: number): Record<string, string> =>
  variables(`ansible_port: "{% for a in range(${rounds}) %}{% for b in range(${rounds}) %}2{% endfor %}{% endfor %}"`);

export default defineRule({
  id: 'template/limit',
  on: unjudgedWork,
  severity: 'warning',
  summary: 'Templates and plays can be fully evaluated within the limits.',
  example: { given: INVENTORY, wrong: looping(1000), right: looping(2) },
  check(gather, report) {
    for (const [limit, all] of groupBy(gather(), (each) => each.limit))
      report({
        at: all[0].at,
        message: `The limit of ${limit} was reached, so ${listOf([...new Set(all.map(({ what }) => what))])} went unchecked`,
        help: 'A mistake there is not reported. Simplify the loops and includes, or split the inventory.',
        identity: limit,
      });
  },
});
