import { defineRule } from '../../../core/rule.js';
import { listOf, quote } from '../../../core/wording.js';
import { deployments } from '../deployment.js';
import { inventoryWith, variablesWith } from '../examples.js';

const NAME = 'postgres_server_name';
/** With a usual value for each. The password is left out: it is often passed with -e. */
const NEEDED = new Map([
  [NAME, 'default'],
  ['postgres_server_version', '15'],
  ['postgres_server_ssl', 'off'],
]);
const DATABASE = { viya_pgsql: '10.20.0.7', 'postgres:children': 'viya_pgsql' };
const OTHERS = 'postgres_server_version=15\npostgres_server_ssl=off';

export default defineRule({
  id: 'viya4/postgres-variable',
  on: deployments,
  severity: 'error',
  summary: 'Each PostgreSQL host has the variables that its role reads without a default.',
  example: {
    given: variablesWith(),
    wrong: inventoryWith({ ...DATABASE, 'viya_pgsql:vars': OTHERS }),
    right: inventoryWith({ ...DATABASE, 'viya_pgsql:vars': `${NAME}=default\n${OTHERS}` }),
  },
  check({ inventory, variables, upstream }, report) {
    if (!inventory) return;
    // Early releases do not read them all.
    const tasks = upstream?.read('roles/systems/postgres/install/tasks/main.yaml')?.text;
    const read = [...NEEDED].filter(([name]) => tasks?.includes(name) !== false);
    for (const host of inventory.hostsOf('postgres')) {
      const missing = read.filter(([name]) => !inventory.variable(host, name));
      const [first] = missing[0] ?? [];
      if (first === undefined || inventory.hasHiddenVariables(host)) continue;
      const parent = inventory.groups.get('postgres');
      const own = [...(parent?.children.keys() ?? [])].find((group) => group.hosts.has(host)) ?? parent;
      const lines = missing.map(([name, usual]) => `${name}=${usual}`);
      report({
        at: own?.hosts.get(host) ?? host.at,
        // ansible-vars.yaml may set them, and -e those that are the same for every server.
        severity: variables && first === NAME ? 'error' : 'warning',
        message: `The PostgreSQL host ${quote(host.name)} has no ${listOf(
          missing.map(([name]) => quote(name)),
          'or',
        )}`,
        help: `The role has no default, and stops with "'${first}' is undefined". Add ${listOf(lines)} under [${own?.name ?? 'postgres'}:vars]${first === NAME ? '; a further server needs a name of its own' : ''}.`,
      });
    }
  },
});
