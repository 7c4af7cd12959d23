import { defineRule } from '../../../core/rule.js';
import { quote } from '../../../core/wording.js';
import { defineQuery } from '../../../workspace/query.js';
import { builtinNames } from '../../builtins/index.js';
import { calls } from './calls.js';
import { changingTask } from './example.js';
import { steps } from './steps.js';

/** Their documentation requires more than they do, or another module decides. */
const LOOSE = /^(?:package|service|set_fact|add_host|raw|script|meta|cron|(?:include|import)_\w+)$/;

const hasModuleDefaults = defineQuery('whether module_defaults is used', (db) =>
  db.get(steps).some(({ node }) => node.entries.has('module_defaults')),
);

export default defineRule({
  id: 'ansible/missing-argument',
  on: calls,
  severity: 'error',
  summary: 'A builtin module gets the arguments that it requires.',
  example: changingTask('file:\n  state: directory', 'file:\n  path: /srv/www\n  state: directory'),
  check({ db, module, args, at, isComplete, whenRun }, report) {
    // An unknown argument is most likely the missing one, misspelt.
    const known = builtinNames('arguments', module);
    if (!isComplete || LOOSE.test(module) || [...args.keys()].some((name) => !known.has(name))) return;
    for (const [spellings, { since, until }] of builtinNames('required', module)) {
      const [name = '', ...aliases] = spellings.split('|');
      if ((since ?? until) || [name, ...aliases].some((each) => args.has(each)) || db.get(hasModuleDefaults)) continue;
      report({
        at,
        identity: `${module} ${name}`,
        severity: whenRun,
        message: `${module} needs the argument ${quote(name)}`,
        help: 'The task fails with "missing required arguments". Add it, and check that it is indented under the module.',
      });
    }
  },
});
