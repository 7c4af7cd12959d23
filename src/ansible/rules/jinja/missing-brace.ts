import { insertBefore, replace } from '../../../core/fix.js';
import { defineRule } from '../../../core/rule.js';
import { statementsIn, type Extent } from '../../../formats/jinja/index.js';
import { playbookIndex } from '../../playbooks/index.js';
import { variableCatalogue } from '../../variables/catalogue.js';
import { changing, GROUP_VARS } from '../example.js';
import { templateTexts } from './texts.js';

/** After `$`, `%` and their kin, one brace opens another language's variable. */
const HALF_OPEN = /(?<![{$%#@\\])\{ ?([A-Za-z_]\w*)(?:[\w.[\]'"]{0,200})(?: ?\|[^{}\n]{1,200}?)? ?\}\}/g;
/** A name before closing braces, with no brace before it on its line. */
const NEVER_OPEN = /(?<=^[^{\n]{0,200})(?<![\w.])([A-Za-z_]\w*)[\w.]{0,100} ?\}\}/gm;
const SPLIT_TAG = /\{ +% *(?:if|elif|else|endif|for|endfor|set)\b|\{ +\{ *\w[\w.]* *\} ?\}/g;
const ONE_TOO_MANY = /^\{\{[^{}]+\}\}\}$/;
const countOf = (mark: string, text: string): number => text.split(mark).length;

export default defineRule({
  id: 'template/missing-brace',
  on: templateTexts,
  severity: 'warning',
  summary: 'An expression opens and closes with two braces.',
  example: changing(GROUP_VARS, 'site: "{ inventory_hostname }}"\n', 'site: "{{ inventory_hostname }}"\n'),
  check({ db, template: { text, body }, locate, variable = '' }, report) {
    const isUnpaired = text.includes('}}') && countOf('}', text) > countOf('{', text);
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
    const matches = (pattern: RegExp): { name: string; extent: Extent }[] =>
      literals.flatMap(({ start, end }) =>
        [...text.slice(start, end).matchAll(pattern)].map(({ 0: whole, 1: name = whole, index }) => ({
          name,
          extent: { start: start + index, end: start + index + whole.length },
        })),
      );
    const say = (message: string, { name, extent }: { name: string; extent: Extent }): void => {
      const help = 'Ansible does not evaluate it, and silently uses the text as it is written.';
      report({ at: locate(extent), identity: `${variable} ${name}`, message, help });
    };
    if (/\{ +[%{]/.test(text))
      for (const each of matches(SPLIT_TAG)) say('This tag has a space between its opening marks', each);
    // Where the braces pair up, they are nested JSON or code.
    if (!isUnpaired) return;
    for (const each of matches(NEVER_OPEN))
      if (db.get(variableCatalogue).isSetAnywhere(each.name) || db.get(playbookIndex).namesRead.has(each.name))
        say('This expression closes with two braces, but nothing opens it', each);
    for (const { name, extent } of matches(HALF_OPEN)) {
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
