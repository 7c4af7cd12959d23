import { testRule } from '../../support/rule-tester.js';
import { flagged, pinned, play, task, VARS } from './tasks.js';

const error = { severity: 'error' } as const;
const warning = { severity: 'warning' } as const;

testRule('ansible/unknown-keyword', {
  valid: {
    'keywords of other releases': play('user: deploy\nsudo: true\nvalidate_argspec: true\ntasks:\n  - ping:'),
    'a lookup of its own': task('ping:\nwith_itemz: [a]', { 'lookup_plugins/itemz.py': '' }),
    'become under apply': task('include_tasks:\n  file: a.yml\n  apply: { become: true }', { 'a.yml': '- ping:\n' }),
    'become on an import': task('import_tasks: a.yml\nbecome: true', { 'a.yml': '- ping:\n' }),
    'listen on a handler': play('handlers:\n  - ping:\n    listen: restart'),
    'a lenient configuration': task('include_tasks: a.yml\nbecome: true', {
      'a.yml': '- ping:\n',
      'ansible.cfg': '[defaults]\ninventory = hosts.ini\ninvalid_task_attribute_failed = false\n',
    }),
  },
  invalid: {
    'a typo in a play': flagged(play('task:\n  - ping:'), 2, { ...error, message: 'did you mean "tasks"' }),
    'a loop on a block': flagged(task('block:\n  - ping:\nloop: [a]'), 5, { help: 'cannot loop' }),
    'a misspelt loop': flagged(task('ping:\nwith_itmes: [a]'), 4, { message: '"with_items"' }),
    'a typo in loop_control': flagged(task('ping:\nloop: [a]\nloop_control: { lable: a }'), 5),
    'listen on a task': flagged(task('ping:\nlisten: restart'), 4, error),
    'become on an include': flagged(task('include_tasks: a.yml\nbecome: true', { 'a.yml': '- ping:\n' }), 4, error),
    'sudo in a recent release': flagged(task('ping:\nsudo: true', pinned('2.17.6')), 4),
    'a role that no play uses': flagged(
      task('ping:', { 'roles/old/tasks/main.yml': '- block: []\n  loop: [a]\n' }),
      'roles/old/tasks/main.yml:2',
      warning,
    ),
  },
});

testRule('ansible/conflicting-actions', {
  valid: {
    'a module of a collection': task('name: a\nacme.web.site: { name: a }\nasync: 5\npoll: 0'),
    local_action: task('local_action: command uptime\nwith_custom: [a]'),
  },
  invalid: {
    'two modules': flagged(task('ping:\ncommand: uptime'), 4, { ...error, message: 'two actions' }),
    'an argument that is a module too': flagged(task('group: www\nfile: { path: /a }'), 3, {
      message: 'argument of file',
    }),
    'a misspelt keyword before the module': flagged(task('whn: a\nping:'), 3, { message: 'did you mean "when"' }),
    'no module': flagged(task('name: a\nwhen: true'), 3, { message: 'no module' }),
  },
});

const entry = (line: string, main = '- ping:\n') =>
  play(`roles:\n  - role: app\n    ${line}`, { 'roles/app/tasks/main.yml': main });

testRule('ansible/keyword-as-parameter', {
  valid: {
    'a parameter': entry('app_port: 80'),
    'a name that the role reads': entry('tag: v1', '- debug: { var: tag }\n'),
  },
  invalid: {
    'a typo': flagged(entry('whn: false'), 4, { message: '"when"' }),
    'a keyword of plays': flagged(entry('vars_files: [a.yml]'), 4),
  },
});

testRule('ansible/wrong-shape', {
  valid: {
    'empty sections': play('vars:\ntasks:\nroles: []'),
    'vars as a list, with no pin': play('vars:\n  - a: 1\ntasks: []'),
  },
  invalid: {
    'a lone play without hosts': flagged({ 'site.yml': '- name: Web\n  tasks:\n    - ansible.builtin.ping:\n' }, 1),
    'tasks without a dash': flagged(play('tasks:\n  ping:'), 2, error),
    'a task that is text': flagged(task('ping'), 3),
    'vars as text': flagged(play('vars: a=1\ntasks: []'), 2),
    'vars as a list in 2.18': flagged(play('vars:\n  - a: 1\ntasks: []', pinned('2.18.1')), 2),
    'two loops': flagged(task('ping:\nloop: [a]\nwith_items: [b]'), 5),
    'no hosts': flagged(task('ping:', { 'site.yml': '- name: a\n  become: true\n  tasks: []\n' }), 1),
  },
});

testRule('ansible/unknown-module', {
  valid: {
    'a redirected name': task('ansible.builtin.yum: { name: a }'),
    'a short name': task('deploy_site:'),
    'include, with no pin': task('include: a.yml', { 'a.yml': '- ping:\n' }),
  },
  invalid: {
    'a typo': flagged(task('ansible.builtin.comand: uptime'), 3, { ...error, message: 'ansible.builtin.command' }),
    'a typo in the collection': flagged(task('ansible.buildin.ping:'), 3, { message: '"ansible.builtin.ping"' }),
    'include in 2.16': flagged(task('include: a.yml', { 'a.yml': '- ping:\n', ...pinned('2.16.3') }), 3),
  },
});

testRule('ansible/unknown-argument', {
  valid: {
    'the module of an action': task('local_action: { module: file, path: /a }'),
    'aliases and spaces in braces': task('file: dest={{ a | default("x=1", true) }} state=touch'),
    'a command with "="': task('shell: make target=all'),
    'modules that take any key': task('package: { name: a, update_cache: true }'),
    "copy's arguments on template": task('template: { src: /a, dest: /b, directory_mode: "0755" }'),
    'a module of its own': task('git: { depht: 1 }', { 'library/git.py': '' }),
    'an old argument, with no pin': task('shell: uptime\nargs: { warn: false }'),
  },
  invalid: {
    'an action as text': flagged(task('local_action: file path=/a onwer=b'), 3),
    'an action as a mapping': flagged(task('action: { module: file, path: /a, onwer: b }'), 3),
    'a typo': flagged(task('git: { repo: a, dest: b, depht: 1 }'), 3, { ...error, message: '"depth"' }),
    'a typo in text': flagged(task('file: >\n  path=/a\n  onwer=www'), 5),
    'a keyword': flagged(task('file:\n  path: /a\n  become: true'), 5, { help: 'keyword of the task' }),
    'a task that may not run': flagged(task('file: { path: /a, onwer: b }\nwhen: false'), 3, warning),
    'an old argument in 2.17': flagged(task('shell: uptime\nargs: { warn: false }', pinned('2.17.6')), 4),
  },
});

testRule('ansible/missing-argument', {
  valid: {
    'an alias under args': task('file: state=touch\nargs: { dest: /a }'),
    'arguments in a variable': task('file:\nargs: "{{ options }}"'),
    module_defaults: play('module_defaults:\n  file: { path: /a }\ntasks:\n  - file: { state: touch }'),
  },
  invalid: {
    'no destination': flagged(task('get_url: url=https://example.org/a'), 3, { ...error, message: '"dest"' }),
  },
});

testRule('ansible/invalid-argument', {
  valid: {
    'a boolean among choices': task('apt: upgrade=yes update_cache=True'),
    'a template': task('file: { path: /a, state: "{{ state }}" }'),
    'a pattern': task('lineinfile: { path: /a, line: b, insertafter: "^c" }'),
    'any method': task('uri: { url: "https://example.org", method: PROPFIND }'),
  },
  invalid: {
    'a choice': flagged(task('service: name=a state=restart'), 3, { ...error, help: 'restarted' }),
    'a boolean': flagged(task('service: { name: a, enabled: ture }'), 3, { message: '"true"' }),
  },
});

testRule('ansible/unbalanced-quotes', {
  valid: {
    'one kind inside the other': task(`shell: echo "it's" \\"`),
    'text under cmd': task("shell:\n  cmd: ls # it's fine"),
  },
  invalid: { 'an apostrophe in a comment': flagged(task("shell: |\n  ls\n  # it's done"), 5, error) },
});

const requiring = (text: string) => task('ping:', { 'requirements.yml': text });

testRule('ansible/invalid-requirement', {
  valid: {
    'both sections': requiring(
      'roles:\n  - src: acme.web\n    version: 1.2\ncollections:\n  - acme.db\n  - name: ./a.tar.gz\n',
    ),
    'the old list': requiring('- src: acme.web\n- include: more.yml\n'),
  },
  invalid: {
    'a misspelt section': flagged(requiring('roles: []\ncolections: []\n'), 'requirements.yml:2', error),
    'a misspelt key': flagged(requiring('- src: acme.web\n  verison: v1\n'), 'requirements.yml:2', warning),
    'a version that is a number': flagged(requiring('- src: acme.web\n  version: 1.10\n'), 'requirements.yml:2'),
    'a module for a collection': flagged(requiring('collections:\n  - ansible.posix.mount\n'), 'requirements.yml:2'),
  },
});

const specifying = (option: string, values: string, body = 'roles: [app]') =>
  play(body, {
    [VARS]: `${values}\n`,
    'roles/app/tasks/main.yml': '- debug: { var: app_mode }\n',
    'roles/app/tasks/other.yml': '- ping:\n',
    'roles/app/meta/argument_specs.yml': `argument_specs:\n  main:\n    options:\n      app_mode: ${option}\n`,
  });

const NESTED = '{ type: list, elements: dict, options: { port: { type: int, required: true }, tls: {} } }';

testRule('ansible/role-argument', {
  valid: {
    'nested options': specifying(NESTED, 'app_mode: [{ port: 80 }]'),
    'text that converts': specifying('{ type: int }', 'app_mode: "80"'),
    'a template': specifying('{ choices: [a] }', 'app_mode: "{{ group_names[0] }}"'),
    'a parameter that wins': specifying('{ choices: [a] }', 'app_mode: b', 'roles: [{ role: app, app_mode: a }]'),
    'another entry point': specifying(
      '{ required: true }',
      'x: 1',
      'tasks:\n  - import_role: { name: app, tasks_from: other }',
    ),
  },
  invalid: {
    'a nested type': flagged(specifying(NESTED, 'app_mode: [{ port: http }]'), `${VARS}:1`, {
      message: 'app_mode.port',
    }),
    'a nested key too many': flagged(specifying(NESTED, 'app_mode: [{ prot: 80 }]'), `${VARS}:1`, {
      message: 'not an option',
    }),
    'a nested key too few': flagged(specifying(NESTED, 'app_mode: [{ tls: a }]'), `${VARS}:1`, {
      message: 'is required',
    }),
    'another choice': flagged(specifying('{ choices: [a] }', 'app_mode: b'), `${VARS}:1`, error),
    'another type': flagged(specifying('{ type: int }', 'app_mode: [1]'), `${VARS}:1`, { message: 'a list' }),
    'a required one': flagged(specifying('{ required: true }', 'x: 1'), 2, {
      ...warning,
      message: '"web1" and "web2"',
    }),
  },
});

const META = 'roles/app/meta/main.yml';
const withMeta = (text: string, body = 'roles: [app]') =>
  play(body, { [META]: text, 'roles/app/tasks/main.yml': '- ping:\n', 'roles/base/tasks/main.yml': '- ping:\n' });

testRule('ansible/invalid-role-meta', {
  valid: {
    'the usual keys': withMeta('galaxy_info: { author: a }\nallow_duplicates: true\ndependencies: [base]\n'),
    'no dependencies': withMeta('dependencies:\n'),
    'an empty list': withMeta('[]\n'),
  },
  invalid: {
    'a bare list': flagged(withMeta('- role: base\n'), `${META}:1`, error),
    'a misspelt key': flagged(withMeta('dependancies: [base]\n'), `${META}:1`, { message: '"dependencies"' }),
    'a lost dash': flagged(withMeta('dependencies:\n  role: base\n'), `${META}:1`, { message: 'must be a list' }),
    'a role that no play uses': flagged(withMeta('- role: base\n', 'tasks: []'), `${META}:1`, warning),
  },
});

testRule('ansible/keyword-as-argument', {
  valid: {
    'arguments that are keywords too': task('acme.web.site: { tags: [a], timeout: 5, register: true }'),
    'a fact that is named like a loop': task('set_fact: { with_tls: a }'),
    'a module of its own': task('schedule: { when: noon }', { 'library/schedule.py': '' }),
    'the keyword as well': task('acme.web.job: { when: noon }\nwhen: true'),
  },
  invalid: {
    'a loop': flagged(task('acme.web.site:\n  name: a\n  loop: [a]'), 5, { help: 'Unsupported' }),
    'a condition': flagged(task('set_fact:\n  a: 1\n  when: false'), 5, { help: 'becomes a variable' }),
  },
});

testRule('ansible/invalid-keyword', {
  valid: { 'a templated boolean': task('ping:\nbecome: "{{ true }}"') },
  invalid: { 'a templated register': flagged(task('ping:\nregister: "out_{{ inventory_hostname }}"'), 4) },
});
