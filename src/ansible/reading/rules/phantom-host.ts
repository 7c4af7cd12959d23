import { replace } from '../../../core/fix.js';
import { defineRule } from '../../../core/rule.js';
import { isEmpty } from '../../../core/value.js';
import { quote } from '../../../core/wording.js';
import { inventories } from '../../discovery/registry.js';
import { odditiesOf } from './observed.js';

const saved = (db: string): Record<string, string> => ({
  'inventory.json': `{\n  "web": { "hosts": ["web1"] },\n  "db": ${db},\n  "_meta": { "hostvars": {} }\n}\n`,
});

export default defineRule({
  id: 'ansible/phantom-host',
  on: inventories,
  severity: 'warning',
  summary: 'Each group of a saved dynamic inventory has "hosts", "children" or "vars".',
  example: { wrong: saved('{}'), right: saved('{ "hosts": [] }') },
  check(inventory, report) {
    for (const { entry } of odditiesOf(inventory, 'group-as-host'))
      report({
        at: entry.key,
        message: `The group ${quote(String(entry.key.value))} has no "hosts", "children" or "vars", so a host of that name is made up`,
        help: 'Ansible warns "Treating malformed group as the sole host of that group", and tries to reach it. Write an empty group as { "hosts": [] }.',
        fix: isEmpty(entry.value) ? replace(entry.value, '{ "hosts": [] }', 'safe') : undefined,
      });
  },
});
