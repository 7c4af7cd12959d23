import { describe, expect, test } from '@jest/globals';
import { readInventory, readSettings } from '../../src/ansible/index.js';
import { playbookIndex } from '../../src/ansible/playbooks/index.js';
import { playbookIn } from '../../src/ansible/playbooks/play.js';
import { Scope } from '../../src/ansible/playbooks/scope.js';
import { toPlain } from '../../src/core/value.js';
import { Database } from '../../src/workspace/database.js';
import { memoryWorkspace } from '../../src/workspace/overlay.js';

const PROBE = '{ debug: { var: x } }';
const play = (...lines) => ({ 'site.yml': `- hosts: web\n${lines.map((line) => `  ${line}\n`).join('')}` });
const ROLE = { 'roles/a/defaults/main.yml': 'x: default\n', 'roles/a/tasks/main.yml': '- ping:\n' };

function open(files) {
  const db = new Database(memoryWorkspace({ 'hosts.ini': '[web]\nweb1\n', ...files }));
  return { db, first: db.get(playbookIndex).plays[0] };
}

/** The variable at the play's first `debug`. */
function lookUp(files, name = 'x', extraVars = []) {
  const { db, first } = open(files);
  const inventory = readInventory(db, ['hosts.ini'], { settings: readSettings(db.read('ansible.cfg')), extraVars });
  const task = first.run.tasks.find(({ module }) => module === 'debug');
  return new Scope(db, inventory, first, task).lookUp(inventory.hosts.get('web1'), name);
}

function verdict(files, name) {
  const answer = lookUp(files, name);
  if (answer.state === 'unknown') return `unknown: ${answer.doubt.reason}`;
  if (answer.state === 'undefined') return 'undefined';
  return answer.winner.value.kind === 'unknown' ? answer.winner.layer : toPlain(answer.winner.value);
}

describe('a variable at a task', () => {
  test('has every level in order', () => {
    const files = {
      ...ROLE,
      ...play(
        'vars: { x: 1 }',
        'vars_prompt: [{ name: x }]',
        'vars_files: [f.yml]',
        'roles: [{ role: a, x: 1, vars: { x: 1 } }]',
      ),
      'hosts.ini': '[web]\nweb1 x=1\n[web:vars]\nx=1\n',
      'roles/a/tasks/main.yml':
        '- set_fact: { x: 1 }\n- include_vars: more.yml\n- { debug: { var: x }, vars: { x: 1 } }\n',
    };
    for (const path of ['f', 'e', 'group_vars/web', 'host_vars/web1', 'roles/a/vars/main', 'roles/a/vars/more'])
      files[`${path}.yml`] = 'x: 1\n';
    const { winner, beaten } = lookUp(files, 'x', ['e.yml']);
    expect([winner, ...beaten].map(({ layer }) => layer).join(' ')).toBe(
      'extra-vars parameters set-fact include-vars task-vars role-entry role-vars vars-files prompt play-vars ' +
        'host-vars inline-host group-vars inline-group role-defaults',
    );
  });

  const inTasks = (...tasks) => ({ ...ROLE, ...play(`tasks: [${tasks.join(', ')}]`) });
  const inner = { 'inner.yml': '- { debug: { var: x }, vars: { x: inner } }\n' };
  test.each([
    ['a listed role reaches earlier tasks', { ...ROLE, ...play(`pre_tasks: [${PROBE}]`, 'roles: [a]') }, 'default'],
    ['an imported role does too', inTasks(PROBE, '{ import_role: { name: a } }'), 'default'],
    ['an included role is private', inTasks('{ include_role: { name: a } }', PROBE), 'undefined'],
    ['unless it is public', inTasks('{ include_role: { name: a, public: true } }', PROBE), 'default'],
    ['and then only afterwards', inTasks(PROBE, '{ include_role: { name: a, public: true } }'), 'undefined'],
    [
      'private_role_vars hides a listed role',
      { ...ROLE, ...play('roles: [a]', `tasks: [${PROBE}]`), 'ansible.cfg': '[defaults]\nprivate_role_vars = yes\n' },
      'undefined',
    ],
    [
      'a private role sees its dependency',
      {
        ...inTasks('{ include_role: { name: b } }'),
        'roles/b/meta/main.yml': 'dependencies: [a]\n',
        'roles/b/tasks/main.yml': `- ${PROBE}\n`,
      },
      'default',
    ],
    [
      'defaults_from replaces the main file',
      {
        ...inTasks('{ import_role: { name: a, defaults_from: other } }', PROBE),
        'roles/a/defaults/other.yml': 'x: other\n',
      },
      'other',
    ],
    [
      "an import's vars lose to the task's",
      { ...inner, ...inTasks('{ import_tasks: inner.yml, vars: { x: outer } }') },
      'inner',
    ],
    [
      "an include's vars beat them",
      { ...inner, ...inTasks('{ include_tasks: inner.yml, vars: { x: outer } }') },
      'outer',
    ],
    ['a result is there afterwards', inTasks('{ ping: , register: x }', PROBE), 'set-fact'],
    ['but not surely before', inTasks(PROBE, '{ ping: , register: x }'), 'unknown: task'],
    [
      'a loop reaches what it includes',
      { ...inner, ...inTasks('{ include_tasks: inner.yml, loop: [1], loop_control: { loop_var: x } }') },
      'loop',
    ],
    ['an absent role may set it', play('roles: [absent]', `tasks: [${PROBE}]`), 'unknown: unfollowed'],
    ['so may a templated include', inTasks('{ include_vars: "{{ os }}.yml" }', PROBE), 'unknown: unfollowed'],
    ['or a loose file', { ...inTasks(PROBE), 'prod.yml': 'x: 1\n' }, 'unknown: file'],
    [
      'or an encrypted one',
      { ...inTasks(PROBE), 'group_vars/web.yml': '$ANSIBLE_VAULT;1.1;AES256\n6162\n' },
      'unknown: inventory',
    ],
  ])('%s', (_, files, expected) => {
    expect(verdict(files, 'x')).toBe(expected);
  });

  test('may come from Ansible', () => {
    expect(['inventory_hostname', 'ansible_fqdn'].map((name) => verdict(inTasks(PROBE), name))).toEqual([
      'web1',
      'unknown: fact',
    ]);
  });
});

describe('a run', () => {
  const stateOf = ({ name, state, reason }) => `${name} ${reason ?? state}`;

  test('records each reference', () => {
    const { db, first } = open({
      'ansible.cfg': '[defaults]\nroles_path = ours\n',
      'ours/a/tasks/main.yml': '- import_tasks: gone.yml\n- include_tasks: /etc/more.yml\n',
      'theirs/a/tasks/main.yml': '- ping:\n',
      'second.yml': 'x: 1\n',
      'all.yml': '- import_playbook: site.yml\n- import_playbook: lost.yml\n',
      ...play('vars_files: [[first.yml, second.yml], "{{ env }}.yml"]', 'roles: [a, b, acme.tools.c]'),
    });
    expect(first.varsFiles.map(stateOf)).toEqual(['second.yml found', '{{ env }}.yml template']);
    expect(first.run.references.map(stateOf)).toEqual([
      'a found',
      'gone.yml missing',
      '/etc/more.yml outside',
      'b missing',
      'acme.tools.c collection',
    ]);
    expect(db.get(playbookIn, db.read('all.yml')).map(({ imports }) => stateOf(imports))).toEqual([
      'site.yml found',
      'lost.yml missing',
    ]);
  });

  test('has its handlers last, and knows what encloses each task', () => {
    const { first } = open({
      ...ROLE,
      'roles/a/handlers/main.yml': '- service: name=a\n',
      ...play('roles: [a]', `tasks: [{ block: [], rescue: [${PROBE}] }]`),
    });
    expect(
      first.run.tasks.map(({ section, module, enclosing }) =>
        [section, module, ...enclosing.map(({ kind }) => kind)].join(' '),
      ),
    ).toEqual(['roles ping role', 'tasks debug rescue', 'handlers service role']);
  });
});
