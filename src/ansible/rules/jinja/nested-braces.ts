import { defineRule } from '../../../core/rule.js';
import type { Expression } from '../../../formats/jinja/index.js';
import { CORE_2_19 } from '../../release/index.js';
import { variableCatalogue } from '../../variables/catalogue.js';
import { changingTask } from '../shapes/example.js';
import { isPinnedFrom } from '../shapes/removal.js';
import { parsedTexts } from './texts.js';

/** A string that stands alone may escape its braces on purpose, and a lookup evaluates one that it is given whole. */
function partsUsedAsWritten(node: Expression): Expression[] {
  if (node.type === 'member') return [node.key];
  return node.type === 'binary' && /^[+~]$/.test(node.operator) ? [node.left, node.right] : [];
}

const isLookup = (node: Expression): boolean =>
  node.type === 'call' && node.callee.type === 'name' && /^(?:lookup|query|q)$/.test(node.callee.name);

export default defineRule({
  id: 'template/nested-braces',
  on: parsedTexts,
  severity: 'warning',
  summary: 'No string inside an expression has a variable in braces of its own.',
  example: changingTask(
    `debug:\n  msg: "{{ '/srv/{{ site }}/' ~ inventory_hostname }}"\nvars:\n  site: shop`,
    `debug:\n  msg: "{{ '/srv/' ~ site ~ '/' ~ inventory_hostname }}"\nvars:\n  site: shop`,
  ),
  check({ db, expressions, locate }, report) {
    for (const part of expressions.flatMap(partsUsedAsWritten)) {
      const name =
        part.type === 'constant' ? /\{\{ *([A-Za-z_]\w*)[\w.]* *\}\}/.exec(String(part.value))?.[1] : undefined;
      // Any other name may be meant for the program that gets the text.
      if (name === undefined || !db.get(variableCatalogue).isSetAnywhere(name)) continue;
      const at = locate(part);
      const isInLookup = expressions.some((node) => isLookup(node) && node.start <= part.start && part.end <= node.end);
      report({
        at,
        severity: isInLookup && !isPinnedFrom(db, at, CORE_2_19) ? 'notice' : 'warning',
        message: `The braces around ${name} are inside a string of an expression, where they are only text`,
        help: `Before ansible-core 2.19, a lookup or a later read may still fill them in; from 2.19 nothing does. Close the string and join the variable with "~".`,
        identity: name,
      });
    }
  },
});
