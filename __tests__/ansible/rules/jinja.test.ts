import { testRule } from '../../support/rule-tester.js';
import { flagged, pinned, play, task, variables, VARS, when } from './tasks.js';

const TEMPLATE = 'templates/a.j2';
const rendering = (text: string, more = '') => task(`template: { src: a.j2, dest: /a${more} }`, { [TEMPLATE]: text });
const recent = pinned('2.19.3');

testRule('template/invalid-syntax', {
  valid: {
    'a file that a glob leaves out': task('template: { src: "{{ item }}", dest: /etc/ }\nwith_fileglob: conf/*.j2', {
      'files/conf/a.tmpl': '{{ .A }}\n',
    }),
    'a template that nothing renders': task('ping:', { [TEMPLATE]: '{{ .Name }}' }),
    'other delimiters': rendering('{{ .Name }}', ', variable_start_string: "[%"'),
    'a header': rendering('#jinja2:variable_start_string:"[%"\n{{ .Name }}'),
    'raw text': rendering('{% raw %}{{ .Name }}{% endraw %}'),
    'the tag of an extension': rendering('{% for a in [1] %}{% break %}{% endfor %}'),
    'unsafe text': task('command: !unsafe docker ps --format {{.ID}}'),
    'named arguments last': variables(`a: "{{ lookup('env', 'A', default='b') }}"`),
    'the tag of a configured extension': {
      ...rendering("{% now 'utc' %}"),
      'ansible.cfg': '[defaults]\ninventory = hosts.ini\njinja2_extensions = jinja2_time.TimeExtension\n',
    },
    'templates that a name with a variable cannot mean': task(
      'template: { src: "site-{{ inventory_hostname }}.j2", dest: /a }',
      {
        'templates/site-web1.j2': 'a',
        'templates/site-web2.j2': 'a',
        'templates/other.j2': '{{ .Name }}',
      },
    ),
    "another tool's plugin": task('ping:', { 'tool.yml': 'plugin: acme.tools.render\nname: "{{ .Name }}"\n' }),
  },
  invalid: {
    'an argument after a named one': flagged(task(`debug:\n  msg: "{{ lookup('env', default='b', 'A') }}"`), 4, {
      message: 'follows one with a name',
      severity: 'error',
    }),
    'a condition without if': flagged(rendering('{% a != "" %}b{% endif %}'), `${TEMPLATE}:1`, {
      message: 'is "if" missing',
      severity: 'error',
    }),
    'an assignment without set': flagged(rendering('{% a = 1 %}'), `${TEMPLATE}:1`, { message: 'is "set" missing' }),
    'a misspelt tag': flagged(rendering('{% inclde "b" %}'), `${TEMPLATE}:1`, { message: '"include"' }),
    'a tag that no extension is there for': flagged(rendering('{% enabled %}a{% endif %}'), `${TEMPLATE}:1`, {
      severity: 'warning',
    }),
    'two separate faults': { files: rendering("{{ a] }}\nb\n{{ c['d] }}\n"), at: [`${TEMPLATE}:1`, `${TEMPLATE}:3`] },
    "another tool's braces, once": flagged(rendering('{{ .A }}\n'.repeat(4)), `${TEMPLATE}:1`),
    'a template that a variable names': flagged(
      task("template: { src: \"{{ lookup('env', 'SITE') }}.conf.j2\", dest: /a }", {
        'templates/sites/a.conf.j2': '{{ a b }}',
      }),
      'templates/sites/a.conf.j2:1',
      { severity: 'warning' },
    ),
    'the config of an inventory plugin': flagged(
      task('ping:', { 'lab.proxmox.yml': 'plugin: community.proxmox.proxmox\nurl: "{{ a b }}"\n' }),
      'lab.proxmox.yml:2',
      { severity: 'warning' },
    ),
    'a quote that a later line closes': flagged(
      task('template: { src: a.j2, dest: /a }', { 'a.j2': "{% if a.get('b) %}\nb = '{{ a.b }}'\n{% endif %}\n" }),
      'a.j2:1',
      { message: 'a quote is never closed' },
    ),
    'the message of an assert': flagged(task('assert:\n  that: true\n  fail_msg: "{{ a b }}"'), 5),
    'a template that a glob finds': flagged(
      task('template: { src: "{{ item }}", dest: /etc/ }\nwith_fileglob: conf/*.j2', {
        'files/conf/a.j2': '{{ a b }}\n',
      }),
      'files/conf/a.j2:1',
    ),
    'a rendered file': flagged(rendering("a\n{% if b.get('c) %}{% endif %}\n"), `${TEMPLATE}:2`, { severity: 'error' }),
    'a command': flagged(task('command: docker ps --format {{.ID}}'), 3, { severity: 'error' }),
    'a task that may not run': flagged(task('command: echo {{.ID}}\nwhen: false'), 3, { severity: 'warning' }),
    "a play's variable": flagged(play('vars:\n  a: "{{ b | }}"\ntasks: []'), 3),
  },
});

testRule('template/reference-cycle', {
  valid: {
    'the value in the inventory': play('vars:\n  a: "{{ hostvars.web1.a }}"\ntasks: []'),
    set_fact: task('set_fact:\n  a: "{{ a | default([]) + [1] }}"'),
    'a value from the command line': play('vars:\n  a: "{{ a }}"\ntasks: []'),
  },
  invalid: {
    'a default for itself': flagged(play('vars:\n  a: "{{ a | default(1) }}"\ntasks: []'), 3),
    "a role's parameter": flagged(
      play('roles:\n  - role: app\n    sites: "{{ sites }}"', {
        'roles/app/tasks/main.yml': '- debug: { var: sites }\n',
      }),
      4,
    ),
  },
});

testRule('template/missing-brace', {
  valid: { 'nested code': rendering('x = {"a": { b }}\n'), "the shell's braces": variables('a: "${b:-${c}}"') },
  invalid: {
    'one too few': flagged(variables('a: "{b.c }}"'), `${VARS}:1`, { fixed: { [VARS]: 'a: "{{b.c }}"\n' } }),
    'one too few in a file': flagged(rendering('{{ 1 }}\nport { port | int }}\n'), `${TEMPLATE}:2`),
    'one too many': flagged(variables('a: "{{ 1 }}}"'), `${VARS}:1`, { fixed: { [VARS]: 'a: "{{ 1 }}"\n' } }),
  },
});

testRule('template/unknown-filter', {
  valid: {
    'moved and far names': when('1 | ipaddr | acme.web.lenght | frobnicate | to_toml'),
    'a filter of its own': when('1 | lenght', { 'filter_plugins/a.py': "{'lenght': len}" }),
    'a branch that is never taken': rendering('{% if false %}{{ 1 | lenght }}{% endif %}'),
    'a test as a filter, with no pin': when('1 | changed'),
  },
  invalid: {
    'a filter': flagged(when('a | deafult(true)'), 4, { message: '"default"' }),
    'a test': flagged(when('a is defind'), 4, { message: 'no test' }),
    'a test that select names': flagged(rendering("{{ [] | select('equalt', 1) }}"), `${TEMPLATE}:1`),
    'a filter as a test': flagged(when('1 is bool'), 4, { message: 'a filter, not a test' }),
    'a test as a filter': flagged(when('1 | changed', recent), 4),
  },
});

testRule('ansible/invalid-condition', {
  valid: { 'braces, with no pin': when('"{{ 1 }} == 1"'), 'a boolean': when('true') },
  invalid: {
    'a stray bracket': flagged(when('(1 == 1))'), 4, { severity: 'error' }),
    'an assertion': flagged(task('assert:\n  that:\n    - 1 == 1\n    - 1 && 2'), 6, { severity: 'warning' }),
  },
});

testRule('ansible/constant-condition', {
  valid: {
    'two comparisons': when("a == 'x' or a == 'y'"),
    'a fallback': when("(a == 1 and 'x' or 'y') == b"),
    'a name in braces': when(`"'{{ a }}' is defined"`),
  },
  invalid: {
    'bare text': flagged(when("a == 'x' or 'y'"), 4),
    'two inequalities': flagged(when("a != 'x' or a != 'y'"), 4, { message: 'always true' }),
    'two equalities': flagged(when("a == 'x' and a == 'y'"), 4, { message: 'never true' }),
    'inner quotes': flagged(when(`'"a == b"'`), 4),
    'a quoted name': flagged(when(`"'a' is defined"`), 4),
    'a mapping': flagged(when('\n  a: true'), 5),
  },
});

testRule('ansible/refused-condition', {
  valid: {
    'no pin': when('groups | length'),
    'an older pin': when('groups | length', pinned('2.18.1')),
    'the setting': when('groups | length', {
      ...recent,
      'ansible.cfg': '[defaults]\ninventory = hosts.ini\nallow_broken_conditionals = true\n',
    }),
    booleans: when('not groups | length and a | bool', { ...recent, [VARS]: 'a: "yes"\n' }),
    'braces around all of it': when('"{{ 1 == 1 }}"', recent),
  },
  invalid: {
    'a length': flagged(when('groups | length', recent), 4, { severity: 'error' }),
    'a variable with text': flagged(when('a is defined and a', { ...recent, [VARS]: 'a: web\n' }), 4, {
      severity: 'warning',
    }),
    'braces inside': flagged(when('"{{ 1 }} == 1"', recent), 4, { message: 'braces' }),
  },
});

testRule('ansible/bare-loop-variable', {
  valid: { 'one word': task('ping:\nwith_items: nginx'), 'a pattern': task('ping:\nwith_fileglob: groups') },
  invalid: {
    'a variable': flagged(task('ping:\nwith_items: users', { [VARS]: 'users: [a]\n' }), 4),
    'the habit of a repository for Ansible 1': {
      files: play(`tasks:\n${'  - ping:\n    with_items: users\n'.repeat(5)}`, { [VARS]: 'users: [a]\n' }),
      at: [4, 6, 8, 10, 12].map((line) => `site.yml:${line}`),
      severity: 'notice',
    },
    'any text under loop': flagged(task('ping:\nloop: users'), 4, { help: 'fails' }),
  },
});

testRule('ansible/impossible-fact', {
  valid: {
    'a rare family': when("ansible_os_family == 'Rocky'"),
    'a wrong value beside the right one': when("ansible_os_family in ['Debian', 'Ubuntu']"),
    'converted facts': when(
      "ansible_distribution | lower == 'ubuntu' and ansible_distribution_major_version | int > 7",
    ),
  },
  invalid: {
    'a distribution for a family': flagged(when("ansible_os_family == 'Ubuntu'"), 4, { message: '"Debian"' }),
    'the wrong case': flagged(when("ansible_facts['distribution'] in ['Centos']"), 4, { message: '"CentOS"' }),
    'a number': flagged(when('ansible_distribution_major_version == 7'), 4),
  },
});

testRule('template/invalid-operation', {
  valid: { 'one of two macros': rendering('{% macro a(b) %}{% endmacro %}{{ (a or a)(1) }}') },
  invalid: {
    'two tests in brackets': flagged(when('(1 == 1 and 2 < 3) (1 == 2)'), 4, { message: 'no operator' }),
    'brackets after "defined"': flagged(when('groups is defined (1 == 2)'), 4, { message: 'no operator' }),
  },
});

const comparing = (text: string, more = '') =>
  play(`tasks:\n  - command: { cmd: id${more} }\n    register: out\n  - ping:\n    when: out.stdout == "${text}"`);

testRule('ansible/misread-result', {
  valid: {
    'output that keeps its end': comparing('a\\n', ', strip_empty_ends: false'),
    'one round of a loop': task('command: "id {{ item }}"\nloop: [a]\nregister: out\nchanged_when: out.rc == 0'),
    'two lines': comparing('a\\nb'),
  },
  invalid: {
    'a final line break': flagged(comparing('a\\n'), 6, { message: 'line break' }),
    "the task's own condition": flagged(task("command: id\nregister: out\nfailed_when: out.rc != '0'"), 5),
  },
});

testRule('ansible/constant-condition', {
  valid: {
    'a switch that is named like text': when('use_token | bool', { [VARS]: 'use_token: "{{ groups.web }}"\n' }),
    'a boolean as text': when('api_token | bool', { [VARS]: 'api_token: "no"\n' }),
  },
  invalid: {
    'a password as a boolean': flagged(
      when('db_password | bool', { [VARS]: `db_password: "{{ lookup('env', 'DB') }}"\n` }),
      4,
      { message: 'holds text' },
    ),
  },
});

const using = (value: string, line: string) => ({ ...rendering(line), [VARS]: `target: ${value}\n` });

testRule('ansible/final-newline', {
  valid: {
    'a stripped break': using('>-\n  db.example.org', '{{ target }}:514'),
    'the end of a line': using('|\n  db.example.org', 'host {{ target }}\n'),
    'a block of lines': using('|\n  a\n  b', '{{ target }}c\n'),
    'an expression that may give a number': using('>\n  {{ 1 + 2 }}', '{{ target }}s'),
    'the content of a file': task('copy:\n  dest: /a\n  content: |\n    word'),
  },
  invalid: {
    'a word': flagged(using('|\n  db.example.org', '{{ target }}:514'), `${VARS}:1`),
    'a choice of words': flagged(using(`|\n  {{\n    'a' if groups else 'b'\n  }}`, '{{ target }}:514'), `${VARS}:1`),
    'a path': flagged(task('file:\n  path: >\n    /srv/{{ inventory_hostname }}'), 4),
  },
});
