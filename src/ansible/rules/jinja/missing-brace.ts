import { insertBefore, replace } from '../../../core/fix.js';
import { defineRule } from '../../../core/rule.js';
import { statementsIn } from '../../../formats/jinja/index.js';
import { changing, GROUP_VARS } from '../example.js';
import { templateTexts } from './texts.js';

/** After `$`, `%` and their kin, one brace opens another language's variable. */
const HALF_OPEN = /(?<![{$%#@\\])\{ ?([A-Za-z_]\w*)(?:[\w.[\]'"]{0,200})(?: ?\|[^{}\n]{1,200}?)? ?\}\}/g;
const ONE_TOO_MANY = /^\{\{[^{}]+\}\}\}$/;
const countOf = (mark: string, text: string): number => text.split(mark).length;

export default defineRule({
  id: 'template/missing-brace',
  on: templateTexts,
  severity: 'warning',
  summary: 'An expression opens and closes with two braces.',
  example: changing(GROUP_VARS, 'site: "{ inventory_hostname }}"\n', 'site: "{{ inventory_hostname }}"\n'),
  check({ template: { text, body }, locate, variable = '' }, report) {
    if (ONE_TOO_MANY.test(text)) {
      const at = locate({ start: text.length - 3, end: text.length });
      report({
        at,
        identity: `${variable} closing`,
        message: 'This expression closes with three braces',
        help: 'Ansible silently adds the third to the value. Remove it.',
        fix: at.end - at.start === 3 ? replace(at, '}}', 'unsafe') : undefined,
      });
    }
    const literals = statementsIn(body).filter(({ type }) => type === 'text');
    const halfOpen = literals.flatMap(({ start, end }) =>
      [...text.slice(start, end).matchAll(HALF_OPEN)].map(({ 0: whole, 1: name, index }) => ({
        name,
        extent: { start: start + index, end: start + index + whole.length },
      })),
    );
    // Where the braces pair up, they are nested JSON or code.
    if (halfOpen.length === 0 || countOf('}', text) <= countOf('{', text)) return;
    for (const { name = '', extent } of halfOpen) {
      const at = locate(extent);
      report({
        at,
        identity: `${variable} ${name}`,
        message: 'This expression opens with one brace and closes with two',
        help: 'Ansible does not evaluate it, and silently uses the text as it is written. Open it with "{{".',
        fix: at.end - at.start === extent.end - extent.start ? insertBefore(at, '{', 'unsafe') : undefined,
      });
    }
  },
});
