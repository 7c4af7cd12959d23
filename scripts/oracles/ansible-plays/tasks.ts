import { site, type Case, type Files } from './case.js';

const task = (text: string): Files => site(`tasks:\n  - ${text.replaceAll('\n', '\n    ')}`);

function inTask(
  rule: string,
  name: string,
  wrong: string,
  right: string,
  says: RegExp,
  rest: Partial<Case> = {},
): Case {
  return { rule, name, wrong: task(wrong), right: task(right), says, ...rest };
}

const LOAD = { stage: 'load' } as const;
const INCLUDED = { ...LOAD, given: { 'more.yml': '- debug:\n' } };
const PINNED = { given: { 'requirements.txt': 'ansible-core==2.20.3\n' } };
const INVALID = /not a valid attribute/;
const CONFLICT = /conflicting action/;

const cases: readonly Case[] = [
  inTask(
    'ansible/unknown-keyword',
    'a loop on a block',
    'block: [debug: ]\nloop: [a]',
    'block: [debug: ]',
    INVALID,
    LOAD,
  ),
  inTask(
    'ansible/unknown-keyword',
    'become on an include',
    'include_tasks: more.yml\nbecome: false',
    'import_tasks: more.yml\nbecome: false',
    INVALID,
    INCLUDED,
  ),
  inTask('ansible/unknown-keyword', 'a misspelt loop', 'debug:\nwith_itmes: [a]', 'debug:\nwith_items: [a]', /itmes/),
  inTask(
    'ansible/conflicting-actions',
    'an argument beside its module',
    'debug:\nmsg: a',
    'debug:\n  msg: a',
    CONFLICT,
    LOAD,
  ),
  inTask('ansible/conflicting-actions', 'no module', 'name: a', 'debug:', /no module\/action/, LOAD),
  inTask(
    'ansible/wrong-shape',
    'two loops',
    'debug:\nloop: [a]\nwith_items: [b]',
    'debug:\nloop: [a]',
    /duplicate loop/,
    LOAD,
  ),
  {
    rule: 'ansible/wrong-shape',
    name: 'tasks as a mapping',
    wrong: site('tasks:\n  debug:'),
    right: task('debug:'),
    ...LOAD,
  },
  inTask(
    'ansible/unknown-module',
    'a typo',
    'ansible.builtin.debgu:',
    'ansible.builtin.debug:',
    /resolve module/,
    LOAD,
  ),
  inTask('ansible/unknown-argument', 'a typo', 'debug: mgs=a', 'debug: msg=a', /Unsupported parameters/),
  inTask(
    'ansible/missing-argument',
    'no assertion',
    'assert: { quiet: true }',
    'assert: { that: true }',
    /missing required/,
  ),
  inTask(
    'ansible/invalid-argument',
    'no boolean',
    'assert: { that: true, quiet: ture }',
    'assert: { that: true, quiet: "yes" }',
    /valid boolean/,
    { severity: 'warning' },
  ),
  inTask(
    'ansible/unbalanced-quotes',
    'an apostrophe',
    "debug: msg=it's",
    `debug: msg="it's"`,
    /splitting arguments/,
    LOAD,
  ),
  inTask('ansible/invalid-condition', 'one equals sign', 'debug:\nwhen: 1 = 1', 'debug:\nwhen: 1 == 1', /Syntax error/),
  inTask(
    'ansible/refused-condition',
    'a number',
    'debug:\nwhen: groups | length',
    'debug:\nwhen: groups | length > 0',
    /boolean result/,
    PINNED,
  ),
  inTask(
    'ansible/refused-condition',
    'braces inside',
    'debug:\nwhen: "{{ 1 }} == 1"',
    'debug:\nwhen: "{{ 1 == 1 }}"',
    /delimiters/,
    PINNED,
  ),
  inTask(
    'template/invalid-syntax',
    "another tool's braces",
    'debug: { msg: "{{.ID}}" }',
    'debug: { msg: !unsafe "{{.ID}}" }',
    /Syntax error/,
  ),
  {
    rule: 'ansible/role-argument',
    name: 'a value that is no choice',
    given: {
      ...site('roles: [app]'),
      'roles/app/tasks/main.yml': '- debug: { var: app_mode }\n',
      'roles/app/meta/argument_specs.yml': 'argument_specs:\n  main:\n    options:\n      app_mode: { choices: [a] }\n',
    },
    wrong: { 'group_vars/web.yml': 'app_mode: b\n' },
    right: { 'group_vars/web.yml': 'app_mode: a\n' },
    says: /Validation of arguments failed/,
  },
  ...Object.entries({
    type: '{ port: http }',
    'key too many': '{ port: 1, prot: 1 }',
    'key too few': '{ tls: a }',
  }).map(([name, item]): Case => ({
    rule: 'ansible/role-argument',
    name: `a nested ${name}`,
    given: {
      ...site('roles: [app]'),
      'roles/app/tasks/main.yml': '- debug: { var: sites }\n',
      'roles/app/meta/argument_specs.yml':
        'argument_specs:\n  main:\n    options:\n      sites: { type: list, elements: dict, options: { port: { type: int, required: true }, tls: {} } }\n',
    },
    wrong: { 'group_vars/web.yml': `sites: [${item}]\n` },
    right: { 'group_vars/web.yml': 'sites: [{ port: 80 }]\n' },
    says: /Validation of arguments failed/,
  })),
  {
    rule: 'ansible/unknown-argument',
    name: 'an argument under action',
    wrong: site('tasks:\n  - local_action: debug mesg=a'),
    right: site('tasks:\n  - local_action: debug msg=a\n  - action: { module: debug, msg: a }'),
    says: /Unsupported parameters/,
  },
  {
    rule: 'ansible/wrong-shape',
    name: 'a lone play without hosts',
    wrong: { 'site.yml': '- name: Web\n  tasks:\n    - ansible.builtin.debug:\n' },
    right: site('tasks:\n  - ansible.builtin.debug:'),
    stage: 'load',
    says: /hosts/,
  },
];

export default cases;
