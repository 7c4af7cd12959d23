import { isDeepStrictEqual } from 'node:util';
import { defineRule } from '../../../core/rule.js';
import { quote } from '../../../core/wording.js';
import { keyText } from '../../../formats/building.js';
import { toPlain, walk } from '../../../core/value.js';
import { variablesFiles } from '../variables-file.js';
import { besideModule } from './examples.js';

export default defineRule({
  id: 'terraform/duplicate-key',
  on: variablesFiles,
  severity: 'warning',
  summary: 'No object sets one key to two different values.',
  example: besideModule(
    'nodes',
    'map(string)',
    'nodes = {\n  web-1 = "small"\n  web-1 = "large"\n}',
    'nodes = {\n  web-1 = "small"\n  web-2 = "large"\n}',
  ),
  check({ root }, report) {
    walk(root, (value) => {
      if (value.kind !== 'map') return;
      for (const lost of value.replaced ?? []) {
        const winner = value.entries.get(keyText(lost.key));
        if (!winner || isDeepStrictEqual(toPlain(winner.value), toPlain(lost.value))) continue;
        report({
          at: winner.key,
          message: `${quote(keyText(lost.key))} is a duplicate key in this object`,
          help: 'Terraform keeps the last value and silently drops the other. Rename or remove one of them.',
          related: [{ at: lost.key, message: 'this value is dropped' }],
        });
      }
    });
  },
});
