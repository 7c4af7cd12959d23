import { replaceWithin } from '../../../core/fix.js';
import { defineRule, type ExampleFiles } from '../../../core/rule.js';
import { quote } from '../../../core/wording.js';
import { configMapWith } from '../../examples.js';
import { shopWithPostBuild } from '../examples.js';
import { plainTextsIn } from '../plain-texts.js';
import { fluxDeliveries } from '../subjects.js';
import { isExempt } from '../substitution.js';

/** A name in capitals, with only the dollar sign or only the braces. */
const HALF_WRITTEN = /(?<![$\\])\$([A-Z][A-Z\d_]+)\b|(?<![${%])\{([A-Z][A-Z\d_]+)\}/;

const host = (text: string): ExampleFiles => ({
  'apps/shop/settings.yaml': configMapWith('shop', [`host: ${text}`], 'shop'),
});

export default defineRule({
  id: 'flux/variable-form',
  on: fluxDeliveries,
  severity: 'warning',
  summary: 'A variable for Flux to substitute has both its dollar sign and its braces.',
  example: {
    given: shopWithPostBuild('substitute:', '  DOMAIN: example.com'),
    wrong: host('shop.$DOMAIN'),
    right: host('shop.${DOMAIN}'),
  },
  check({ content, variables }, report) {
    if (!variables) return;
    for (const object of content.objects)
      for (const at of plainTextsIn(object, HALF_WRITTEN)) {
        const [written = '', bare, braced] = HALF_WRITTEN.exec(at.value) ?? [];
        const name = bare ?? braced ?? '';
        // A program may expand a variable of its own environment, which then has that name as a key.
        const isOwn = new RegExp(String.raw`\b${name}"?:|name: "?${name}\b`).test(at.file.text);
        if (!variables.byName.has(name) || isOwn || isExempt(object)) continue;
        report({
          at,
          message: `Flux does not substitute ${quote(written)}`,
          help: `It applies the text as it stands. Write "\${${name}}".`,
          fix: replaceWithin(at, written, `\${${name}}`, 'unsafe'),
          identity: name,
        });
      }
  },
});
