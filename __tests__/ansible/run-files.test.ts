import { describe, expect, test } from '@jest/globals';
import { checkFiles, places, type Files } from '../support/rule-tester.js';

const BROKEN_VARIABLES = 'a: 1\nb: {{ a }}/x\n';
const BROKEN_TASKS = '- ping:\n- debug:\n    msg: {{ a }}/x\n';
const site = (body: string): Files => ({ 'site.yml': `- hosts: all\n${body}\n` });
const task = (line: string): Files => site(`  tasks:\n    - ${line}`);
const ROLE = { ...site('  roles: [app]'), 'roles/app/tasks/main.yml': '- ping:\n' };
const COPY = task('copy: { src: app.yml, dest: /etc/app.yml }');
const RENDER = task('template: { src: app.j2, dest: /etc/app.yml }');

describe('the files of a run', () => {
  test.each<[string, Files, string]>([
    ['a playbook', task('debug:\n        msg: {{ a }}/x'), 'error syntax/yaml site.yml:4'],
    [
      'a playbook that opens with a merge marker',
      { 'site.yml': '<<<<<<< HEAD\n- hosts: a\n=======\n- hosts: b\n>>>>>>> topic\n  roles: [app]\n' },
      'error syntax/yaml site.yml:1',
    ],
    [
      'vars_files',
      { ...site('  vars_files: [a.yml]\n  tasks: []'), 'a.yml': BROKEN_VARIABLES },
      'error syntax/yaml a.yml:2',
    ],
    [
      'a folder of variables',
      { ...task('include_vars: { dir: x }'), 'x/a.yml': BROKEN_VARIABLES },
      'error syntax/yaml x/a.yml:2',
    ],
    [
      'defaults',
      { ...ROLE, 'roles/app/defaults/main.yml': BROKEN_VARIABLES },
      'error syntax/yaml roles/app/defaults/main.yml:2',
    ],
    [
      'handlers',
      { ...ROLE, 'roles/app/handlers/main.yml': BROKEN_TASKS },
      'error syntax/yaml roles/app/handlers/main.yml:3',
    ],
    ['an unused role', { 'roles/old/tasks/main.yml': BROKEN_TASKS }, 'warning syntax/yaml roles/old/tasks/main.yml:3'],
    [
      'variables without an inventory',
      { ...ROLE, 'group_vars/web.yml': BROKEN_VARIABLES },
      'error syntax/yaml group_vars/web.yml:2',
    ],
    [
      'requirements',
      { ...ROLE, 'requirements.yml': '- src: a.b\n- src: "c.d\n' },
      'error syntax/yaml requirements.yml:2',
    ],
    ['a copied file', { ...COPY, 'files/app.yml': 'a: 1\nb: "x\n' }, 'warning syntax/yaml files/app.yml:2'],
    [
      'a template of YAML',
      { ...RENDER, 'app.j2': 'a: {{ ansible_host }}\n{% if 1 %}\nb: "x\n{% endif %}\n' },
      'warning syntax/yaml app.j2:3',
    ],
    ['a repeated keyword', task('ping:\n      tags: a\n      tags: b'), 'warning ansible/duplicate-key site.yml:5'],
    [
      'a repeated key in a copied file',
      { ...COPY, 'app.yml': 'a: 1\na: 2\n' },
      'warning ansible/duplicate-key app.yml:2',
    ],
  ])('finds the fault in %s', async (_, files, place) => {
    expect(places(await checkFiles(files))).toEqual([place]);
  });

  test('blames the program on the host for a repeated key in a copied file', async () => {
    const { findings } = await checkFiles({ ...COPY, 'app.yml': 'a: 1\na: 2\n' });
    expect(findings[0]?.help).toContain('on the host');
  });

  test.each<[string, Files]>([
    [
      'an installed role',
      { ...ROLE, 'roles/app/meta/.galaxy_install_info': '', 'roles/app/vars/main.yml': BROKEN_VARIABLES },
    ],
    ['a collection', { ...ROLE, 'collections/ansible_collections/a/b/roles/c/tasks/main.yml': BROKEN_TASKS }],
    ['a copied template of another tool', { ...COPY, 'app.yml': BROKEN_VARIABLES }],
    ['a template that prints lines', { ...RENDER, 'app.j2': 'a:\n{{ ansible_facts | to_nice_yaml }}\n' }],
    ['keys that a template prints', { ...RENDER, 'app.j2': '{{ ansible_host }}: 1\n{{ ansible_user }}: 2\n' }],
    ["another tool's tasks folder", { 'ci/tasks/main.yml': BROKEN_VARIABLES }],
    ['an encrypted file', { ...ROLE, 'roles/app/vars/main.yml': '$ANSIBLE_VAULT;1.1;AES256\n6162\n' }],
  ])('leaves %s alone', async (_, files) => {
    expect(places(await checkFiles(files))).toEqual([]);
  });

  test('lists valid files as scanned', async () => {
    const { files } = await checkFiles({
      ...ROLE,
      'roles/app/tasks/main.yml': '- template: { src: a.j2, dest: /a }\n',
      'roles/app/templates/a.j2': "{% include 'b.j2' %}\n",
      'roles/app/templates/b.j2': 'b\n',
      'roles/app/templates/unused.j2': 'c\n',
    });
    expect(files.scanned?.map(({ file }) => file)).toEqual([
      'roles/app/tasks/main.yml',
      'roles/app/templates/a.j2',
      'roles/app/templates/b.j2',
      'site.yml',
    ]);
  });

  test('says where includes nest too deeply to follow', async () => {
    const chain = Array.from({ length: 40 }, (_, step) => [`t${step}.yml`, `- include_tasks: t${step + 1}.yml\n`]);
    const files = { ...task('include_tasks: t0.yml'), ...(Object.fromEntries(chain) as Files) };
    expect(places(await checkFiles(files))).toEqual(['warning template/limit site.yml:1']);
  });

  test('ends where templates include each other', async () => {
    const files = {
      ...RENDER,
      'app.j2': "{% include 'b.j2' %}\n",
      'b.j2': "{% if 0 %}{% include 'app.j2' %}{% endif %}\n",
    };
    expect(places(await checkFiles(files))).toEqual([]);
  });
});
