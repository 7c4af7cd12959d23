import type { FixProposal } from '../../../core/diagnostic.js';
import { insertAfter } from '../../../core/fix.js';
import { defineRule } from '../../../core/rule.js';
import { quote } from '../../../core/wording.js';
import { textOf, traceToFile, type Span } from '../../../core/source-file.js';
import { INVENTORY, variables } from '../examples.js';
import { brokenTemplates } from '../model.js';

const LOOK_AHEAD = 200;

/** Only for a plain name, which is followed by one brace or ends the text. */
function closing(at: Span): FixProposal | undefined {
  const { file, start } = at;
  const rest = file.text.slice(start, start + LOOK_AHEAD);
  const [halfClosed, name = ''] = /^\{\{ *([A-Za-z_]\w*)[\w.]* *\}(?!\})/.exec(rest) ?? [];
  if (halfClosed) {
    // Around a name that nothing is seen to define, the braces may be text.
    const isDefined = new RegExp(`^ *${name} *[:=]`, 'm').test(traceToFile(at).span.file.text);
    return insertAfter(file.span(start, start + halfClosed.length), '}', isDefined ? 'safe' : 'unsafe');
  }
  const open = /^\{\{ +[A-Za-z_][\w.]*(?=["']?\r?(\n|$))/.exec(rest)?.[0];
  return open ? insertAfter(file.span(start, start + open.length), ' }}', 'unsafe') : undefined;
}

export default defineRule({
  id: 'template/unclosed',
  on: brokenTemplates,
  severity: 'error',
  summary: 'Every expression, tag and comment that a template opens is closed.',
  example: {
    given: INVENTORY,
    wrong: variables('domain: example.org', 'api_name: "api.{{ domain }"'),
    right: variables('domain: example.org', 'api_name: "api.{{ domain }}"'),
  },
  check({ fault, at, variable, isRead, isBeaten, mayNotRun }, report) {
    if (fault.kind !== 'unclosed') return;
    const literally = variable === undefined ? 'put it between {% raw %} and {% endraw %}' : 'tag the value !unsafe';
    report({
      at,
      // `{#` and `{%` occur by chance in text that only another tool reads.
      severity: !isBeaten && !mayNotRun && (isRead || textOf(at) === '{{') ? 'error' : 'warning',
      message: variable === undefined ? fault.message : `In ${quote(variable)}, ${fault.message}`,
      help: `Ansible fails with "template error while templating string" or "Syntax error in template" once it reads this. Close it or, if the text is meant literally, ${literally}.`,
      fix: closing(at),
    });
  },
});
