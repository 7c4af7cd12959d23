import { defineRule } from '../../finding/rule.js';
import { quote } from '../../finding/wording.js';
import { groupBy } from '../../source/collections.js';
import { inventories } from '../inventory.js';
import { detailsOf } from '../resolved.js';
import { changing, INI } from './example.js';

const VARIABLES = '\n[web:vars]\nstage=prod\n';

export default defineRule({
  id: 'ansible/template-in-host-name',
  on: inventories,
  severity: 'warning',
  summary: 'No host name holds a template, which Ansible never evaluates there.',
  example: changing(
    INI,
    `[web]\nweb1-{{stage}}.example.com\n${VARIABLES}`,
    `[web]\nweb1 ansible_host=web1-{{stage}}.example.com\n${VARIABLES}`,
  ),
  check(inventory, report) {
    const templated = [...inventory.hosts.values()].filter(({ name }) => name.includes('{{'));
    // Otherwise the file is a template itself, which a script fills in before Ansible sees it.
    const live = templated.filter((host) => {
      const variable = /\{\{\s*(\w+)/.exec(host.name)?.[1] ?? '';
      return detailsOf(inventory).namedByConfig || inventory.variable(host, variable) !== undefined;
    });
    for (const [first, ...others] of groupBy(live, ({ at }) => at.file).values())
      report({
        at: first,
        message: `The host name ${quote(first.name)} holds a Jinja template, but host names are never templated`,
        help: 'The braces stay in inventory_hostname, in "groups" and in the names that --limit and host_vars must match. Give the host a fixed name, and put the expression in ansible_host.',
        related: others.map((at) => ({ at, message: 'also templated' })),
      });
  },
});
