import { defineRule } from '../../../core/rule.js';
import { APPLIED, deployment } from '../../object-examples.js';
import { shapedObjects } from '../faults.js';
import { reportViolations } from '../reporting.js';

export default defineRule({
  id: 'kubernetes/wrong-type',
  on: shapedObjects,
  severity: 'error',
  summary: 'Each value in an object has the type that its field takes.',
  example: {
    given: APPLIED,
    wrong: deployment(['env:', '  - name: PORT', '    value: 8080']),
    right: deployment(['env:', '  - name: PORT', '    value: "8080"']),
  },
  check(shaped, report) {
    reportViolations(shaped, ['type'], report, () => ({
      symptom: 'The API server refuses the object, with "cannot unmarshal" or "must be of type".',
    }));
  },
});
