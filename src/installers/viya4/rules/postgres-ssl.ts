import { resolveVariable } from '../../../ansible/templating/index.js';
import { defineRule } from '../../../core/rule.js';
import { quote } from '../../../core/wording.js';
import { valueAt, entriesAt, type Value } from '../../../core/value.js';
import { deployments } from '../deployment.js';
import { inventoryWith } from '../examples.js';
import { scalarText } from '../settings.js';

function withSsl(setting: string): ReturnType<typeof inventoryWith> {
  return inventoryWith({
    postgres: '10.20.0.7',
    'postgres:vars': `postgres_server_name=default\npostgres_server_ssl=${setting}`,
  });
}

export default defineRule({
  id: 'viya4/postgres-ssl',
  on: deployments,
  severity: 'warning',
  summary: 'SSL for PostgreSQL is "on" or "off".',
  example: { wrong: withSsl('true'), right: withSsl('on') },
  check({ inventory, tfvars }, report) {
    const found: [string, Value | undefined][] = [];
    if (inventory)
      for (const host of inventory.hostsOf('postgres'))
        found.push(['postgres_server_ssl', resolveVariable(inventory, host, 'postgres_server_ssl')]);
    for (const { value } of entriesAt(tfvars?.root, 'postgres_servers').values())
      found.push(['server_ssl', valueAt(value, 'server_ssl')]);

    for (const [name, value] of found) {
      const text = scalarText(value);
      // YAML reads a bare "off" as false, which PostgreSQL takes just as well.
      const isBareOn = value?.kind === 'boolean' && value.value;
      if (!value || text === undefined || (/^(on|off)$/i.test(text) && !isBareOn)) continue;
      report({
        at: value,
        message: `"${name}" is ${isBareOn ? 'the boolean true' : quote(text)}, but must be the text "on" or "off"`,
        help: 'The role sets up certificates only for "on", and writes the value into postgresql.conf unchanged, so the server may not start. In YAML, put it in quotes.',
      });
    }
  },
});
