import { testRule } from '../../support/rule-tester.js';
import { flagged, play, task, VARS } from './tasks.js';

const TEMPLATE = 'templates/a.j2';
const SITES = 'sites:\n  shop: { port: 80 }\nusers:\n  - name: ana\n';
const rendering = (text: string, more = {}) =>
  task('template: { src: a.j2, dest: /a }', { [TEMPLATE]: text, [VARS]: SITES, ...more });
const inTemplate = (text: string, message: string) => flagged(rendering(text), `${TEMPLATE}:1`, { message });

testRule('template/wrong-loop-source', {
  valid: {
    pairs: rendering('{% for name, site in sites.items() %}{{ site.port }}{% endfor %}'),
    'a mapping as an item': task('debug: { var: item }\nloop: ["{{ sites }}"]', { [VARS]: SITES }),
    'keys as keys': rendering('{% for name in sites %}{{ sites[name].port }}{{ name.upper() }}{% endfor %}'),
    'a key that is replaced by its value': rendering(
      '{% for site in sites %}{% set site = sites[site] %}{{ site.port }}{% endfor %}',
    ),
    "a name of the template's own": rendering('{% set users = {"a": 1} %}{{ users.keys() }}'),
    'both shapes': rendering('{% if users is mapping %}{{ users.keys() }}{% endif %}'),
    'an empty default of the other shape': rendering('{{ sites.keys() }}', { 'group_vars/all.yml': 'sites: []\n' }),
  },
  invalid: {
    'a key read as its value': inTemplate('{% for site in sites %}{{ site.port }}{% endfor %}', 'only a key'),
    'the same with a default': inTemplate('{% for site in sites | sort %}{{ site.port | d(1) }}{% endfor %}', '"port"'),
    'keys that are unpacked': inTemplate('{% for name, site in sites %}{{ name }}{% endfor %}', 'unpacks'),
    'the pairs of a list': inTemplate('{% for name, user in users.items() %}{{ name }}{% endfor %}', 'is a list'),
    'a mapping under loop': flagged(task('debug: { var: item }\nloop: "{{ sites }}"', { [VARS]: SITES }), 4),
    dict2items: flagged(task('debug: { var: item }\nloop: "{{ users | dict2items }}"', { [VARS]: SITES }), 4),
  },
});

const LOOP = '\nloop: [a, b]';

testRule('ansible/unused-item', {
  valid: {
    'an argument': task(`service: { name: "{{ item }}", state: started }${LOOP}`),
    'a keyword': task(`command: id\nbecome_user: "{{ item }}"${LOOP}`),
    'a template': task(`template: { src: a.j2, dest: /a }${LOOP}`, { [TEMPLATE]: '{{ item }}' }),
    'a chain of variables': task(`command: "ls {{ folder }}"${LOOP}`, {
      [VARS]: 'folder: "/srv/{{ site }}"\nsite: "{{ item }}"\n',
    }),
    'a block': play('tasks:\n  - become_user: "{{ item }}"\n    block:\n      - command: id\n        loop: [a, b]'),
    'an include': task(`include_tasks: a.yml${LOOP}`, { 'a.yml': '- debug: { var: item }\n' }),
    'a new answer for each item': task(`command: openssl rand -hex 8\nregister: keys${LOOP}`),
    'counted rounds': task('command: sync\nloop: [1, 2]'),
  },
  invalid: {
    'one item named outright': flagged(task(`service: { name: a, state: started }${LOOP}`), 4),
    'only a label': flagged(task(`command: ls a${LOOP}\nloop_control: { label: "{{ item }}" }`), 4),
  },
});

testRule('ansible/whole-item', {
  valid: {
    'a list of names': task(`file: { path: "/home/{{ item }}" }\nloop: "{{ users | map(attribute='name') }}"`, {
      [VARS]: SITES,
    }),
  },
  invalid: {
    'a list with a default': flagged(
      task('file: { path: "/home/{{ item }}" }\nloop: "{{ users | default([]) | list }}"', { [VARS]: SITES }),
      3,
    ),
  },
});

const writing = (line: string, value: string) =>
  task(`lineinfile: { path: /a, line: "${line}" }\nloop:\n  - { key: UseDNS, value: ${value} }`);

testRule('ansible/retyped-value', {
  valid: {
    'a word in quotes': writing('{{ item.key }} {{ item.value }}', '"no"'),
    'a boolean that is converted': writing('{{ item.key }} {{ item.value | lower }}', 'no'),
  },
  invalid: { 'a word for a line': flagged(writing('{{ item.key }} {{ item.value }}', 'no'), 5, { message: 'False' }) },
});
