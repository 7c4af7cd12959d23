import { site, type Case, type Files } from './case.js';

const DEBUG = '- debug:\n';
const task = (text: string): Files => site(`tasks:\n  - ${text}`);
const print = (expression: string): Files => task(`debug: { msg: "{{ ${expression} }}" }`);
const APP = { ...site('roles: [app]'), 'roles/app/tasks/main.yml': DEBUG };
const RENDERS = { ...APP, 'roles/app/tasks/main.yml': `- debug: { msg: "{{ lookup('template', 'a.j2') }}" }\n` };
const notify = (name: string): Files => ({
  'roles/app/tasks/main.yml': `- debug:\n  changed_when: true\n  notify: ${name}\n`,
});
const handlers = (text: string): Files => ({ ...APP, 'roles/app/handlers/main.yml': text });
const RESTART = handlers('- name: Restart app\n  listen: changed\n  debug:\n');
const NO_FILE = /Unable to retrieve file|Could not find/;
const NO_HANDLER = /requested handler .* was not found/;

const cases: readonly Case[] = [
  {
    rule: 'syntax/yaml',
    name: "unquoted braces in a role's defaults",
    stage: 'load',
    given: APP,
    wrong: { 'roles/app/defaults/main.yml': 'a: {{ inventory_hostname }}/x\n' },
    right: { 'roles/app/defaults/main.yml': 'a: "{{ inventory_hostname }}/x"\n' },
    says: /YAML parsing failed/,
  },
  {
    rule: 'ansible/missing-file',
    name: 'an import under a false condition',
    stage: 'load',
    given: { 'setup.yml': DEBUG },
    wrong: task('{ import_tasks: setpu.yml, when: false }'),
    right: task('{ import_tasks: setup.yml, when: false }'),
    says: NO_FILE,
  },
  {
    rule: 'ansible/missing-file',
    name: 'an include in a loop',
    given: { 'a.yml': DEBUG, 'b.yml': DEBUG },
    wrong: task('{ include_tasks: "{{ item }}.yml", loop: [a, c] }'),
    right: task('{ include_tasks: "{{ item }}.yml", loop: [a, b] }'),
    says: NO_FILE,
  },
  {
    rule: 'ansible/missing-file',
    name: 'a playbook',
    stage: 'load',
    given: { 'plays/web.yml': '- hosts: web\n  tasks: []\n' },
    wrong: { 'site.yml': '- import_playbook: web.yml\n' },
    right: { 'site.yml': '- import_playbook: plays/web.yml\n' },
    says: NO_FILE,
  },
  {
    rule: 'ansible/missing-file',
    name: 'tasks_from',
    stage: 'load',
    given: { 'roles/app/tasks/install.yml': DEBUG },
    wrong: task('import_role: { name: app, tasks_from: instal }'),
    right: task('import_role: { name: app, tasks_from: install }'),
    says: /Could not find specified file in role/,
  },
  {
    rule: 'ansible/missing-file',
    name: "a sibling role's template",
    given: RENDERS,
    wrong: { 'roles/other/templates/a.j2': 'a\n' },
    right: { 'templates/a.j2': 'a\n' },
    says: /could not be found/,
  },
  {
    rule: 'ansible/missing-file',
    name: "a template's include",
    given: { ...RENDERS, 'roles/app/templates/a.j2': "{% include 'b.j2' %}\n" },
    wrong: { 'roles/app/templates/parts/b.j2': 'b\n' },
    right: { 'roles/app/templates/b.j2': 'b\n' },
    says: /b\.j2.* not found/,
  },
  {
    rule: 'ansible/missing-vars-file',
    name: 'a variable that is lost with it',
    given: { 'vars/settings.yml': 'greeting: hi\n' },
    wrong: site('vars_files: [setings.yml]\ntasks:\n  - debug: { msg: "{{ greeting }}" }'),
    right: site('vars_files: [settings.yml]\ntasks:\n  - debug: { msg: "{{ greeting }}" }'),
    says: /'greeting' is undefined/,
  },
  {
    rule: 'ansible/missing-role',
    name: 'a typo',
    stage: 'load',
    given: { 'roles/nginx/tasks/main.yml': DEBUG },
    wrong: site('roles: [ngnix]'),
    right: site('roles: [nginx]'),
    says: /role 'ngnix' was not found/,
  },
  {
    rule: 'ansible/missing-role',
    name: 'a folder that roles_path lacks',
    stage: 'load',
    severity: 'warning',
    given: { ...site('roles: [app]'), 'shared/app/tasks/main.yml': DEBUG },
    wrong: {},
    right: { 'ansible.cfg': '[defaults]\ninventory = hosts.ini\nroles_path = shared\n' },
    says: /was not found/,
  },
  {
    rule: 'ansible/missing-handler',
    name: 'another case',
    given: RESTART,
    wrong: notify('restart app'),
    right: notify('[Restart app, changed, "app : Restart app"]'),
    says: NO_HANDLER,
  },
  {
    rule: 'ansible/missing-handler',
    name: 'a comma',
    given: RESTART,
    wrong: notify('Restart app, changed'),
    right: notify('changed'),
    says: NO_HANDLER,
  },
  {
    rule: 'ansible/missing-handler',
    name: "a block's name",
    severity: 'warning',
    given: handlers('- name: outer\n  block:\n    - name: inner\n      debug:\n'),
    wrong: notify('outer'),
    right: notify('inner'),
    says: NO_HANDLER,
  },
  {
    rule: 'ansible/import-cycle',
    name: 'a dependency',
    stage: 'load',
    given: { ...APP, 'roles/app/meta/main.yml': 'dependencies: [base]\n' },
    wrong: { 'roles/base/meta/main.yml': 'dependencies: [app]\n' },
    right: { 'roles/base/meta/main.yml': 'dependencies: []\n' },
    says: /recursion/i,
  },
  {
    rule: 'ansible/import-cycle',
    name: 'an import under a false condition',
    stage: 'load',
    given: APP,
    wrong: { 'roles/app/tasks/main.yml': '- { import_tasks: main.yml, when: false }\n' },
    right: { 'roles/app/tasks/main.yml': '- { include_tasks: main.yml, when: false }\n' },
    says: /recursion/i,
  },
  {
    rule: 'ansible/unknown-group',
    name: 'a near name',
    wrong: print('groups.webs'),
    right: print('groups.web + groups.cache | default([])'),
    says: /has no attribute 'webs'/,
  },
  {
    rule: 'ansible/unknown-host',
    name: 'a group',
    wrong: print("hostvars['web'].inventory_hostname"),
    right: print("hostvars['web1'].inventory_hostname"),
    says: /hostvars\['web'\]|no attribute 'web'/,
  },
];

export default cases;
