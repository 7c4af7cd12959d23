import { defineRule } from '../../../finding/rule.js';
import { kindOf, quote } from '../../../finding/wording.js';
import { textOf } from '../../../source/source-file.js';
import { INVENTORY, PLAYBOOK, variables } from '../examples.js';
import { loopFaults } from '../model.js';

export default defineRule({
  id: 'template/not-iterable',
  on: loopFaults,
  severity: 'error',
  summary: 'What a manifest template loops over is a list or a mapping.',
  example: { given: { ...INVENTORY, ...PLAYBOOK }, wrong: variables('zones:'), right: variables('zones: []') },
  check({ value, loopAt }, report) {
    report({
      at: value,
      message: `A template loops over ${quote(textOf(loopAt))}, but it is ${kindOf(value)}`,
      help: 'The template task fails with "object is not iterable". Give it a list; an empty one is written [].',
      related: [{ at: loopAt, message: 'The loop is here' }],
    });
  },
});
