import { defineRule } from '../../../core/rule.js';
import { APPLIED, deployment } from '../../object-examples.js';
import { shapedObjects } from '../faults.js';
import { reportViolations } from '../reporting.js';

export default defineRule({
  id: 'kubernetes/invalid-value',
  on: shapedObjects,
  severity: 'error',
  summary: 'Choices, quantities, labels and annotation keys are ones that Kubernetes accepts.',
  example: {
    given: APPLIED,
    wrong: deployment(['resources:', '  limits:', '    memory: 512MB']),
    right: deployment(['resources:', '  limits:', '    memory: 512Mi']),
  },
  check(shaped, report) {
    reportViolations(shaped, ['enum', 'pattern', 'range'], report, ({ kind, suggestion }) => ({
      symptom:
        kind === 'pattern' ? '' : 'The API server refuses the object with "Unsupported value" or "Invalid value".',
      doubt: kind === 'enum' && suggestion === undefined && 'A newer release may accept it.',
    }));
  },
});
