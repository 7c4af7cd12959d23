import { groupBy } from '../../core/collections.js';
import { defineRule } from '../../core/rule.js';
import { quote } from '../../core/wording.js';
import { connectionOf } from '../connection.js';
import { inventories } from '../discovery/registry.js';
import type { Host, Inventory } from '../inventory.js';
import { resolveVariable } from '../templating/index.js';
import { addressDefinition } from './connection-variables.js';
import { changing, INI, WEB } from './example.js';

/** Several names for these are placeholders, tunnels or blanked-out addresses. */
const NO_MACHINE = /^(?:localhost|127\.|::1$|0\.0\.0\.0$|<|$)|\bx{1,3}\b/i;

/** The address that is written for this very host. One that a whole group shares is shared on purpose. */
function ownAddress(inventory: Inventory, host: Host): string | undefined {
  const definition = addressDefinition(inventory, host);
  if (!definition) return host.name;
  return definition.layer.includes('host') && definition.value.kind === 'string' ? definition.value.value : undefined;
}

function userOf(inventory: Inventory, host: Host): string {
  const user = resolveVariable(inventory, host, 'ansible_ssh_user') ?? resolveVariable(inventory, host, 'ansible_user');
  return user?.kind === 'string' ? user.value : '';
}

const stemOf = ({ name }: Host): string => name.replace(/\d+/g, '');

export default defineRule({
  id: 'ansible/duplicate-connection',
  on: inventories,
  severity: 'warning',
  summary: 'No two hosts of an inventory connect to the same machine.',
  example: changing(INI, WEB.replace('.12', '.11'), WEB),
  check(inventory, report) {
    for (const [address, hosts] of groupBy(inventory.hosts.values(), (host) => ownAddress(inventory, host))) {
      if (hosts.length < 2 || NO_MACHINE.test(address)) continue;
      const reached = hosts.flatMap((host) => {
        const { connection } = connectionOf(inventory, host);
        return connection.known ? [{ host, connection }] : [];
      });
      // One machine under two accounts is two hosts on purpose.
      const same = groupBy(reached, ({ host, connection }) => `${userOf(inventory, host)} ${connection.value}`);
      for (const [first, second, ...others] of same.values()) {
        if (!second) continue;
        // A typo in copying repeats an address among hosts of one group; names in unrelated groups are often aliases by role.
        const groups = inventory
          .groupsOf(first.host)
          .filter(({ name, hosts: members }) => name !== 'all' && members.has(first.host));
        const areNumberedAlike = stemOf(first.host) === stemOf(second.host);
        const arePeers = groups.some(
          ({ name, hosts: members }) => members.has(second.host) && (name !== 'ungrouped' || areNumberedAlike),
        );
        report({
          at: second.connection,
          message: `${quote(first.host.name)} and ${quote(second.host.name)} are the same machine: both connect to ${quote(first.connection.value)}`,
          help: 'Ansible would run every task twice on it at the same time, and never reach the machine that was meant. Correct the address; to put one machine in two groups, list one name in both.',
          related: [first, ...others].map(({ host, connection }) => ({
            at: connection,
            message: `the address of ${quote(host.name)}`,
          })),
          severity: arePeers ? undefined : 'notice',
        });
      }
    }
  },
});
