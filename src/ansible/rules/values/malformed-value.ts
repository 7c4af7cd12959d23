import { isIP } from 'node:net';
import { isUnfilled } from '../../../core/classify.js';
import type { Diagnostic } from '../../../core/diagnostic.js';
import { replaceWithin } from '../../../core/fix.js';
import { defineRule } from '../../../core/rule.js';
import { isSecretName } from '../../../core/secrets.js';
import { didYouMean } from '../../../core/suggest.js';
import { valueAt, walk, type StringValue } from '../../../core/value.js';
import { quote } from '../../../core/wording.js';
import { defineQuery } from '../../../workspace/query.js';
import { claims } from '../../discovery/registry.js';
import { listed } from '../../playbooks/actions.js';
import { changing, GROUP_VARS } from '../example.js';
import { requirements } from '../shapes/invalid-requirement.js';
import { steps } from '../shapes/steps.js';
import { suggesting } from '../shapes/suggestion.js';
import { unknownZone } from './time-zones.js';
import { namedValues } from './variables.js';

type Check = (value: StringValue, key: string) => Omit<Diagnostic, 'at'> | undefined;

const LONGEST_VALUE = 500;
const WORDS_NEAR_BOOLEANS = /^(?:true|false|tree|tue|rue|trie|truce|falso|valse)$/i;

const misspeltBoolean: Check = (value, key) => {
  if (value.style !== 'plain' || !/^[a-z]{3,6}$/i.test(value.value) || WORDS_NEAR_BOOLEANS.test(value.value)) return;
  const meant = didYouMean(value.value, ['true', 'false'], 1);
  if (meant === undefined) return undefined;
  return {
    ...suggesting(value, value.value, meant, `${key} is the text ${quote(value.value)}, not a boolean`),
    help: 'As text it counts as true in a condition, and as false after "| bool".',
  };
};

const timeZone: Check = (value, key) => {
  const name = /(?:time_?zone|(?:^|_)tz)(?:_name)?$/i.test(key) ? value.value : /^TZ=(.*)/.exec(value.value)?.[1];
  const fault = name === undefined || isUnfilled(name, 'name') ? undefined : unknownZone(name);
  if (name === undefined || !fault) return undefined;
  return {
    ...suggesting(value, name, fault.meant, `There is no time zone ${quote(name)}`),
    help: 'The timezone module fails on it, and most programs silently fall back on UTC. "timedatectl list-timezones" lists the names.',
  };
};

const strayQuote: Check = (value, key) => {
  // After a digit, a quote may mean inches.
  const mark = /^(?:\{\{[^{}]*\}\}|[\w./:@+=-]){2,}(["'`])$/.exec(value.value)?.[1];
  if (mark === undefined || value.style === 'block' || /^[\d.]{1,3}["']$/.test(value.value)) return undefined;
  if (/regex|line|pattern|replace|suffix|after|before/i.test(key)) return undefined;
  return {
    message: `${key === 'value' ? 'This value' : `The value of ${key}`} ends in a ${mark === '`' ? 'backtick' : 'quote'} that nothing opens`,
    help: 'It silently becomes part of the value. Remove it, or add the opening one.',
    fix: replaceWithin(value, mark, '', 'unsafe'),
  };
};

const strayBracket: Check = (value, key) => {
  const mark = /^(?:\{\{[^{}]*\}\}[\w./:@+=-]|[\w./:@+=-]){2,}(["'][\],]|[\]}])$/.exec(value.value)?.[1];
  if (mark === undefined || value.style === 'block' || /regex|line|pattern|replace|suffix|after|before/i.test(key))
    return undefined;
  return {
    message: `${key === 'value' ? 'This value' : `The value of ${key}`} ends in ${mark}, which nothing opens`,
    help: 'It silently becomes part of the value. Remove it.',
  };
};

const sshOption: Check = (value, key) => {
  const isArguments = /^ansible_(?:ssh|scp|sftp)_\w*args$/.test(key);
  const option = isArguments ? /(?:^|\s)-o ?([A-Z][A-Za-z]+) +[^\s=]/.exec(value.value)?.[1] : undefined;
  if (option === undefined) return undefined;
  return {
    message: `The ssh option ${option} has a space in place of "="`,
    help: 'ssh stops with "no argument after keyword", and the host is "UNREACHABLE". Join the option and its value with "=".',
    fix: replaceWithin(value, `${option} `, `${option}=`, 'unsafe'),
  };
};

const imageReference: Check = ({ value }, key) => {
  const [, path, rest = ''] = /^((?:[a-z\d][\w.-]*(?::\d+)?\/)+[\w.-]+)(:.*)$/.exec(value) ?? [];
  if (!/(?:^|_)image$/.test(key) || path === undefined || isUnfilled(value, 'name') || /[{$%<*]/.test(rest)) return;
  if (/^:\w[\w.-]*(?:@\w+:[\da-f]+)?$/.test(rest) || /\/|^:[\w.-]+:[\w.-]+:/.test(rest)) return undefined;
  return {
    message: `${quote(value)} is not a valid image`,
    help: 'The pull fails with "invalid reference format". A tag has only letters, digits, ".", "_" and "-".',
  };
};

const address: Check = ({ value }, key) => {
  const isNamed = /(?:^|_)(?:ips?|ipv4|addr|address(?:es)?|gateway4?|gw|netmask|nameservers?|dns|cidr|subnet)$/i.test(
    key,
  );
  const [, host, prefix = '0'] = /^(\d{1,4}(?:[.,]{1,2}\d{1,4}){3,4})(?:\/(\d+))?$/.exec(value) ?? [];
  if (!isNamed || key.startsWith('ansible_') || host === undefined || (isIP(host) && Number(prefix) <= 32)) return;
  return {
    message: `${quote(value)} in ${key} is not a valid address`,
    help: 'An IPv4 address is four numbers up to 255, and a prefix is at most 32.',
  };
};

const CHECKS = [misspeltBoolean, timeZone, strayQuote, strayBracket, sshOption, imageReference, address];

/** An installer knows the types of its own variables, and has its own rules for them. */
const valuesOutsideInstallers = defineQuery('values that no installer judges', (db) => {
  const claimed = new Set(db.get(claims).flatMap(({ asInstallerSeesIt }) => [...asInstallerSeesIt.files]));
  const tags = db
    .get(steps)
    .flatMap(({ node }) => listed(valueAt(node, 'tags')).map((value) => ({ name: 'tags', value })));
  const required = db.get(requirements).map((value) => ({ name: 'value', value }));
  return [{ claimed, all: [...db.get(namedValues), ...tags, ...required] }];
});

export default defineRule({
  id: 'ansible/malformed-value',
  on: valuesOutsideInstallers,
  severity: 'warning',
  summary:
    'A boolean, time zone, address, image or ssh option is well formed, and no value ends in a stray quote or bracket.',
  example: changing(GROUP_VARS, 'timezone: Europe/Amsterdan\n', 'timezone: Europe/Amsterdam\n'),
  check({ claimed, all }, report) {
    for (const { name, value: root } of all)
      walk(root, (value, entry) => {
        if (value.kind !== 'string' || value.value.length > LONGEST_VALUE) return;
        const own = String(entry?.key.value ?? name);
        const key = own === 'name' && /(?:^|\.)timezone$/.test(name) ? 'timezone' : own;
        for (const check of CHECKS) {
          const isInstallers = (check === address || check === misspeltBoolean) && claimed.has(value.file.path);
          const fault = isInstallers ? undefined : check(value, key);
          if (!fault || isSecretName(key)) continue;
          // In a message, a stray mark changes nothing but the log.
          const severity = /^(?:fail_|success_)?msg$/.test(key) ? 'notice' : undefined;
          report({ severity, ...fault, at: value, identity: `${key} ${value.value}` });
          return;
        }
      });
  },
});
