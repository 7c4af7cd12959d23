import { testRule } from '../../support/rule-tester.js';
import { flagged, pinned, play, PROJECT, task, variables, VARS, when } from './tasks.js';

/** A task that registers `out`, and one on line 4 that reads it. */
const after = (first: string, second: string) => play(`tasks:\n  - { ${first}, register: out }\n  - { ${second} }`);
const asking = (first: string, condition: string) => after(first, `ping: {}, when: "${condition}"`);
const [COMMAND, STAT] = ['command: uptime', 'stat: { path: /a }'];

testRule('ansible/misread-result', {
  valid: {
    'its own keys': asking(COMMAND, "out.rc == 0 and out.stdout == '1' and out.changed"),
    'a guard': asking(COMMAND, 'out and out.rc == 0'),
    'one round in its own condition': task('command: uptime\nloop: [a]\nregister: out\nfailed_when: out.rc > 1'),
    'a job in the background': asking(`${COMMAND}, async: 5, poll: 0`, 'out.result'),
    'a name that is used again': play(
      `tasks:\n  - { ${STAT}, register: out }\n  - { ${COMMAND}, register: out }\n  - debug: msg={{ out.stdout }}`,
    ),
    'a message': after(COMMAND, 'debug: { msg: "got {{ out }}" }'),
  },
  invalid: {
    'a loop': flagged(asking(`${COMMAND}, loop: [a]`, 'out.rc == 0'), 4, { help: 'out.results' }),
    'a lost level': flagged(asking(STAT, 'out.exists'), 4, { message: 'stat.exists' }),
    'a typo under stat': flagged(asking(STAT, 'out.stat.is_dir'), 4, { message: 'isdir' }),
    'no output': flagged(asking('file: { path: /a }', 'out.stdout'), 4),
    'a code in quotes': flagged(asking(COMMAND, "out.rc == '0'"), 4),
    'output as a number': flagged(asking(COMMAND, 'out.stdout == 0'), 4),
    'the whole as a condition': flagged(asking(COMMAND, 'not out'), 4, { message: 'always true' }),
    'the whole in text': flagged(after(COMMAND, 'command: "kill {{ out }}"'), 4, { help: 'out.stdout' }),
  },
});

testRule('ansible/whole-item', {
  valid: {
    'items of text': task('file: { path: "/a/{{ item }}" }\nloop: [a]'),
    'an argument that takes a mapping': task('acme.web.site: { settings: "{{ item }}" }\nloop: [{ a: 1 }]'),
  },
  invalid: {
    'found files': flagged(after('find: { paths: /a }', 'file: { path: "{{ item }}" }, loop: "{{ out.files }}"'), 4, {
      help: 'item.path',
    }),
    'a variable': flagged(
      task('command: "id {{ item }}"\nloop: "{{ people }}"', { [VARS]: 'people: [{ name: a }]\n' }),
      3,
    ),
  },
});

testRule('ansible/unbraced-expression', {
  valid: {
    'what debug shows': task("debug:\n  var: hostvars['web1']"),
    'a file': task('include_tasks: groups.yml', { 'groups.yml': '- ping:\n' }),
    'an account named like a switch': task('file: { path: /a, owner: node_exporter }', {
      [VARS]: 'node_exporter: true\n',
    }),
  },
  invalid: {
    'a lookup': flagged(variables("home: lookup('env', 'HOME')"), `${VARS}:1`),
    'a variable': flagged(task('file: { path: /a, owner: site_owner }', { [VARS]: 'site_owner: www\n' }), 3),
    'a setting in a template': flagged(
      task('template: { src: a.j2, dest: /a }', {
        'templates/a.j2': 'RATE=copy_rate_limit\n',
        [VARS]: 'copy_rate_limit: 5\n',
      }),
      'templates/a.j2:1',
    ),
    'a result': flagged(after(COMMAND, 'file: { path: out.stdout }'), 4),
  },
});

const showing = (expression: string, more = {}) => task(`debug:\n  msg: "{{ ${expression} }}"`, more);

testRule('template/invalid-operation', {
  valid: {
    'a lookup of its own': showing("lookup('fiel', 'a')", { 'lookup_plugins/fiel.py': '' }),
    'local facts': showing('ansible_facts.ansible_local'),
    'an empty list': showing('names | default([]) | length'),
  },
  invalid: {
    'a call': flagged(showing("hostvars('web1')"), 4),
    'a misspelt lookup': flagged(showing("lookup('fiel', 'a')"), 4, { message: '"file"' }),
    'no plugin': flagged(showing("lookup('keys/' ~ inventory_hostname)"), 4),
    'a prefix': flagged(showing('ansible_facts.ansible_lsb'), 4),
    'a number': flagged(showing('names | default(0) | length'), 4),
  },
});

testRule('template/missing-brace', {
  valid: { JSON: variables(`size: 1\nbody: '{"a": {"b": size }}'`) },
  invalid: {
    'no opening': flagged(variables('site: a\nroot: /srv/site }}'), `${VARS}:2`, { message: 'nothing opens' }),
    'a split tag': flagged(variables('root: "{{ a }}{ % if b %}"'), `${VARS}:1`, { message: 'space' }),
  },
});

const inLookup = (more = {}) => showing("lookup('env', '{{ site }}_' ~ 'HOME')", { [VARS]: 'site: a\n', ...more });

testRule('template/nested-braces', {
  valid: { 'a whole string in a lookup': showing("lookup('env', '{{ site }}')", { [VARS]: 'site: a\n' }) },
  invalid: {
    'a lookup, which fills them in': flagged(inLookup(), 4, { severity: 'notice' }),
    'a lookup from 2.19': flagged(inLookup(pinned('2.19.3')), 4, { severity: 'warning' }),
  },
});

testRule('ansible/constant-condition', {
  valid: { 'two names': when('first or second') },
  invalid: { 'one name twice': flagged(when('first or second or second'), 4, { message: 'the same' }) },
});

testRule('ansible/malformed-value', {
  valid: { 'brackets that pair up': variables('listen: a[0]') },
  invalid: { 'the rest of a list': flagged(variables("sites:\n  - shop.example.com']"), `${VARS}:2`) },
});

const TASKS = 'roles/shop/tasks/main.yml';
const reading = (name: string, more = {}) =>
  play('roles: [shop]', {
    'roles/shop/defaults/main.yml': 'shop_port: 1\nshop_root: /srv\nshop_main_db_host: a\n',
    [TASKS]: `- debug: msg="{{ ${name} }}"\n- debug: msg="{{ shop_port }}{{ shop_root }}{{ shop_main_db_host }}"\n`,
    ...more,
  });

testRule('ansible/undefined-variable', {
  valid: {
    'a name that a page asks for': reading('shop_theme', { 'README.md': 'Set `shop_theme` first.\n' }),
    'what may be private': reading('shop_admin_email'),
    'a name of a required role': reading('shop_theme', { 'requirements.yml': '- name: acme.shop\n' }),
    'an optional name': reading("shop_theme | default('plain')"),
  },
  invalid: {
    'the one that its role lacks': flagged(reading('shop_theme'), `${TASKS}:1`, { message: 'its role sets' }),
    'words in another order': flagged(reading('shop_db_main_host'), `${TASKS}:1`, { message: 'shop_main_db_host' }),
    'a typo with a default': flagged(reading('shop_prot | default(80)'), `${TASKS}:1`, { message: 'shop_port' }),
    'a guess at a magic variable': flagged(showing('inventory_host'), 4, { message: 'inventory_hostname' }),
  },
});

const LACKING = '- hosts: web\n  tasks:\n    - import_tasks: gone.yml\n';

testRule('ansible/missing-file', {
  valid: { 'a playbook beside its successor': task('ping:', { 'site-old.yml': LACKING }) },
  invalid: {
    'one without a successor': flagged(task('ping:', { 'prune-old.yml': LACKING }), 'prune-old.yml:3'),
    'one that a script runs': flagged(
      task('ping:', { 'site-old.yml': LACKING, 'run.sh': '#!/bin/sh\nansible-playbook site-old.yml\n' }),
      'site-old.yml:3',
    ),
  },
});

const USING = '- hosts: web\n  roles: [shop, backup]\n';

testRule('ansible/missing-role', {
  valid: {
    'a required role': { ...PROJECT, 'a.yml': USING, [TASKS]: '- ping:\n', 'requirements.yml': '- name: backup\n' },
  },
  invalid: {
    'once for many playbooks': flagged(
      { ...PROJECT, 'a.yml': USING, 'b.yml': USING, 'c.yml': USING, [TASKS]: '- ping:\n' },
      'a.yml:2',
    ),
  },
});
