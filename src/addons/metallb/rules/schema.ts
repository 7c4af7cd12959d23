import { REFUSAL } from '../model.js';
import { shapes } from '../parts.js';
import { schemaRules, UNKNOWN_FIELD } from '../../../formats/schema/rules.js';
import { officePool, resourceWith } from '../examples.js';

/** A typo in one of these leaves the resource without something that it must have. */
const REQUIRED = new Set(['addresses', 'myASN']);
const ADDRESSES = 'addresses: [192.168.10.224/28]';
const REFUSED = "The API server, or MetalLB's admission webhook, refuses the resource.";
const NO_PROTOCOL = 'Remove it: an L2Advertisement or a BGPAdvertisement chooses the protocol.';

export default schemaRules({
  area: 'metallb',
  tool: 'MetalLB',
  on: shapes,
  violationsOf: ({ violations }) => violations,
  rules: {
    'unknown-field': {
      example: {
        wrong: { 'pool.yaml': resourceWith('IPAddressPool', 'office', [ADDRESSES, 'auto-assign: false']) },
        right: { 'pool.yaml': resourceWith('IPAddressPool', 'office', [ADDRESSES, 'autoAssign: false']) },
      },
      explain: ({ path, suggestion = '' }, { format }) => ({
        symptom: format === 'legacy' ? REFUSAL.legacy : UNKNOWN_FIELD,
        severity: format === 'legacy' || REQUIRED.has(suggestion) ? 'error' : 'warning',
        help: format === 'resource' && path.at(-1) === 'protocol' ? NO_PROTOCOL : undefined,
      }),
    },
    'invalid-field': {
      supersedes: ['metallb/unknown-field'],
      example: {
        given: officePool(),
        wrong: { 'l2.yaml': resourceWith('L2Advertisement', 'office', ['ipAddressPools: office']) },
        right: { 'l2.yaml': resourceWith('L2Advertisement', 'office', ['ipAddressPools: [office]']) },
      },
      explain: ({ kind }, { format, release }) => ({
        symptom: format === 'legacy' ? REFUSAL.legacy : REFUSED,
        release: kind === 'type' ? undefined : release?.(),
      }),
    },
  },
});
