import { defineRule } from '../../../core/rule.js';
import { resourceWith } from '../examples.js';
import { REFUSAL } from '../model.js';
import { shapes } from '../parts.js';

const SYMPTOMS = {
  resource:
    'kubectl refuses it with "strict decoding error: unknown field"; other tools drop the field without a word.',
  legacy: REFUSAL.legacy,
};
/** A slip in one of these leaves the resource without something that it must have. */
const REQUIRED = new Set(['addresses', 'myASN']);
const ADDRESSES = 'addresses: [192.168.10.224/28]';

export default defineRule({
  id: 'metallb/unknown-field',
  on: shapes,
  severity: 'warning',
  summary: "MetalLB's settings hold only fields that it knows.",
  example: {
    wrong: { 'pool.yaml': resourceWith('IPAddressPool', 'office', [ADDRESSES, 'auto-assign: false']) },
    right: { 'pool.yaml': resourceWith('IPAddressPool', 'office', [ADDRESSES, 'autoAssign: false']) },
  },
  check({ format, violations }, report) {
    for (const violation of violations.filter(({ kind }) => kind === 'unknown-key')) {
      const advice =
        format === 'resource' && violation.path.at(-1) === 'protocol'
          ? 'Remove it: an L2Advertisement or a BGPAdvertisement chooses the protocol.'
          : violation.help;
      report({
        ...violation,
        severity: format === 'legacy' || REQUIRED.has(violation.suggestion ?? '') ? 'error' : 'warning',
        help: [SYMPTOMS[format], advice].filter(Boolean).join(' '),
      });
    }
  },
});
