import { defineRule } from '../../../core/rule.js';
import { kindOf, quote } from '../../../core/wording.js';
import { configMapWith } from '../../examples.js';
import { shopWithPostBuild } from '../examples.js';
import { fluxDeliveries } from '../subjects.js';

export default defineRule({
  id: 'flux/substituted-type',
  on: fluxDeliveries,
  severity: 'warning',
  summary: 'Substitution puts no number or boolean in a field that takes only text.',
  example: {
    given: shopWithPostBuild('substitute:', '  PORT: "8080"', `  quote: '"'`),
    wrong: { 'apps/shop/settings.yaml': configMapWith('shop', ['port: "${PORT}"'], 'shop') },
    right: { 'apps/shop/settings.yaml': configMapWith('shop', ['port: ${quote}${PORT}${quote}'], 'shop') },
  },
  check({ mistyped }, report) {
    for (const { name, at, origin, becomes } of mistyped)
      report({
        at,
        message: `The variable ${quote(name)} makes this value ${kindOf(becomes)}, but the field takes only text`,
        help: `Kustomize drops the quotes before Flux substitutes, so the object would be refused with "expected string". Set a variable "quote" to '"', and write \${quote}\${NAME}\${quote}.`,
        related: [{ at: origin, message: 'Set here' }],
        identity: name,
      });
  },
});
