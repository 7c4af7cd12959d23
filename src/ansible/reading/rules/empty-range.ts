import { replaceWithin } from '../../../core/fix.js';
import { defineRule } from '../../../core/rule.js';
import { quote } from '../../../core/wording.js';
import { inventories } from '../../discovery/registry.js';
import { odditiesOf } from './observed.js';

export default defineRule({
  id: 'ansible/empty-range',
  on: inventories,
  severity: 'warning',
  summary: 'A range in a host pattern gives at least one host.',
  example: {
    wrong: { 'hosts.ini': '[web]\nweb[3:1] ansible_user=deploy\n' },
    right: { 'hosts.ini': '[web]\nweb[1:3] ansible_user=deploy\n' },
  },
  check(inventory, report) {
    for (const { at, pattern } of odditiesOf(inventory, 'empty-range')) {
      const [range, first, last] =
        [...pattern.matchAll(/\[(\d+):(\d+)\]/g)].find(([, from, to]) => Number(from) > Number(to)) ?? [];
      report({
        at,
        message: `${quote(pattern)} stands for no hosts, because its range runs backwards`,
        help: 'Ansible would silently skip the line. Write the lower end first.',
        fix: range && first && last ? replaceWithin(at, range, `[${last}:${first}]`, 'unsafe') : undefined,
      });
    }
  },
});
