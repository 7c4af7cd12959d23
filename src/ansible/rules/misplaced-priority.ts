import { defineRule } from '../../core/rule.js';
import { estates } from '../discovery/estate.js';
import { GROUP_VARS, INI, WEB } from './example.js';

export default defineRule({
  id: 'ansible/misplaced-priority',
  on: estates,
  severity: 'warning',
  summary: 'ansible_group_priority is set on a group in the inventory file, the only place where it has an effect.',
  example: {
    given: { 'ansible.cfg': `[defaults]\ninventory = ${INI}\n` },
    wrong: { [INI]: WEB, [GROUP_VARS]: 'ansible_group_priority: 10\n' },
    right: { [INI]: `${WEB}\n[web:vars]\nansible_group_priority=10\n` },
  },
  check(estate, report) {
    // Where it does count, Ansible consumes it, so every definition that is left is misplaced.
    for (const definition of estate.definitionsOf('ansible_group_priority'))
      report({
        at: definition,
        message: `ansible_group_priority has no effect ${definition.layer === 'inline-host' ? 'on a host' : 'in a variables file'}`,
        help: "Ansible orders the groups before it reads these variables, so the last group in alphabetical order still wins. Set it among the group's own variables in the inventory file.",
      });
  },
});
