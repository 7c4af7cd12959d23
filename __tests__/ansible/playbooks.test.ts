import { describe, expect, test } from '@jest/globals';
import { patternTerms, playbookIndex, templateSources } from '../../src/ansible/playbooks/index.js';
import { Database } from '../../src/workspace/database.js';
import { memoryWorkspace } from '../../src/workspace/overlay.js';
import { textOf } from '../../src/core/source-file.js';

const indexOf = (files) => new Database(memoryWorkspace(files)).get(playbookIndex);
const withTasks = (tasks, files = {}) => indexOf({ 'site.yml': `- hosts: web\n  tasks:\n${tasks}`, ...files });

const ESTATE = {
  'playbooks/site.yml': `---
# The whole site
- name: Web
  hosts: "web:&prod:!web[0]"
  vars: { greeting: "{{ salutation }}" }
  vars_files: [../vars/common.yml]
  roles:
    - { role: nginx, port: 8080, when: use_nginx }
    - acme.missing
- hosts: "{{ target }}"
  tasks:
    - debug: var=database_name
`,
  'vars/common.yml': 'zone: a\n',
  'vars/secret-extra.yml': 'tier: gold\n',
  'roles/base/tasks/main.yml': '- command: "ntpdate {{ ntp_server }}"\n  register: synced\n',
  'roles/nginx/meta/main.yml': 'dependencies: [base]\n',
  'roles/nginx/defaults/main/sizes.yml': 'workers: 2\n',
  'roles/nginx/tasks/main.yml': '- import_tasks: configure.yml\n- include_tasks: main.yml\n',
  'roles/nginx/tasks/configure.yml': `- block:
    - template: src=site.conf.j2 dest="/etc/{{ site }}.conf"
  when: site is defined
- set_fact:
    ready: true
  when: tls | bool
`,
  'roles/nginx/templates/site.conf.j2':
    '{% for name in names %}{{ name }} {{ hostvars[name].ip }}{% endfor %}{% if gzip | default(false) %}on{% endif %}',
  'roles/unused/templates/old.j2': '{{ legacy }} {{ servers | map(attribute="rack") }}',
  'users.yml': '- name: ann\n  hosts: [a, b]\n',
  'broken.yml': '- hosts: web\n  tasks: [\n',
};

describe('plays', () => {
  const { plays } = indexOf(ESTATE);

  test('are told from other lists and from broken files', () => {
    expect(plays.map((play) => textOf(play.hosts))).toEqual(['"web:&prod:!web[0]"', '"{{ target }}"']);
  });

  test('have the terms of their patterns, each at its place', () => {
    expect(patternTerms(plays[0].hosts).map((term) => [term.operator, textOf(term.at), term.subscript])).toEqual([
      ['', 'web', undefined],
      ['&', 'prod', undefined],
      ['!', 'web', [0, 0]],
    ]);
    expect(patternTerms(plays[1].hosts)).toBeUndefined();
  });

  test('reach tasks through dependencies, includes and blocks, and stop at a file that includes itself', () => {
    expect(plays[0].run.roleUses.map(({ role }) => role?.path)).toEqual(['roles/base', 'roles/nginx', undefined]);
    expect(plays[0].run.tasks.map((task) => task.module)).toEqual([
      'command',
      'import_tasks',
      'template',
      'set_fact',
      'include_tasks',
    ]);
    const task = plays[0].run.tasks[2];
    expect(templateSources(task).map((name) => name.value)).toEqual(['site.conf.j2']);
    expect(task.conditions.map(textOf)).toEqual(['use_nginx', 'site is defined']);
    expect(task.parameters.flatMap((vars) => [...vars.entries.keys()])).toEqual(['port']);
  });

  test('know what they read, and how', () => {
    const read = (name) => plays[0].reads.get(name)?.[0];
    expect(read('use_nginx')).toMatchObject({ testedForTruth: true, optional: false, conditional: false });
    expect(read('tls')).toMatchObject({ testedForTruth: false, conditional: true });
    expect(read('gzip')).toMatchObject({ testedForTruth: true, optional: true });
    expect(read('ip')).toMatchObject({ throughHostvars: true });
    expect(plays[0].reads.get('site').every((each) => each.optional)).toBe(true);
    expect(textOf(read('ntp_server').at)).toBe('ntp_server');
    expect(['name', 'legacy', 'database_name'].map(read)).toEqual([undefined, undefined, undefined]);
    expect(plays[1].reads.has('database_name')).toBe(true);
  });
});

describe('the whole repository', () => {
  const index = indexOf(ESTATE);

  test.each([
    ['workers', 'default'],
    ['greeting', 'vars'],
    ['port', 'vars'],
    ['ready', 'set'],
    ['synced', 'result'],
  ])('assigns %s as %s', (name, kind) => {
    expect(index.assignmentsOf(name).map((assignment) => assignment.kind)).toEqual([kind]);
  });

  test('refers to names that no play reaches, but not to parts of names', () => {
    expect(['legacy', 'rack', 'workers', 'salutation', 'ntp', 'worker'].filter(index.refersTo)).toEqual([
      'legacy',
      'rack',
      'workers',
      'salutation',
    ]);
  });

  test('has loose variables files apart from those that a play names', () => {
    expect(index.looseFilesDefining('tier')).toEqual(['vars/secret-extra.yml']);
    expect(index.looseFilesDefining('zone')).toEqual([]);
    expect(index.looseFilesDefining('workers')).toEqual([]);
  });
});

describe('what happens at run time', () => {
  test.each([
    ['include_vars: group_vars/extra.yml', 'group_vars/extra.yml', 'group_vars/other.yml'],
    ['include_vars: "group_vars/{{ env }}/main.yml"', 'group_vars/prod', 'host_vars/prod'],
    ['include_vars: "{{ inventory_dir }}/group_vars/x-{{ a }}.yml"', 'inv/group_vars/x-1.yml', 'inv/group_vars/y.yml'],
    ['include_vars: { dir: group_vars/extra }', 'group_vars/extra/a.yml', 'group_vars/all/a.yml'],
    ['include_vars: "{{ ansible_os_family }}.yml"', 'vars/Debian.yml', 'inventory/group_vars/Debian.yml'],
    ['{ include_vars: "{{ item }}", with_first_found: [a.yml, b.yml] }', 'vars/b.yml', 'vars/c.yml'],
  ])('%s', (task, loaded, other) => {
    const index = withTasks(`    - ${task}\n`);
    expect([index.mayLoad(loaded), index.mayLoad(other)]).toEqual([true, false]);
  });

  test('groups and hosts are made', () => {
    const index = withTasks(
      '    - group_by: key=os_{{ ansible_distribution }}\n    - ansible.builtin.add_host: { name: "new-{{ n }}", groups: "a, b" }\n',
    );
    expect(['os_Debian', 'a', 'b', 'web', 'os'].filter(index.mayMakeGroup)).toEqual(['os_Debian', 'a', 'b']);
    expect(['new-1', 'old-1'].filter(index.mayAddHost)).toEqual(['new-1']);
  });
});
