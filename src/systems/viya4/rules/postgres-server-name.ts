import { defineRule } from '../../../finding/rule.js';
import { quote } from '../../../finding/wording.js';
import { deployments } from '../deployment.js';
import { inventoryWith, variablesWith } from '../examples.js';

const NAME = 'postgres_server_name';
const DATABASE = { viya_pgsql: '10.20.0.7', 'postgres:children': 'viya_pgsql' };

export default defineRule({
  id: 'viya4/postgres-server-name',
  on: deployments,
  severity: 'error',
  summary: 'Each PostgreSQL host has a postgres_server_name.',
  example: {
    given: variablesWith(),
    wrong: inventoryWith({ ...DATABASE, 'viya_pgsql:vars': 'postgres_server_ssl=off' }),
    right: inventoryWith({ ...DATABASE, 'viya_pgsql:vars': `${NAME}=default\npostgres_server_ssl=off` }),
  },
  check({ inventory, variables, upstream }, report) {
    // Early releases do not read it.
    if (!inventory || upstream?.read('roles/systems/postgres/install/tasks/main.yaml')?.text.includes(NAME) === false)
      return;
    for (const host of inventory.hostsOf('postgres')) {
      if (inventory.variable(host, NAME) || inventory.hasHiddenVariables(host)) continue;
      const parent = inventory.groups.get('postgres');
      const own = [...(parent?.children.keys() ?? [])].find((group) => group.hosts.has(host)) ?? parent;
      report({
        at: own?.hosts.get(host) ?? host.at,
        // ansible-vars.yaml may set it.
        severity: variables ? 'error' : 'warning',
        message: `The PostgreSQL host ${quote(host.name)} has no "${NAME}"`,
        help: `The role reads it with no default, and stops with "'${NAME}' is undefined". Add ${NAME}=default under [${own?.name ?? 'postgres'}:vars]; a further server needs a name of its own.`,
      });
    }
  },
});
