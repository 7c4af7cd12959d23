import { LAST_PORT, isPort } from '../../core/addresses.js';
import { unknownIn } from '../../core/classify.js';
import { defineRule } from '../../core/rule.js';
import { isEmpty } from '../../core/value.js';
import { kindOf, quote } from '../../core/wording.js';
import { estates } from '../discovery/estate.js';
import { changing, INI } from './example.js';

export default defineRule({
  id: 'ansible/invalid-port',
  on: estates,
  severity: 'error',
  summary: 'Every port that Ansible connects to is a number from 1 to 65535.',
  example: changing(INI, '[web]\nweb1 ansible_port=222222\n', '[web]\nweb1 ansible_port=2222\n'),
  check(estate, report) {
    for (const { name, value } of estate.definitionsOf('ansible_port', 'ansible_ssh_port')) {
      if (value.kind === 'unknown' || isEmpty(value) || (value.kind === 'string' && unknownIn(value.value))) continue;
      const text = value.kind === 'string' || value.kind === 'number' ? String(value.value) : undefined;
      const port = Number(text);
      if (isPort(port)) continue;
      // Text with no digit is a mark for a script to fill in, and 0 counts as unset in some releases.
      const isCertain = port > LAST_PORT || (port !== 0 && /^-?\d/.test(text ?? ''));
      report({
        at: value,
        message: `${name} is ${text === undefined ? kindOf(value) : quote(text)}, which is not a port number from 1 to ${LAST_PORT}`,
        help: 'The host would be "UNREACHABLE" with "Bad port", or Ansible would stop on an invalid value for "port".',
        severity: isCertain && !estate.playbooks.isPassedAsExtra(name) ? undefined : 'warning',
      });
    }
  },
});
