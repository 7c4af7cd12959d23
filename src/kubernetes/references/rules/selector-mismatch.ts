import { defineRule } from '../../../core/rule.js';
import { entryAt, valueAt } from '../../../core/value.js';
import { quote } from '../../../core/wording.js';
import { APPLIED, deployment } from '../../object-examples.js';
import { titleOf } from '../../objects.js';
import { unmatched } from '../labels.js';
import { wellFormedObjects } from '../well-formed-objects.js';

export default defineRule({
  id: 'kubernetes/selector-mismatch',
  on: wellFormedObjects,
  severity: 'error',
  summary: "A workload's selector matches the labels of its own pod template.",
  example: { given: APPLIED, wrong: deployment([], [], 'shop'), right: deployment() },
  check({ object, template, severity }, report) {
    const [missed] = template ? unmatched(valueAt(object.root, 'spec', 'selector', 'matchLabels'), template) : [];
    if (!missed) return;
    const name = String(missed.key.value);
    const label = entryAt(template, 'metadata', 'labels', name);
    report({
      at: missed.value,
      severity,
      message: `${titleOf(object)} selects pods by ${quote(name)}, but its template ${label ? 'gives that label another value' : 'lacks that label'}`,
      help: 'The API server refuses it with "selector does not match template labels". Change the template: the selector of a running workload cannot change.',
      related: label && [{ at: label.value, message: "The template's label" }],
      identity: name,
    });
  },
});
