import { defineRule } from '../../../core/rule.js';
import { entriesAt } from '../../../core/value.js';
import { quote } from '../../../core/wording.js';
import { isKnownPlugin } from '../../builtins/index.js';
import { callOf } from './calls.js';
import { ownPluginNames } from './configuration.js';
import { changingTask } from './example.js';
import { actionKeysOf } from './keywords.js';
import { steps } from './steps.js';

/** Keywords that hardly a module has as arguments, unlike `tags`, `timeout` or `notify`. */
const ONLY_KEYWORDS =
  /^(?:loop|loop_control|when|changed_when|failed_when|register|delegate_to|run_once|become|become_user|no_log)$/;
const TAKES_ANY_KEY = /^(?:set_fact|add_host)$/;

const setting = (indent: string): string => `set_fact:\n  port: 8443\n${indent}when: inventory_hostname == 'web1'`;

export default defineRule({
  id: 'ansible/keyword-as-argument',
  on: steps,
  severity: 'warning',
  summary: "A task's keyword is not indented among the arguments of `set_fact`, `add_host` or a collection's module.",
  example: changingTask(setting('  '), setting('')),
  check(step, report) {
    const { db, kind, node } = step;
    const [[module, action] = ['', undefined], ...others] = kind === 'task' ? actionKeysOf(node) : [];
    for (const [name, { key, value }] of others.length === 0 ? entriesAt(action?.value) : []) {
      const isLoop = name.startsWith('with_') && isKnownPlugin('lookup', name.slice('with_'.length));
      if (!(isLoop || ONLY_KEYWORDS.test(name)) || node.entries.has(name)) continue;
      // As switches, these may be the module's own.
      if (value.kind === 'boolean' && (isLoop || name === 'loop' || name === 'register')) continue;
      const short = module.slice(module.lastIndexOf('.') + 1);
      // `ansible/unknown-argument` knows the arguments of the other modules that have a call.
      if (!TAKES_ANY_KEY.test(short) && (callOf(step).length > 0 || db.get(ownPluginNames, 'module').has(short)))
        return;
      report({
        at: key,
        identity: `${module} ${name}`,
        message: `The keyword ${quote(name)} stands among the arguments of ${module}`,
        help: `${TAKES_ANY_KEY.test(short) ? 'It silently becomes a variable, and has no effect on the task' : 'The task fails with "Unsupported parameters"'}. Indent it as far as the module.`,
      });
    }
  },
});
