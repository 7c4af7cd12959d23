import { replaceWithin } from '../../core/fix.js';
import { defineRule } from '../../core/rule.js';
import { didYouMean } from '../../core/suggest.js';
import { estates } from '../discovery/estate.js';
import { CONNECTION_VARIABLES, isConnectionVariable, MISTAKEN_NAMES } from './connection-variables.js';
import { changing, INI } from './example.js';

/** Up to this length one edit is allowed, because `ansible_` is most of the name. */
const SHORT_NAME = 'ansible_password'.length;

function meantBy(name: string): string | undefined {
  if (isConnectionVariable(name) || !/^a?[ansible]{4}/i.test(name)) return undefined;
  return MISTAKEN_NAMES.get(name) ?? didYouMean(name, CONNECTION_VARIABLES, name.length > SHORT_NAME ? 2 : 1);
}

export default defineRule({
  id: 'ansible/misspelt-variable',
  on: estates,
  severity: 'warning',
  summary: 'A variable that is meant to tell Ansible how to connect has the name that Ansible reads.',
  supersedes: ['ansible/invalid-variable-name'],
  example: changing(INI, '[web]\nweb1 ansible_hots=10.0.0.11\n', '[web]\nweb1 ansible_host=10.0.0.11\n'),
  check(estate, report) {
    for (const [name, definitions] of estate.definitions()) {
      const meant = meantBy(name);
      // The repository may use the name for a purpose of its own.
      if (meant === undefined || estate.playbooks.refersTo(name)) continue;
      const alsoSet = new Set(estate.definitionsOf(meant).map(({ owner, at }) => `${at.file.path} ${owner ?? ''}`));
      for (const definition of definitions) {
        const { value, owner = '', at } = definition;
        if (value.kind === 'list' || value.kind === 'map' || alsoSet.has(`${at.file.path} ${owner}`)) continue;
        report({
          at,
          message: `Ansible does not read ${name}; did you mean ${meant}?`,
          help: `It is kept as an ordinary variable, without a warning, and Ansible connects as if ${meant} were not set here. That shows as "UNREACHABLE", "Could not resolve hostname" or "Permission denied".`,
          fix: replaceWithin(at, name, meant, 'unsafe'),
        });
      }
    }
  },
});
