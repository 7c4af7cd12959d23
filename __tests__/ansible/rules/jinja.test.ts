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
  },
  invalid: {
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
  invalid: { 'a default for itself': flagged(play('vars:\n  a: "{{ a | default(1) }}"\ntasks: []'), 3) },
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
