import type { Diagnostic } from '../../../core/diagnostic.js';
import { defineRule } from '../../../core/rule.js';
import { didYouMean } from '../../../core/suggest.js';
import type { Entry } from '../../../core/value.js';
import { quote } from '../../../core/wording.js';
import { builtinNames, isKnownPlugin } from '../../builtins/index.js';
import { changingTask } from './example.js';
import { actionKeysOf, builtinName, KEYWORDS } from './keywords.js';
import { steps } from './steps.js';
import { suggesting } from './suggestion.js';

const STOPS = 'Ansible takes it for a second module, and stops with "conflicting action statements".';

function extraKey(action: string, key: string, { key: at }: Entry): Diagnostic {
  if (builtinNames('arguments', builtinName(action) ?? '').has(key))
    return {
      at,
      message: `${quote(key)} is an argument of ${action}, but is written beside it`,
      help: `${STOPS} Indent it under the module.`,
    };
  if (key.includes('.') || isKnownPlugin('module', key))
    return {
      at,
      message: `This task has two actions, ${quote(action)} and ${quote(key)}`,
      help: 'Ansible stops with "conflicting action statements". Start a new task with "-", or indent this line if it is an argument.',
    };
  const meant = didYouMean(key, [...KEYWORDS.task(), 'with_items', 'with_dict'], key.length < 8 ? 1 : 2);
  return {
    ...suggesting(at, key, meant, `${quote(key)} is not a keyword of a task`),
    help: `${STOPS} Check its spelling and its indentation.`,
  };
}

export default defineRule({
  id: 'ansible/conflicting-actions',
  on: steps,
  severity: 'error',
  summary: 'A task has one module, and its other keys are keywords.',
  example: changingTask('file:\n  path: /srv/www\nstate: directory', 'file:\n  path: /srv/www\n  state: directory'),
  check({ kind, node, atLoad: severity }, report) {
    if (kind !== 'task') return;
    const [first, second] = actionKeysOf(node);
    const [opening] = node.entries.values();
    if (!first)
      report({
        at: opening?.key ?? node,
        severity,
        identity: 'no action',
        message: 'This task has no module',
        help: 'Ansible stops with "no module/action detected in task". Look for a "-" too many on the next line, or a module that is indented too far.',
      });
    // The old `include` took parameters beside it. Further stray keys mostly share one cause.
    else if (second && first[0] !== 'include')
      report({ ...extraKey(first[0], ...second), severity, identity: second[0] });
  },
});
