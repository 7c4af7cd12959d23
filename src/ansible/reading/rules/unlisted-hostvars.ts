import { groupBy } from '../../../core/collections.js';
import { defineRule } from '../../../core/rule.js';
import { didYouMean } from '../../../core/suggest.js';
import { count, quote } from '../../../core/wording.js';
import { inventories } from '../../discovery/registry.js';
import { odditiesOf } from './observed.js';

const saved = (hosts: string): Record<string, string> => ({
  'inventory.json': `{\n  "web": { "hosts": [${hosts}] },\n  "_meta": { "hostvars": { "web1": {}, "web2": { "ansible_host": "10.0.0.12" } } }\n}\n`,
});

export default defineRule({
  id: 'ansible/unlisted-hostvars',
  on: inventories,
  severity: 'warning',
  summary: 'Each host under _meta.hostvars of a saved dynamic inventory is in a group.',
  example: { wrong: saved('"web1"'), right: saved('"web1", "web2"') },
  check(inventory, report) {
    const keys = odditiesOf(inventory, 'dropped-hostvars').map(({ entry }) => entry.key);
    for (const [first, ...others] of groupBy(keys, ({ file }) => file).values()) {
      const name = String(first.value);
      const meant = didYouMean(name, inventory.hosts.keys(), 0);
      const more = others.length > 0 ? `, as are those of ${count(others.length, 'other host')}` : '';
      report({
        at: first,
        message: `No group lists the host ${quote(name)}, so its variables are dropped${more}${meant === undefined ? '' : `; did you mean ${quote(meant)}?`}`,
        help: 'An entry under _meta.hostvars does not add a host. List the host in a group, if only in "ungrouped".',
        identity: name,
      });
    }
  },
});
