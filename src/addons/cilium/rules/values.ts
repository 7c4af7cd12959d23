import { defineRule } from '../../../core/rule.js';
import { withSymptom } from '../../../formats/schema/violation.js';
import { isValidated, keyOf, SCHEMA_SYMPTOM } from '../../../kubernetes/helm/chart-table.js';
import { CHART, valuesWith } from '../examples.js';
import { faultsOf, installs } from '../install.js';

/** Misspellings that spread with a cluster template, and whose clusters work with the default. */
const HARMLESS = new Set(['cgroup.automount']);

export default defineRule({
  id: 'cilium/values',
  on: installs,
  severity: 'error',
  summary: "Cilium's values have the types of its release, and no key is a near miss.",
  example: { given: CHART, wrong: valuesWith('l7Proxy:', '  enabled: true'), right: valuesWith('l7Proxy: true') },
  check(install, report) {
    const { violations, isCovered } = faultsOf(install);
    for (const violation of violations) {
      const isKey = violation.kind === 'unknown-key';
      if (isKey && violation.suggestion === undefined) continue;
      const { at, message, help, fix } = withSymptom(
        violation,
        isKey ? 'The chart silently ignores it.' : SCHEMA_SYMPTOM,
      );
      const isRefused = !isKey && isCovered && isValidated(install);
      const severity = isRefused ? 'error' : HARMLESS.has(keyOf(violation)) ? 'notice' : 'warning';
      report({ at, message: `For Cilium, ${message}`, help, fix, severity, identity: keyOf(violation) });
    }
  },
});
