import { defineRule } from '../../../core/rule.js';
import { defineQuery } from '../../../workspace/query.js';
import { documentOf } from '../../playbooks/files.js';
import { runFiles } from '../../playbooks/run-files.js';
import { changing } from '../example.js';
import { isRoleLoadedAtStart } from './role-uses.js';

const MAIN_FILE = /^\/?(?:vars|defaults)\/main(?:\.ya?ml)?$/;

/** A role's other files are left alone, since `vars_files` does take a list of mappings. */
const listsOfRoles = defineQuery('variables of roles that are lists', (db) =>
  db.get(runFiles).flatMap(({ file, kind, role, reached }) => {
    if (kind !== 'variables' || role === undefined || !MAIN_FILE.test(file.path.slice(role.length))) return [];
    const root = documentOf(file);
    const first = root?.kind === 'list' ? root.items[0] : undefined;
    return first ? [{ first, isLoaded: reached && isRoleLoadedAtStart(db, role) }] : [];
  }),
);

export default defineRule({
  id: 'ansible/role-variables-shape',
  on: listsOfRoles,
  severity: 'error',
  summary: "A role's defaults and vars are mappings, not lists.",
  example: changing('roles/app/vars/main.yml', '- app_port: 80\n', 'app_port: 80\n', {
    'site.yml': '- hosts: web\n  roles: [app]\n',
    'roles/app/tasks/main.yml': '- ping:\n',
  }),
  check({ first, isLoaded }, report) {
    report({
      at: first,
      severity: isLoaded ? 'error' : 'warning',
      message: "A role's variables must be a mapping, but this file is a list",
      help: 'Ansible refuses to load the role. Write "name: value" on each line, with no "- " before it.',
      identity: 'list',
    });
  },
});
