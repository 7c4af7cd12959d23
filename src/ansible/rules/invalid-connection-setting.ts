import { unknownIn } from '../../core/classify.js';
import type { Diagnostic } from '../../core/diagnostic.js';
import { replaceWithin } from '../../core/fix.js';
import { defineRule } from '../../core/rule.js';
import { didYouMean } from '../../core/suggest.js';
import type { StringValue } from '../../core/value.js';
import { quote } from '../../core/wording.js';
import { estates } from '../discovery/estate.js';
import { changing, INI } from './example.js';

type Check = (value: StringValue, name: string) => Omit<Diagnostic, 'at'> | undefined;

/** Collections and repositories add plugins, so only a near miss of a common one is a mistake. */
function nearPlugin(kind: string, names: string): Check {
  const known = names.split(' ');
  return (value, name) => {
    const meant = didYouMean(value.value, known, 1);
    return meant === undefined
      ? undefined
      : {
          message: `${name} is ${quote(value.value)}, which is no ${kind} plugin; did you mean ${quote(meant)}?`,
          help: 'Every task would fail because the plugin was not found. Its name must match in case too.',
          fix: replaceWithin(value, value.value, meant, 'unsafe'),
        };
  };
}

const optionWithoutValue: Check = ({ value }, name) => {
  const option = /(?:^|\s)(-[oJFi])$/.exec(value)?.[1];
  return option === undefined
    ? undefined
    : {
        message: `${name} ends at ${option}, without the value of that option`,
        help: 'SSH would refuse its arguments, and the host would be "UNREACHABLE". On an INI host line a space ends the value, so put all of it in quotes.',
      };
};

const separatorAfter: Check = ({ value }, name) =>
  /^[\w.@/~-]+[,;]$/.test(value)
    ? {
        message: `The ${value.endsWith(',') ? 'comma' : 'semicolon'} after the value of ${name} is part of it`,
        help: 'Ansible would connect with that text, and fail. Only spaces separate the variables of a host line.',
      }
    : undefined;

const notSwitch: Check = ({ value }, name) =>
  /^(?:y|yes|on|1|t|true|n|no|off|0|f|false|)$/i.test(value.trim())
    ? undefined
    : {
        message: `${name} is ${quote(value)}, but must be true or false`,
        help: 'Ansible would not read it as true. The way to become another user goes in ansible_become_method, and that user in ansible_become_user.',
      };

const CHECKS: readonly (readonly [names: string, check: Check])[] = [
  [
    'ansible_connection',
    nearPlugin(
      'connection',
      'ssh local smart winrm psrp paramiko paramiko_ssh docker podman network_cli netconf httpapi libssh aws_ssm ssm oc',
    ),
  ],
  ['ansible_become_method', nearPlugin('become', 'sudo su ksu sesu doas dzdo runas run0 enable')],
  ['ansible_become', notSwitch],
  ['ansible_ssh_args ansible_ssh_common_args ansible_ssh_extra_args', optionWithoutValue],
  [
    'ansible_user ansible_ssh_user ansible_become_user ansible_ssh_private_key_file ansible_python_interpreter',
    separatorAfter,
  ],
];

export default defineRule({
  id: 'ansible/invalid-connection-setting',
  on: estates,
  severity: 'warning',
  summary: 'The variables that tell Ansible how to connect and become another user have values that it can use.',
  example: changing(
    INI,
    '[web]\nweb1 ansible_ssh_common_args=-o ProxyJump=bastion\n',
    "[web]\nweb1 ansible_ssh_common_args='-o ProxyJump=bastion'\n",
  ),
  check(estate, report) {
    for (const [names, check] of CHECKS)
      for (const { name, value } of estate.definitionsOf(...names.split(' '))) {
        // Text with a comment or a further variable in it is a mangled INI value.
        const isPlain = value.kind === 'string' && !unknownIn(value.value) && !/\s[#;]|^\w+\s+\w+=/.test(value.value);
        const fault = isPlain ? check(value, name) : undefined;
        if (fault) report({ at: value, ...fault });
      }
  },
});
