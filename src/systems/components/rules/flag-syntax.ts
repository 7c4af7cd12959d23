import { replaceWithin } from '../../../finding/fix.js';
import { defineRule } from '../../../finding/rule.js';
import { quote } from '../../../finding/wording.js';
import { components } from '../component.js';
import { apiServerWith } from '../example.js';

const GATE = /^\s*([\w-]+\s*=\s*(1|0|t|f|true|false)\s*)?$/i;

export default defineRule({
  id: 'component/flag-syntax',
  on: components,
  severity: 'error',
  summary: 'Extra flags are written as the installer and the component expect them.',
  example: {
    wrong: apiServerWith('extra_args:', '  --request-timeout: 2m'),
    right: apiServerWith('extra_args:', '  request-timeout: 2m'),
  },
  check({ name: component, flags }, report) {
    for (const { name, at, value } of flags) {
      if (name.startsWith('-')) {
        const [bare = ''] = name.replace(/^-+/, '').split(/[= ]/);
        report({
          at,
          message: `The ${component} flag ${quote(bare)} is written with leading dashes`,
          help: `The installer adds two more, and ${component} exits with "bad flag syntax". Remove them.`,
          fix: name.endsWith(`-${bare}`) ? replaceWithin(at, name, bare, 'safe') : undefined,
        });
      }
      const gate = name === 'feature-gates' ? value?.value.split(',').find((item) => !GATE.test(item)) : undefined;
      if (!value || gate === undefined) continue;
      report({
        at: value,
        message: `${quote(gate)} in the feature-gates of ${component} is not NAME=true or NAME=false`,
        help: `${component} exits with "missing bool value" or "invalid value". Write pairs with commas between them, such as A=true,B=false.`,
      });
    }
  },
});
