import { defineRule } from '../../core/rule.js';
import { ignoreComments } from '../suppress/suppress.js';

const COMMENT = '# cluster-preflight: ignore ansible/literal-secret -- a throwaway lab';
const inventory = (lines: string): Record<string, string> => ({
  'hosts.ini': `[web]\nweb1 ansible_host=10.0.0.11\n\n[web:vars]\n${lines}\n`,
});

export default defineRule({
  id: 'config/comment-in-value',
  on: ignoreComments,
  severity: 'warning',
  summary: 'An ignore comment in an INI :vars section is on its own line.',
  example: {
    wrong: inventory(`ansible_password=vagrant ${COMMENT}`),
    right: inventory(`${COMMENT}\nansible_password=vagrant`),
  },
  check({ at, joinsValue }, report) {
    if (!joinsValue) return;
    report({
      at,
      message: 'This ignore comment becomes part of the value before it',
      help: 'In a :vars section Ansible reads a value to the end of its line. Put the comment on the line above.',
    });
  },
});
