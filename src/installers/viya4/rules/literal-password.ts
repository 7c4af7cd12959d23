import { isUnfilled } from '../../../core/classify.js';
import { literalSecret } from '../../../core/literal-secret.js';
import { defineRule } from '../../../core/rule.js';
import { textOf } from '../../../core/source-file.js';
import { settingsFiles } from '../deployment.js';
import { variablesWith } from '../examples.js';
import { scalarText } from '../settings.js';

const REMEDIES = {
  ansible: 'Encrypt it with ansible-vault, or read it from the environment with a lookup.',
  terraform: 'Pass it as TF_VAR_ansible_password, and keep the generated ansible-vars.yaml out of git.',
};

export default defineRule({
  id: 'viya4/literal-password',
  on: settingsFiles,
  severity: 'warning',
  summary: "The machines' SSH password is not written in the repository.",
  supersedes: ['ansible/literal-secret'],
  example: {
    wrong: variablesWith({ ansible_password: 'tr0ub4dor' }),
    right: variablesWith({ ansible_password: "\"{{ lookup('env', 'SSH_PASSWORD') }}\"" }),
  },
  check({ root, format }, report) {
    const entry = root.entries.get('ansible_password');
    const text = entry && scalarText(entry.value);
    if (!text || textOf(entry.value).includes('{{') || isUnfilled(text, 'secret')) return;
    report(
      literalSecret([text], {
        at: entry.key,
        message: '"ansible_password" holds a password in plain text',
        help: `With it, they can log in to the machines. Change the password. ${REMEDIES[format]}`,
      }),
    );
  },
});
