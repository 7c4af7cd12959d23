import { isUnfilled } from '../../../core/classify.js';
import { replaceWithin } from '../../../core/fix.js';
import { defineRule } from '../../../core/rule.js';
import { didYouMean } from '../../../core/suggest.js';
import { quote } from '../../../core/wording.js';
import { officePool, resourceWith } from '../examples.js';
import { REFUSAL } from '../model.js';
import { communityUses } from '../parts.js';
import type { Format } from '../pool.js';

const FORMS: Record<Format, string> = {
  resource:
    'Write two numbers up to 65535, such as 64512:100, or "large:" and three numbers, or a name that a Community resource defines.',
  legacy: 'Write two numbers up to 65535, such as 64512:100, or a name from "bgp-communities".',
};

function isCommunity(text: string, format: Format): boolean {
  const fits = (bits: number) => (part: string) => /^\d+$/.test(part) && Number(part) < 2 ** bits;
  const parts = text.split(':');
  if (parts.length === 2) return parts.every(fits(16));
  return format === 'resource' && parts.length === 4 && parts[0] === 'large' && parts.slice(1).every(fits(32));
}

export default defineRule({
  id: 'metallb/invalid-community',
  on: communityUses,
  severity: 'error',
  summary: 'A BGP community is well formed, or is a name that is defined.',
  example: {
    given: officePool(),
    wrong: { 'bgp.yaml': resourceWith('BGPAdvertisement', 'office', ['communities: ["4200000001:100"]']) },
    right: { 'bgp.yaml': resourceWith('BGPAdvertisement', 'office', ['communities: ["64512:100"]']) },
  },
  check({ format, value, aliases }, report) {
    if (
      value.kind !== 'string' ||
      aliases?.has(value.value) ||
      isCommunity(value.value, format) ||
      isUnfilled(value.value, 'name')
    )
      return;
    const isName = aliases !== undefined && !/^(large:)?[\d:]+$/.test(value.value);
    const meant = isName ? didYouMean(value.value, aliases) : undefined;
    report({
      at: value,
      // The Community resource may be in the cluster only.
      severity: isName && format === 'resource' ? 'warning' : 'error',
      message: isName
        ? `No community is called ${quote(value.value)}${meant === undefined ? '' : `; did you mean ${quote(meant)}?`}`
        : `${quote(value.value)} is not a valid BGP community`,
      help: `${REFUSAL[format]} ${FORMS[format]}`,
      fix: meant === undefined ? undefined : replaceWithin(value, value.value, meant, 'unsafe'),
    });
  },
});
