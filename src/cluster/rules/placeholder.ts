import { defineRule } from '../../core/rule.js';
import { isSecretName } from '../../core/secrets.js';
import { quote } from '../../core/wording.js';
import { placeholders } from '../../repo/placeholders.js';
import { rkeFile } from './example.js';

export default defineRule({
  id: 'cluster/placeholder',
  on: placeholders,
  // A script that the files do not show may replace it.
  severity: 'warning',
  summary: "No value is still a sample's placeholder.",
  supersedes: ['ansible/invalid-address', 'ansible/literal-secret'],
  example: { wrong: rkeFile([['<NODE_IP>']]), right: rkeFile([['10.0.0.11']]) },
  check({ name, value, at }, report) {
    // A real password may happen to hold angle brackets.
    const isSecret = isSecretName(name);
    report({
      at,
      message: `${name || 'This value'} still holds ${isSecret ? 'a placeholder' : `the placeholder ${quote(value)}`}`,
      help: `The installer uses it literally. Replace it${value.startsWith('<') ? ', angle brackets included,' : ''} with the real value.`,
    });
  },
});
