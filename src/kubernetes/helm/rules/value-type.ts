import { defineRule } from '../../../core/rule.js';
import { withSymptom } from '../../../formats/schema/violation.js';
import { embeddedFaults } from '../../shapes/embedded.js';
import { isRealFault, keyOf } from '../chart-table.js';
import { chartAt, valuesWith } from '../examples.js';
import { allValues } from '../values-files.js';
import { sectionsOf } from '../settings.js';

/** Annotations are left out, since many charts put quotes around each. */
const SYMPTOM =
  'Charts copy this part into their pods as it is, and the API server refuses it with "cannot unmarshal ... of type string".';

export default defineRule({
  id: 'helm/value-type',
  on: allValues,
  severity: 'warning',
  summary: "Node selectors, tolerations and label selectors in a chart's values hold text.",
  example: {
    given: chartAt('device-plugin', '1.0.0'),
    wrong: valuesWith('nodeSelector:', '  example.com/gpu: true'),
    right: valuesWith('nodeSelector:', '  example.com/gpu: "true"'),
  },
  check({ values }, report) {
    for (const { map, path } of sectionsOf(values))
      for (const violation of embeddedFaults({ value: map, at: map }, 1).filter(isRealFault)) {
        // Some charts have a switch inside it.
        if (violation.path.at(-1) === 'enabled') continue;
        const { at, message, help, fix } = withSymptom(violation, SYMPTOM);
        report({ at, message, help, fix, identity: [...path, keyOf(violation)].join('.') });
      }
  },
});
