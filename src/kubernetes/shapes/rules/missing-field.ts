import { defineRule } from '../../../core/rule.js';
import { entryAt } from '../../../core/value.js';
import { APPLIED, deployment } from '../../object-examples.js';
import { shapedObjects } from '../faults.js';
import { reportViolations } from '../reporting.js';

export default defineRule({
  id: 'kubernetes/missing-field',
  on: shapedObjects,
  severity: 'error',
  summary: 'An object has every field that its kind requires.',
  example: {
    given: APPLIED,
    wrong: deployment(['ports:', '  - name: http']),
    right: deployment(['ports:', '  - name: http', '    containerPort: 80']),
  },
  check(shaped, report) {
    reportViolations(shaped, ['missing-key'], report, ({ path, value }) => ({
      symptom: 'The API server refuses the object with "Required value". Add the field, or check its indentation.',
      doubt:
        path.length <= 2
          ? 'It can be left out only where this changes an object that exists already.'
          : entryAt(value, path.at(-1) ?? '') !== undefined && 'It is left blank, perhaps to be filled in first.',
    }));
  },
});
