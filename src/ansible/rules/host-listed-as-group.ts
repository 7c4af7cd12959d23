import { isIP } from 'node:net';
import { defineRule } from '../../core/rule.js';
import { listOf, quote } from '../../core/wording.js';
import { estates } from '../discovery/estate.js';
import { changing, YAML } from './example.js';

const DNS_NAME = /^[\w-]+(?:\.[\w-]+)+\.[a-z]{2,}$/;

export default defineRule({
  id: 'ansible/host-listed-as-group',
  on: estates,
  severity: 'warning',
  summary: 'No host is listed under "children", where it becomes an empty group.',
  supersedes: ['ansible/invalid-group-name', 'ansible/misspelt-child-group'],
  example: changing(YAML, 'web:\n  children:\n    web1.example.com:\n', 'web:\n  hosts:\n    web1.example.com:\n'),
  check(estate, report) {
    for (const inventory of estate.inventories.filter(({ hostsKnown }) => hostsKnown))
      for (const parent of inventory.groups.values()) {
        const isHost = (name: string): boolean =>
          inventory.hosts.has(name) ||
          isIP(name) !== 0 ||
          (DNS_NAME.test(name) && inventory.hostsOf(parent.name).length === 0);
        // A group that is declared somewhere else, as in INI it must be, is empty on purpose.
        const strays = [...parent.children]
          .filter(([group, at]) => group.at === at && group.hosts.size + group.children.size + group.inline.size === 0)
          .map(([group]) => group)
          .filter(({ name }) => isHost(name) && !estate.playbooks.mayMakeGroup(name));
        const [first] = strays;
        if (!first || parent.name === 'all') continue;
        report({
          at: first,
          message: `${listOf(strays.map(({ name }) => quote(name)))} under "children" of ${quote(parent.name)} ${strays.length > 1 ? 'are read as empty groups, not as hosts' : 'is read as an empty group, not as a host'}`,
          help: `Ansible makes a group of any name under "children", and plays for ${quote(parent.name)} skip the machine. List it under "hosts".`,
          identity: parent.name,
          instances: strays.map(({ name }) => name),
        });
      }
  },
});
