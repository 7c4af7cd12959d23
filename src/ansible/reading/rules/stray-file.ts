import { defineRule } from '../../../core/rule.js';
import { inventories } from '../../discovery/registry.js';
import { startOf } from '../opening.js';
import { odditiesOf } from './observed.js';

const EFFECTS = {
  hosts: 'takes what it holds for hosts',
  groups: 'takes its keys for groups',
  warnings: 'warns about it on every run',
};

export default defineRule({
  id: 'ansible/stray-file',
  on: inventories,
  severity: 'warning',
  summary: 'A folder that is used as an inventory holds no file that Ansible reads by accident.',
  example: {
    given: { 'ansible.cfg': '[defaults]\ninventory = inventory\n', 'inventory/hosts': '[web]\nweb1\n' },
    wrong: { 'inventory/hosts.old': '[web]\nretired1\n' },
    right: { 'inventory/hosts.bak': '[web]\nretired1\n' },
  },
  check(inventory, report) {
    for (const { file, effect } of odditiesOf(inventory, 'stray-file'))
      report({
        // No line is shown: the file may be nothing but a password.
        at: startOf(file.path),
        severity: effect === 'hosts' ? 'warning' : 'notice',
        message: `Ansible reads this file as part of the inventory folder, and ${EFFECTS[effect]}`,
        help: 'Every file in an inventory folder is a source, except hidden ones and extensions such as .bak, .orig, .md and .txt. Move it out, or name it in inventory_ignore_patterns in ansible.cfg.',
      });
  },
});
