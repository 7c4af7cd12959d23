import { defineRule } from '../../../core/rule.js';
import { isSecretName } from '../../../core/secrets.js';
import { quote } from '../../../core/wording.js';
import { INVENTORY, variables } from '../examples.js';
import { brokenTemplates } from '../model.js';

export default defineRule({
  id: 'template/invalid-syntax',
  on: brokenTemplates,
  severity: 'error',
  summary: 'Each expression and tag in a variable, a task or a template is valid Jinja.',
  example: {
    given: INVENTORY,
    wrong: variables('alert_summary: "{{ $labels.instance }} is down"'),
    right: variables('alert_summary: !unsafe "{{ $labels.instance }} is down"'),
  },
  check({ fault, at, variable, isRead, isBeaten, mayNotRun }, report) {
    if (fault.kind !== 'invalid') return;
    const subject = variable === undefined ? 'This template' : quote(variable);
    const literally = variable === undefined ? 'put them between {% raw %} and {% endraw %}' : 'tag the value !unsafe';
    report({
      at,
      severity: isRead && !isBeaten && !mayNotRun ? 'error' : 'warning',
      message: `${subject} is not valid Jinja${isSecretName(variable ?? '') ? '' : `: ${fault.message}`}`,
      help: `Ansible fails with "template error while templating string" or "Syntax error in template" once it reads this. Braces do not nest: inside them, write only the name of the variable. If the braces are meant for another tool, ${literally}.`,
    });
  },
});
