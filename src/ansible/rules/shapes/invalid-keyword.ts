import { unknownIn } from '../../../core/classify.js';
import { defineRule } from '../../../core/rule.js';
import { hasTemplate } from '../../../formats/jinja/index.js';
import { changingTask } from './example.js';
import { BOOLEAN_TEXT } from './invalid-argument.js';
import { steps } from './steps.js';

const TYPES = [
  {
    keywords:
      'become ignore_errors ignore_unreachable run_once no_log check_mode diff gather_facts any_errors_fatal delegate_facts force_handlers',
    accepts: BOOLEAN_TEXT,
    wanted: 'true or false',
    help: `Ansible fails with "could not be converted to 'bool'"; old releases take it for false. A variable needs braces, and a user goes in become_user.`,
  },
  {
    keywords: 'retries delay async poll timeout throttle',
    accepts: /^\s*[-+]?[\d_.]+\s*$/,
    wanted: 'a number',
    help: 'Ansible fails with "could not be converted". A variable needs braces, and a time is in seconds, without a unit.',
  },
  {
    keywords: 'register',
    accepts: /^[\p{L}_][\p{L}\d_]*$/u,
    wanted: 'the name of a variable',
    help: `Ansible stops with "Invalid variable name"; old releases keep the result where nothing can read it. Use only letters, digits and "_"; braces are not evaluated here.`,
  },
];
const TYPE_OF = new Map(TYPES.flatMap((type) => type.keywords.split(' ').map((keyword) => [keyword, type] as const)));

export default defineRule({
  id: 'ansible/invalid-keyword',
  on: steps,
  severity: 'warning',
  summary: 'A keyword that takes a boolean, a number or a name has one.',
  example: changingTask('ping:\nbecome: deploy', 'ping:\nbecome: true\nbecome_user: deploy'),
  check({ kind, node }, report) {
    for (const [keyword, { value }] of node.entries) {
      const type = TYPE_OF.get(keyword);
      if (!type || value.kind !== 'string') continue;
      // Ansible never evaluates the name under `register`.
      if (hasTemplate(value.value) ? keyword !== 'register' : unknownIn(value.value)) continue;
      // On a role entry, what is no keyword there is a parameter.
      if (type.accepts.test(value.value) || (kind === 'role' && type.accepts !== BOOLEAN_TEXT)) continue;
      report({
        at: value,
        identity: keyword,
        message: `The value of ${keyword} is not ${type.wanted}`,
        help: type.help,
      });
    }
  },
});
