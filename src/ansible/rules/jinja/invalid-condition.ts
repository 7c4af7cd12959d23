import { defineRule } from '../../../core/rule.js';
import { hasTemplate, parseCondition, parseTemplateValue, spanWithin } from '../../../formats/jinja/index.js';
import { changingTask } from '../shapes/example.js';
import { conditions } from './texts.js';

export default defineRule({
  id: 'ansible/invalid-condition',
  on: conditions,
  severity: 'error',
  summary: 'Each condition is a valid Jinja expression.',
  example: changingTask('ping:\nwhen: inventory_hostname = "web1"', 'ping:\nwhen: inventory_hostname == "web1"'),
  check({ keyword, value, severity }, report) {
    if (value.kind !== 'string' || value.value.trim() === '') return;
    const asExpression = parseCondition(value).fault;
    // Before 2.19, braces in a condition are evaluated first.
    const fault = asExpression && hasTemplate(value.value) ? parseTemplateValue(value).fault : asExpression;
    if (!fault || fault.kind === 'unsupported') return;
    report({
      at: spanWithin(value, fault),
      severity,
      identity: `${keyword} ${value.value}`,
      message: `The condition under ${keyword} is not valid Jinja: ${fault.message}`,
      help: 'The task fails with "Syntax error in expression" or "The conditional check failed". Compare with "==", join with "and" or "or", and close each bracket and quote.',
    });
  },
});
