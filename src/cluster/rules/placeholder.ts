import { defineRule } from '../../finding/rule.js';
import { isSecretName } from '../../finding/secrets.js';
import { quote } from '../../finding/wording.js';
import { placeholders } from '../placeholders.js';
import { rkeFile } from './example.js';

export default defineRule({
  id: 'cluster/placeholder',
  on: placeholders,
  severity: 'error',
  summary: "No value is still a sample's placeholder.",
  supersedes: ['ansible/invalid-address', 'ansible/literal-secret'],
  example: { wrong: rkeFile([['<NODE_IP>']]), right: rkeFile([['10.0.0.11']]) },
  check({ name, value, at, fatal }, report) {
    // A real password may happen to hold angle brackets.
    const isSecret = isSecretName(name);
    report({
      at,
      severity: fatal && !isSecret ? 'error' : 'warning',
      message: `${name || 'This value'} still holds ${isSecret ? 'a placeholder' : `the placeholder ${quote(value)}`}`,
      help: 'The installer takes it as written. Replace it, angle brackets included, with the real value.',
    });
  },
});
