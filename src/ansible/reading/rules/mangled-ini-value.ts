import { isIP } from 'node:net';
import type { Diagnostic } from '../../../core/diagnostic.js';
import { replace } from '../../../core/fix.js';
import { defineRule } from '../../../core/rule.js';
import { textOf } from '../../../core/source-file.js';
import { quote } from '../../../core/wording.js';
import { inventories } from '../../discovery/registry.js';
import type { Definition } from '../../inventory.js';
import { iniDefinitions } from './observed.js';

type Mangling = Omit<Diagnostic, 'at'> & Partial<Diagnostic>;

/** With one of these mangled, Ansible certainly cannot connect. */
const CONNECTS = /^ansible_(?:ssh_)?(?:host|port)$/;
const SHELL_WORDS = 'A host line is split like a shell command.';

function inQuotes({ value }: Definition, end = value.end): Diagnostic['fix'] {
  const at = value.file.span(value.start, end);
  return textOf(at).includes("'") ? undefined : replace(at, `'${textOf(at)}'`, 'unsafe');
}

function onHostLine(definition: Definition): Mangling | undefined {
  const { name, value } = definition;
  const { text } = value.file;
  const isCut = text[value.end] === '#';
  if (!isCut && (value.kind !== 'string' || value.value.length === value.end - value.start)) return undefined;
  const written = textOf(value);
  if (isCut && !/["']$/.test(written) && !isIP(written) && !/_(?:port|host)$/.test(name)) {
    const end = value.end + (/^\S*/.exec(text.slice(value.end, value.end + 1000))?.[0].length ?? 0);
    // "#name=value" or "# a note" is a comment on purpose.
    const isComment = /^#(?:\s|[a-z_]{3,}=[^=\s])/.test(text.slice(value.end, value.end + 100)) && !/pass/i.test(name);
    return {
      ...(isComment && { severity: 'notice' }),
      at: value.file.span(value.start, end),
      message: `The value of ${quote(name)} is cut off at "#", and the rest of the line is lost`,
      help: `${SHELL_WORDS} There "#" starts a comment even in the middle of a word. Put the value in quotes.`,
      fix: inQuotes(definition, end),
    };
  }
  if (value.kind !== 'string' || /^["']/.test(written)) return undefined;
  if (/^(?:\[|\{(?!\{))/.test(written) && /["']/.test(written))
    return {
      message: `${quote(name)} loses its inner quotes on a host line, and becomes text instead of ${written.startsWith('[') ? 'a list' : 'a mapping'}`,
      help: `${SHELL_WORDS} Put the whole value in the other kind of quotes, or set it in host_vars.`,
      fix: inQuotes(definition),
    };
  if (!/^[^"']*(?<!\\)\\[\w.]/.test(written)) return undefined;
  return {
    message: `The value of ${quote(name)} loses its backslashes`,
    help: `${SHELL_WORDS} There a backslash only escapes the next character. Put the value in single quotes.`,
    fix: inQuotes(definition),
  };
}

function underVars({ name, value }: Definition): Mangling | undefined {
  if (value.kind !== 'string' || value.style !== 'plain') return undefined;
  const { file } = value;
  const [, kept, mark] =
    /^((?:[^\s{"']|\{\{[^{}]*\}\})+|"[^"]*"|'[^']*')\s+(#(?!\d)|;(?=\s))(?! *cluster-preflight:)/.exec(value.value) ??
    [];
  if (kept !== undefined && mark !== undefined) {
    const line = file.lineSpan(file.position(value.start).line);
    const comment = value.value.slice(value.value.indexOf(mark, kept.length));
    return {
      message: `The comment after ${quote(name)} becomes part of its value`,
      help: 'In a :vars section Ansible reads a value to the end of its line. Put the comment on the line above.',
      fix: replace(line, `${comment}\n${file.text.slice(line.start, value.start + kept.length)}`, 'unsafe'),
    };
  }
  const [, first = '', next] = /^([^\s=-][^\s=]*)\s+([a-z_]\w*)=/.exec(value.value) ?? [];
  const isPlainly = next?.startsWith('ansible_') === true || /^(?:[\d.]+|true|false|yes|no|".*"|'.*')$/i.test(first);
  // Options and commands hold assignments of their own.
  const isAnother =
    next?.includes('_') === true && !/args|opts|options|flags|cmd|command|env|param|line|extra|label|tags/i.test(name);
  if (next === undefined || !(isPlainly || isAnother)) return undefined;
  return {
    message: `${quote(next)} is not set: it becomes part of the value of ${quote(name)}`,
    help: 'In a :vars section Ansible reads a value to the end of its line. Give each variable its own line.',
  };
}

function withCurlyQuotes({ name, value }: Definition): Mangling | undefined {
  if (value.kind !== 'string' || !/^[“‘].*[”’“‘]$/.test(value.value)) return undefined;
  return {
    message: `The curly quotes around the value of ${quote(name)} become part of it`,
    help: 'Only straight quotes are removed. A wiki or word processor writes curly ones.',
    fix: replace(value, textOf(value).replace(/^[“‘]|[”’“‘]$/g, '"'), 'safe'),
  };
}

export default defineRule({
  id: 'ansible/mangled-ini-value',
  on: inventories,
  severity: 'warning',
  summary: 'A value in an INI inventory is not cut short, or joined with the text after it.',
  supersedes: ['syntax/pasted-character', 'ansible/invalid-address', 'ansible/invalid-port'],
  example: {
    wrong: { 'hosts.ini': '[web]\nweb1\n\n[web:vars]\nansible_user=deploy # the service account\n' },
    right: { 'hosts.ini': '[web]\nweb1\n\n[web:vars]\n# the service account\nansible_user=deploy\n' },
  },
  check(inventory, report) {
    for (const definition of iniDefinitions(inventory)) {
      const fault =
        withCurlyQuotes(definition) ?? (definition.layer === 'inline-host' ? onHostLine : underVars)(definition);
      if (fault)
        report({ at: definition.value, severity: CONNECTS.test(definition.name) ? 'error' : 'warning', ...fault });
    }
  },
});
