import { isUnfilled } from '../../../core/classify.js';
import { replaceWithin } from '../../../core/fix.js';
import { defineRule } from '../../../core/rule.js';
import { didYouMean } from '../../../core/suggest.js';
import { listOf, quote } from '../../../core/wording.js';
import { officePool } from '../examples.js';
import { requestedPools } from '../services.js';

function serviceIn(pool: string): Record<string, string> {
  const metadata = `metadata:\n  name: wiki\n  annotations:\n    metallb.io/address-pool: ${pool}`;
  return { 'wiki.yaml': `apiVersion: v1\nkind: Service\n${metadata}\nspec:\n  type: LoadBalancer\n` };
}

export default defineRule({
  id: 'metallb/service-pool',
  on: requestedPools,
  severity: 'warning',
  summary: 'The pool that a Service asks for exists.',
  example: { given: officePool(), wrong: serviceIn('default'), right: serviceIn('office') },
  check({ service, pool, nearby, pools }, report) {
    if (isUnfilled(pool.value, 'name') || pools.some(({ name }) => name === pool.value || isUnfilled(name, 'name')))
      return;
    const names = nearby.map(({ name }) => name);
    const meant = didYouMean(pool.value, names);
    report({
      at: pool,
      message: `Service ${quote(service)} asks for the pool ${quote(pool.value)}, but there is no such pool`,
      help: `The Service stays pending with "AllocationFailed" and "unknown pool". Name ${listOf(names.map(quote), 'or')}, or add the pool.`,
      related: nearby.map((each) => ({ at: each, message: `Pool ${quote(each.name)}` })),
      fix: meant === undefined ? undefined : replaceWithin(pool, pool.value, meant, 'unsafe'),
    });
  },
});
