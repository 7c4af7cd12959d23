import type { Diagnostic } from '../../../core/diagnostic.js';
import { replace } from '../../../core/fix.js';
import { defineRule } from '../../../core/rule.js';
import { maskedName } from '../../../core/secrets.js';
import { textOf } from '../../../core/source-file.js';
import { quote } from '../../../core/wording.js';
import { inventories } from '../../discovery/registry.js';
import type { Group, Host } from '../../inventory.js';
import { formatAt } from './observed.js';

function folded({ name, at }: Host | Group, what: 'host' | 'group'): Diagnostic | undefined {
  const written = textOf(at);
  if (/^["']/.test(written)) return undefined;
  const [first = ''] = name.split(' ');
  const help = `YAML joins lines that have no colon into one string, so Ansible would silently see a single ${what}.`;
  if (name.includes('='))
    return {
      at,
      message: `${quote(first.replace(/=.*/, ''))} and the name=value text after it are read as the name of one ${what}`,
      help: `${help} In YAML a ${what} ends in a colon, and its variables go beneath it as "name: value".`,
    };
  const lines = written.split('\n');
  if (lines.length === 1)
    return {
      at,
      severity: 'warning',
      message: `${quote(name)} is read as the name of one ${what}, blanks included`,
      help: `Give each ${what} its own line, ending in a colon.`,
    };
  const isOneEach = lines.every((line) => !/[\s#]/.test(line.trim()));
  return {
    at,
    message: `These ${what}s have no colons after them, so they are read as one ${what}, ${quote(name)}`,
    help: `${help} End each name with a colon.`,
    fix: isOneEach ? replace(at, written.replace(/\S+/g, '$&:'), 'safe') : undefined,
    identity: maskedName(first),
    instances: name.split(' '),
  };
}

export default defineRule({
  id: 'ansible/missing-colons',
  on: inventories,
  severity: 'error',
  summary: 'Each host and child group of a YAML inventory is a key of its own.',
  supersedes: ['ansible/odd-host-name', 'ansible/invalid-group-name', 'cluster/node-name'],
  example: {
    wrong: { 'hosts.yml': 'all:\n  hosts:\n    web1\n    web2\n' },
    right: { 'hosts.yml': 'all:\n  hosts:\n    web1:\n    web2:\n' },
  },
  check(inventory, report) {
    for (const [what, named] of [
      ['host', inventory.hosts],
      ['group', inventory.groups],
    ] as const)
      for (const each of named.values()) {
        if (!each.name.includes(' ') || /\{\{|</.test(each.name) || formatAt(inventory, each.at) !== 'yaml') continue;
        // A key with its colon is named so on purpose, unless it holds variables.
        const isKey = each.at.file.text[each.at.end] === ':' && !each.name.includes('=');
        const diagnostic = isKey ? undefined : folded(each, what);
        if (diagnostic) report(diagnostic);
      }
  },
});
