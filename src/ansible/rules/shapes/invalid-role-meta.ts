import type { Diagnostic } from '../../../core/diagnostic.js';
import { defineRule } from '../../../core/rule.js';
import { didYouMean } from '../../../core/suggest.js';
import { entriesAt, isEmpty, type Value } from '../../../core/value.js';
import { kindOf, quote } from '../../../core/wording.js';
import { defineQuery } from '../../../workspace/query.js';
import { documentOf } from '../../playbooks/files.js';
import { runFiles } from '../../playbooks/run-files.js';
import { changing } from '../example.js';
import { KEYWORDS } from './keywords.js';
import { isRoleLoadedAtStart } from './role-uses.js';
import { suggesting } from './suggestion.js';

const KEYS = ['dependencies', 'galaxy_info', 'allow_duplicates', 'argument_specs', 'collections'];

const metadata = defineQuery('metadata of roles', (db) =>
  db.get(runFiles).flatMap(({ file, kind, role, reached }) => {
    const root = kind === 'meta' && role !== undefined ? documentOf(file) : undefined;
    return root && role !== undefined ? [{ db, root, role, reached }] : [];
  }),
);

function faultsIn(root: Value): Diagnostic[] {
  const first = root.kind === 'list' ? root.items[0] : undefined;
  if (first)
    return [
      {
        at: first,
        identity: 'list',
        message: "A role's metadata must be a mapping, but this file is a list",
        help: 'Ansible stops with "is not a dictionary". Put the roles under "dependencies:".',
      },
    ];
  return [...entriesAt(root)].flatMap(([name, { key, value }]): Diagnostic[] => {
    if (name === 'dependencies' && (value.kind === 'map' || value.kind === 'string') && !isEmpty(value))
      return [
        {
          at: key,
          identity: name,
          message: `"dependencies" is ${kindOf(value)}, but must be a list`,
          help: 'Ansible stops with "Expected role dependencies to be a list". Start each role with "- ".',
        },
      ];
    // The keywords that everything has are accepted here too.
    if (KEYS.includes(name) || (KEYWORDS.role().has(name) && name !== 'role')) return [];
    return [
      {
        ...suggesting(key, name, didYouMean(name, KEYS), `${quote(name)} is not a key of a role's metadata`),
        help: 'Ansible stops with "is not a valid attribute for a RoleMetadata". What describes the role goes under "galaxy_info".',
      },
    ];
  });
}

export default defineRule({
  id: 'ansible/invalid-role-meta',
  on: metadata,
  severity: 'error',
  summary: "A role's `meta/main.yml` is a mapping of the keys that Ansible knows, and its dependencies are a list.",
  example: changing('roles/app/meta/main.yml', '- role: base\n', 'dependencies:\n  - role: base\n', {
    'site.yml': '- hosts: web\n  roles: [app]\n',
    'roles/app/tasks/main.yml': '- ping:\n',
    'roles/base/tasks/main.yml': '- ping:\n',
  }),
  check({ db, root, role, reached }, report) {
    for (const fault of faultsIn(root))
      report({ ...fault, severity: reached && isRoleLoadedAtStart(db, role) ? 'error' : 'warning' });
  },
});
