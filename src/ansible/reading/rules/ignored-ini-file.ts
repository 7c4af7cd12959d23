import { defineRule } from '../../../core/rule.js';
import { inventories } from '../../discovery/registry.js';
import { firstLineOf } from '../formats.js';
import { odditiesOf } from './observed.js';

export default defineRule({
  id: 'ansible/ignored-ini-file',
  on: inventories,
  severity: 'warning',
  summary: 'An inventory folder holds no .ini inventory if the pinned ansible-core skips that extension.',
  example: {
    given: { 'ansible.cfg': '[defaults]\ninventory = inventory\n', 'requirements.txt': 'ansible-core==2.16.14\n' },
    wrong: { 'inventory/hosts.ini': '[web]\nweb1\n' },
    right: { 'inventory/hosts': '[web]\nweb1\n' },
  },
  check(inventory, report) {
    for (const { file, isAlone } of odditiesOf(inventory, 'ignored-ini'))
      report({
        at: firstLineOf(file),
        message: 'The pinned ansible-core is older than 2.19, so it skips this .ini file in an inventory folder',
        help: `${isAlone ? 'Ansible warns "No inventory was parsed", and every play matches no hosts.' : 'Its hosts and variables are silently left out.'} Remove the extension, name the file itself as the inventory, or set inventory_ignore_extensions in ansible.cfg.`,
        identity: 'ignored',
      });
  },
});
