import { defineRule } from '../../../core/rule.js';
import { reporterIn } from '../../../kubernetes/components/index.js';
import { officePool, resourceWith } from '../examples.js';
import { REFUSAL } from '../model.js';
import { shapes } from '../parts.js';

const SYMPTOMS = {
  resource: "The API server, or MetalLB's admission webhook, refuses the resource.",
  legacy: REFUSAL.legacy,
};

export default defineRule({
  id: 'metallb/invalid-field',
  on: shapes,
  severity: 'error',
  summary: "MetalLB's settings have their required fields, each with a value of the right type and no repeated items.",
  supersedes: ['metallb/unknown-field'],
  example: {
    given: officePool(),
    wrong: { 'l2.yaml': resourceWith('L2Advertisement', 'office', ['ipAddressPools: office']) },
    right: { 'l2.yaml': resourceWith('L2Advertisement', 'office', ['ipAddressPools: [office]']) },
  },
  check({ format, violations, release }, report) {
    for (const violation of violations.filter(({ kind }) => kind !== 'unknown-key')) {
      const tell = release && violation.kind !== 'type' ? reporterIn(release(), report) : report;
      tell({ ...violation, help: [SYMPTOMS[format], violation.help].filter(Boolean).join(' ') });
    }
  },
});
