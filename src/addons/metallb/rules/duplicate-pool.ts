import { defineRule } from '../../../core/rule.js';
import { quote } from '../../../core/wording.js';
import { groupBy } from '../../../core/collections.js';
import { textOf } from '../../../core/source-file.js';
import { poolWith } from '../examples.js';
import { REFUSAL } from '../model.js';
import { poolSets } from '../pool.js';

export default defineRule({
  id: 'metallb/duplicate-pool',
  on: poolSets,
  severity: 'error',
  summary: 'The pools of one file have different names.',
  example: {
    wrong: {
      'pools.yaml': `${poolWith('office', '192.168.10.224/28')}---\n${poolWith('office', '192.168.20.224/28')}`,
    },
    right: { 'pools.yaml': `${poolWith('office', '192.168.10.224/28')}---\n${poolWith('lab', '192.168.20.224/28')}` },
  },
  check(pools, report) {
    const named = pools.filter(({ name, at }) => textOf(at).replace(/["']/g, '') === name);
    for (const together of groupBy(named, ({ at }) => at.file).values())
      for (const [first, ...others] of groupBy(together, ({ name }) => name).values())
        for (const { name, at, source } of others) {
          const isLegacy = source.format === 'legacy';
          report({
            at,
            severity: isLegacy ? 'error' : 'warning',
            message: `There is already a pool called ${quote(name)}`,
            help: `${isLegacy ? REFUSAL.legacy : 'The second replaces the first, whose addresses are lost.'} Rename one, or list all the addresses in one pool.`,
            related: [{ at: first, message: 'The first pool of that name' }],
          });
        }
  },
});
