import { groupBy } from '../../core/collections.js';
import { defineRule } from '../../core/rule.js';
import { quote } from '../../core/wording.js';
import { inventories } from '../discovery/registry.js';
import type { Host } from '../inventory.js';
import { detailsOf } from '../resolved.js';
import { changing, INI } from './example.js';

const VARIABLES = '\n[web:vars]\nstage=prod\n';

export default defineRule({
  id: 'ansible/template-in-host-name',
  on: inventories,
  severity: 'warning',
  summary: 'No host or group name holds a template, which Ansible never evaluates there.',
  supersedes: ['ansible/invalid-group-name'],
  example: changing(
    INI,
    `[web]\nweb1-{{stage}}.example.com\n${VARIABLES}`,
    `[web]\nweb1 ansible_host=web1-{{stage}}.example.com\n${VARIABLES}`,
  ),
  check(inventory, report) {
    // Otherwise the file is a template itself, which a script fills in before Ansible sees it.
    const isLive = (host: Host, name: string): boolean =>
      detailsOf(inventory).namedByConfig ||
      inventory.variable(host, /\{\{\s*(\w+)/.exec(name)?.[1] ?? '') !== undefined;
    const live = [...inventory.hosts.values()].filter((host) => host.name.includes('{{') && isLive(host, host.name));
    const groups = [...inventory.groups.values()].filter(({ name }) => {
      const [host] = name.includes('{{') ? inventory.hostsOf(name) : [];
      return host !== undefined && isLive(host, name);
    });
    for (const group of groups)
      report({
        at: group,
        message: `The group name ${quote(group.name)} holds a Jinja template, but group names are never templated`,
        help: 'The braces stay in the name, so no play or group_vars file matches it. Give the group a fixed name, or make it with group_by.',
      });
    for (const [first, ...others] of groupBy(live, ({ at }) => at.file).values())
      report({
        at: first,
        message: `The host name ${quote(first.name)} holds a Jinja template, but host names are never templated`,
        help: 'The braces stay in inventory_hostname, in "groups" and in the names that --limit and host_vars must match. Give the host a fixed name, and put the expression in ansible_host.',
        related: others.map((at) => ({ at, message: 'also templated' })),
        instances: [first, ...others].map(({ name }) => name),
      });
  },
});
