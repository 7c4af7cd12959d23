import { defineRule } from '../../core/rule.js';
import { listOf } from '../../core/wording.js';
import { blindSpots } from '../compare/subjects.js';

const inventory = (hosts: string): Record<string, string> => ({
  'hosts.yml': `all:\n  hosts:\n    web1:\n      ansible_host: 10.0.0.11\n${hosts}`,
});

export default defineRule({
  id: 'change/still-unreadable',
  on: blindSpots,
  severity: 'warning',
  summary: 'A changed file can be read, so that an old syntax error hides no new fault.',
  example: {
    before: inventory('    web2\n    web3:\n'),
    wrong: inventory('    web2\n    web3:\n    web4:\n'),
    right: inventory('    web2:\n    web3:\n    web4:\n'),
  },
  check({ at, cause, changed }, report) {
    report({
      at,
      message: `The change to ${listOf(changed)} could not be checked, because of an older error: ${cause.message}`,
      help: ['Fix that error first: it hides every other fault.', cause.help].filter(Boolean).join(' '),
      identity: cause.fingerprint,
    });
  },
});
