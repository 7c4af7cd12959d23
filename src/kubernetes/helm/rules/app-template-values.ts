import { defineRule } from '../../../core/rule.js';
import { withSymptom, type Violation } from '../../../formats/schema/violation.js';
import { appTemplateFaults, appTemplates } from '../app-template.js';
import { isValidated, keyOf, pinOf, SCHEMA_SYMPTOM } from '../chart-table.js';
import { chartAt, valuesWith } from '../examples.js';

/** Version 2 brought the present layout, and version 3 the schema. */
const FIRST_MAJOR = 2;

const isNearMiss = ({ kind, suggestion }: Violation): boolean => kind === 'unknown-key' && suggestion !== undefined;
const isImageAsText = (violation: Violation): boolean =>
  violation.kind === 'type' && /^controllers\..*ontainers\.[^.]+\.image$/.test(keyOf(violation));

export default defineRule({
  id: 'helm/app-template-values',
  on: appTemplates,
  severity: 'error',
  summary: 'The values of an app-template release have the keys and types of its version.',
  example: {
    given: chartAt('app-template', '3.7.3'),
    wrong: valuesWith('ingress:', '  app:', '    ClassName: internal'),
    right: valuesWith('ingress:', '  app:', '    className: internal'),
  },
  check(release, report) {
    if ((pinOf(release)?.major ?? 0) < FIRST_MAJOR) return;
    const { violations, isCovered } = appTemplateFaults(release);
    for (const violation of violations) {
      const isRefused = isCovered && (violation.kind !== 'unknown-key' || violation.path.length > 1);
      if (!isRefused && !isNearMiss(violation) && !isImageAsText(violation)) continue;
      const otherwise = isNearMiss(violation)
        ? 'The chart ignores or refuses it.'
        : 'The chart reads its repository and tag.';
      const { at, message, help, fix } = withSymptom(violation, isRefused ? SCHEMA_SYMPTOM : otherwise);
      const severity = isRefused && isValidated(release) ? 'error' : 'warning';
      report({ at, message: `For app-template, ${message}`, help, fix, severity, identity: keyOf(violation) });
    }
  },
});
