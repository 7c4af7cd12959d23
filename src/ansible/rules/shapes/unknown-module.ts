import { defineRule } from '../../../core/rule.js';
import { didYouMean } from '../../../core/suggest.js';
import { quote } from '../../../core/wording.js';
import { builtinNames, isKnownPlugin } from '../../builtins/index.js';
import { changingTask } from './example.js';
import { actionKeysOf } from './keywords.js';
import { isPinnedFrom } from './removal.js';
import { steps } from './steps.js';
import { suggesting } from './suggestion.js';

const PREFIX = 'ansible.builtin.';

export default defineRule({
  id: 'ansible/unknown-module',
  on: steps,
  severity: 'error',
  summary: 'Each module under `ansible.builtin` exists.',
  example: changingTask('ansible.builtin.pign:', 'ansible.builtin.ping:'),
  check({ db, kind, node, atLoad: severity }, report) {
    const [action] = kind === 'task' ? actionKeysOf(node) : [];
    if (!action) return;
    const [name, { key: at }] = action;
    const short = name.slice(name.lastIndexOf('.') + 1);
    if (name === 'include' || name === `${PREFIX}include`) {
      const message = '"include" is no longer in the pinned release of ansible-core';
      const help = 'Ansible refuses to load the playbook. Use include_tasks or import_tasks.';
      if (isPinnedFrom(db, node, '2.16')) report({ at, severity, identity: name, message, help });
      return;
    }
    const collection = name.slice(0, -short.length);
    const isMisspelt = collection !== PREFIX && didYouMean(collection, [PREFIX]) !== undefined;
    if (!isMisspelt && (collection !== PREFIX || isKnownPlugin('module', short))) return;
    const meant = isKnownPlugin('module', short) ? short : didYouMean(short, builtinNames('plugins', 'module').keys());
    report({
      ...suggesting(at, name, meant && PREFIX + meant, `There is no module ${quote(name)}`),
      severity,
      help: `Ansible stops with "couldn't resolve module/action". Correct the name, or give the collection that has the module.`,
    });
  },
});
