import { replace } from '../../../core/fix.js';
import { defineRule, type ExampleFiles } from '../../../core/rule.js';
import { textOf } from '../../../core/source-file.js';
import { didYouMean } from '../../../core/suggest.js';
import { quote } from '../../../core/wording.js';
import { filesWithRole } from '../../../repo/files.js';
import { defineQuery } from '../../../workspace/query.js';
import { patchWith, talconfigFor } from '../example.js';
import { unsetVariables } from '../sources/talenv.js';

const isSetElsewhere = defineQuery('whether automation sets a variable', (db, name: string) => {
  const assignment = new RegExp(`(?<![\\w$\{])${name}["']? *[:?]?[=:]`);
  return filesWithRole(db, 'automation').some(({ text }) => text.includes(name) && assignment.test(text));
});

/** Without a talenv file the values come from the shell, and a name in capitals is meant as a variable. */
const doubtful = defineQuery('talhelper variables that nothing sets', (db) =>
  db
    .get(unsetVariables)
    .filter(
      ({ name, at, environment }) =>
        name === 'patch' ||
        ((environment.files.length > 0 || /^\$[a-z]/.test(textOf(at))) && !db.get(isSetElsewhere, name)),
    ),
);

const deleting = (directive: string): ExampleFiles =>
  patchWith('cluster:', '  apiServer:', '    admissionControl:', `      ${directive}: delete`);

export default defineRule({
  id: 'talos/variable',
  on: doubtful,
  severity: 'warning',
  summary: 'Each variable that talhelper fills in has a value, and a dollar sign that is to stay is doubled.',
  example: { given: talconfigFor('controlPlane'), wrong: deleting('$patch'), right: deleting('$$patch') },
  check({ name, at, environment }, report) {
    const stops = `talhelper stops with "variable \${${name}} not set"`;
    const meant = didYouMean(name, environment.values.keys());
    if (name === 'patch')
      report({
        at,
        severity: 'error',
        message: 'talhelper takes $patch for a variable',
        help: `${stops}. Write $$patch.`,
        fix: replace(at, '$$patch', 'safe'),
        identity: name,
      });
    else
      report({
        at,
        message: `No talenv file gives the variable ${quote(name)} a value`,
        help: `${stops}, unless the shell has it. ${meant === undefined ? 'Write $$ for a dollar sign that is to stay.' : `Did you mean ${quote(meant)}?`}`,
        identity: name,
      });
  },
});
