import { defineRule } from '../../../core/rule.js';
import { spanWithin } from '../../../formats/jinja/index.js';
import { changingTask } from './example.js';
import { actionKeysOf } from './keywords.js';
import { steps } from './steps.js';

/** Where the quote that stays open is. Ansible knows neither comments nor heredocs. */
function openQuoteIn(text: string): number | undefined {
  let open: RegExpExecArray | undefined;
  for (const mark of text.matchAll(/(?<!\\)["']/g))
    if (!open) open = mark;
    else if (open[0] === mark[0]) open = undefined;
  return open?.index;
}

export default defineRule({
  id: 'ansible/unbalanced-quotes',
  on: steps,
  severity: 'error',
  summary: 'Each quote in a command, or in arguments written as text, is closed.',
  supersedes: ['ansible/malformed-value'],
  example: changingTask('shell: echo "ready > /run/app', 'shell: echo "ready" > /run/app'),
  check({ kind, node, atLoad }, report) {
    const [action, ...others] = kind === 'task' ? actionKeysOf(node) : [];
    const text = action?.[1].value;
    const start = text?.kind === 'string' && others.length === 0 ? openQuoteIn(text.value) : undefined;
    if (!action || text?.kind !== 'string' || start === undefined) return;
    report({
      at: spanWithin(text, { start, end: start + 1 }),
      severity: atLoad,
      identity: action[0],
      message: `A quote in the text of ${action[0]} is never closed`,
      help: 'Ansible stops with "failed at splitting arguments, either an unbalanced jinja2 block or quotes". An apostrophe in a comment counts too. Close it, or put a command under "cmd".',
    });
  },
});
