import { defineRule } from '../../core/rule.js';
import { quote } from '../../core/wording.js';
import { inventories } from '../discovery/registry.js';
import { detailsOf } from '../resolved.js';
import { changing, INI, WEB } from './example.js';
import { sameValue } from './same-value.js';

export default defineRule({
  id: 'ansible/overridden-inline-variable',
  on: inventories,
  severity: 'warning',
  summary: 'A group variable in the inventory file is not overridden by group_vars/all.',
  example: {
    ...changing(INI, `${WEB}\n[web:vars]\nhttp_port=8080\n`, WEB, {
      'inventory/group_vars/all.yml': 'http_port: 80\n',
    }),
    right: { [INI]: WEB, 'inventory/group_vars/web.yml': 'http_port: 8080\n' },
  },
  check(inventory, report) {
    const { groups, entries, ingredients } = detailsOf(inventory);
    const general = [...entries].filter(({ kind, owner }) => kind === 'group_vars' && owner === 'all');
    for (const group of groups.values())
      for (const [name, definitions] of group.inline) {
        const inline = definitions.at(-1);
        if (!inline || !general.some(({ scope }) => scope.has(name))) continue;
        const [host] = inventory.hostsOf(group.name);
        const winner = host && inventory.definitions(host, name).find(({ layer }) => layer.includes('group'));
        if (winner?.layer !== 'group-vars' || winner.owner !== 'all' || sameValue(winner.value, inline.value)) continue;
        if (winner.value.kind === 'map' && ingredients.settings.mergesMappings) continue;
        report({
          at: inline,
          message: `${name} for the group ${quote(group.name)} has no effect, because group_vars/all sets it too`,
          help: `Every file in group_vars, even that of "all", overrides every group variable in the inventory file. ${group.name === 'all' ? 'Set it in one place.' : `Move this one to group_vars/${group.name}.yml.`}`,
          related: [{ at: winner, message: 'this value wins' }],
        });
      }
  },
});
