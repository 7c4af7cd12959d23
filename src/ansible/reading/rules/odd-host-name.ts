import type { Diagnostic } from '../../../core/diagnostic.js';
import { replace } from '../../../core/fix.js';
import { defineRule } from '../../../core/rule.js';
import { textOf } from '../../../core/source-file.js';
import { quote } from '../../../core/wording.js';
import { BYTE_ORDER_MARK } from '../../../formats/ini/index.js';
import { inventories } from '../../discovery/registry.js';
import type { Host } from '../../inventory.js';
import { formatAt } from './observed.js';

const ORDINARY = /^[\w.-]+$/;
const UNREACHABLE = 'Ansible would treat it as a host, and fail with "Could not resolve hostname".';

type Explain = (host: Host, isIni: boolean) => Omit<Diagnostic, 'at'>;

/** The first that matches a name explains it. */
const FAULTS: readonly (readonly [RegExp, Explain])[] = [
  [
    new RegExp(`^${BYTE_ORDER_MARK}`),
    ({ name }) => ({
      severity: 'error',
      message: `An invisible byte order mark (BOM) at the start of the file is read as ${name === BYTE_ORDER_MARK ? 'a host' : "part of this host's name"}`,
      help: `${UNREACHABLE} Save the file as UTF-8 without a byte order mark.`,
    }),
  ],
  [
    /^[\w.-]+=/,
    ({ name }, isIni) => ({
      severity: 'error',
      message: `The variable ${quote(name.slice(0, name.indexOf('=')))} stands among the hosts, so its line is read as a host`,
      help: `${UNREACHABLE} The variable is not set. Put it ${isIni ? 'after its host, on the same line, or in a [GROUP:vars] section' : 'under its host or under "vars", as "name: value"'}.`,
    }),
  ],
  [
    /[\xa0\u2000-\u200d\u202f\u2060\u3000]/,
    ({ at }) => ({
      severity: 'error',
      message: 'A non-breaking or invisible space makes what follows it part of the host name',
      help: `${UNREACHABLE} Such characters come with text copied from a web page. Type an ordinary space.`,
      fix: replace(
        at,
        textOf(at)
          .replace(/[\u200b-\u200d\u2060]/g, '')
          .replace(/[^\S\n]/g, ' '),
        'safe',
      ),
    }),
  ],
  [
    /^[\w.-]+(?:[,;][\w.-]*)+$/,
    ({ name, at }, isIni) => ({
      severity: 'error',
      message: `${quote(name)} is read as one host, ${name.includes(',') ? 'comma' : 'semicolon'} included`,
      help: `${UNREACHABLE} Give each host its own line, with no separator.`,
      fix:
        isIni && textOf(at) === name && name.includes(',')
          ? replace(at, name.split(',').filter(Boolean).join('\n'), 'unsafe')
          : undefined,
    }),
  ],
  [
    /^[\w.-]+@[\w.-]+:\d+$/,
    ({ name, at }, isIni) => ({
      message: `${quote(name)} is read as a host name, user and port included`,
      help: `${UNREACHABLE} Name the host alone, and set ansible_user and ansible_port.`,
      fix:
        isIni && textOf(at) === name
          ? replace(at, name.replace(/^([^@]+)@([^@]+):/, '$2 ansible_user=$1 ansible_port='), 'unsafe')
          : undefined,
    }),
  ],
  [
    /^[\w.-]+:(?:\d+\.[\d.]+|[a-z]+_\w*[=:].*|children|vars)$|^[a-z]+:\/\/|^[\d.]+\/\d+$/,
    () => ({
      message: 'All of this is read as the name of a host',
      help: `${UNREACHABLE} A host is a name or an address, with an optional :PORT; set anything else as a variable.`,
    }),
  ],
  [
    /^[{}"'“”‘’]|\]$|^\/\/|^[-=*]{2,}$/,
    () => ({
      message: 'This text is read as the name of a host',
      help: `${UNREACHABLE} Ansible falls back to INI for a file that it cannot read otherwise, and in INI any word alone on a line is a host. Comments start with "#".`,
    }),
  ],
];

export default defineRule({
  id: 'ansible/odd-host-name',
  on: inventories,
  severity: 'warning',
  summary: 'No variable, list or stray text is read as a host name.',
  supersedes: ['syntax/pasted-character', 'cluster/node-name'],
  example: {
    wrong: { 'hosts.ini': '[web]\nweb1\nansible_user=deploy\n' },
    right: { 'hosts.ini': '[web]\nweb1\n\n[web:vars]\nansible_user=deploy\n' },
  },
  check(inventory, report) {
    for (const host of inventory.hosts.values()) {
      // Templates and placeholders in a name have rules of their own.
      if (ORDINARY.test(host.name) || /^[^=]*(?:\{\{|<)/.test(host.name)) continue;
      const fault = FAULTS.find(([sign]) => sign.test(host.name))?.[1];
      const diagnostic = fault?.(host, formatAt(inventory, host.at) === 'ini');
      // With an address of its own, a host may be called anything.
      const isAlias = inventory.variable(host, 'ansible_host')?.layer === 'inline-host';
      if (diagnostic && (!isAlias || diagnostic.severity))
        report({ at: host, ...diagnostic, ...(isAlias && { severity: 'warning' }) });
    }
  },
});
