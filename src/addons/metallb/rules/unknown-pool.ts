import { replaceWithin } from '../../../core/fix.js';
import { defineRule } from '../../../core/rule.js';
import { listOf, quote } from '../../../core/wording.js';
import { officePool, resourceWith } from '../examples.js';
import { danglingNames } from '../links.js';

export default defineRule({
  id: 'metallb/unknown-pool',
  on: danglingNames,
  severity: 'warning',
  summary: 'The pools that an advertisement names exist.',
  example: {
    given: officePool(),
    wrong: { 'l2.yaml': resourceWith('L2Advertisement', 'office', ['ipAddressPools: [first-pool]']) },
    right: { 'l2.yaml': resourceWith('L2Advertisement', 'office', ['ipAddressPools: [office]']) },
  },
  check({ name, siblings, meant }, report) {
    const names = [...new Set(siblings.map(({ pool }) => quote(pool.name)))];
    report({
      at: name,
      message: `This advertisement names ${quote(name.value)}, but there is no such pool${meant ? `; did you mean ${quote(meant.pool.name)}?` : ''}`,
      help: `MetalLB silently ignores the name. Services get an external IP from a pool that is not advertised, but nothing answers there. This folder defines ${listOf(names)}.`,
      related: meant && [{ at: meant.pool, message: 'The pool that was probably meant' }],
      fix: meant && replaceWithin(name, name.value, meant.pool.name, 'unsafe'),
      identity: name.value,
    });
  },
});
