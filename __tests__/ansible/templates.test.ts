import { describe, expect, test } from '@jest/globals';
import { checkFiles, places, testRule } from '../support/rule-tester.js';

const HOSTS = { 'inventory/hosts.ini': '[web]\nweb1 ansible_host=10.0.0.11\nweb2 ansible_host=10.0.0.12\n' };
const ALL = 'inventory/group_vars/all.yml';
const TEMPLATE = 'roles/app/templates/settings.yaml.j2';
const TASKS = 'roles/app/tasks/main.yml';
const DEFAULTS = 'roles/app/defaults/main.yml';
const HEAD = 'apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: settings\ndata:\n';
const TASK = '- template: { src: settings.yaml.j2, dest: /tmp/settings.yaml }\n';
const variables = (text) => ({ ...HOSTS, [ALL]: text });

/** The value of `level` must be text once it is rendered. */
const estate = (files) => ({
  ...HOSTS,
  'site.yml': '- hosts: web\n  roles: [app]\n',
  [TASKS]: TASK,
  [TEMPLATE]: `${HEAD}  level: {{ level }}\n`,
  ...files,
});
const faulty = (files) => estate({ [ALL]: 'level: 3\n', ...files });

testRule('template/unclosed', {
  valid: {
    'closed braces in a string': variables(`a: "{{ '{{' }} {{ {'b': {'c': 1}} }}"\n`),
    'unsafe text': variables('a: !unsafe "{{ b"\n'),
    'closing braces alone': variables(`a: '{"b": {"c": 1}}'\n`),
  },
  invalid: {
    'one brace short': {
      files: variables('a:\n  - "x.{{ b }"\n'),
      at: [`${ALL}:2`],
      severity: 'error',
      fixed: { [ALL]: 'a:\n  - "x.{{ b }}"\n' },
    },
    'the line within a block': { files: variables('a: |\n  {{ b }}\n  {{ c\n  {{ d }}\n'), at: [`${ALL}:3`] },
    'an INI variable': {
      files: { 'hosts.ini': '[web]\nweb1 ansible_host=10.0.0.1\n[web:vars]\na={{ b\n' },
      at: ['hosts.ini:4'],
    },
    'shell text that nothing here reads': {
      files: variables('a: echo ${#b}\n'),
      at: [`${ALL}:1`],
      severity: 'warning',
    },
    'a loop in a manifest template': {
      files: estate({ [TEMPLATE]: `${HEAD}{% for a in b %}\n  {{ a }}: x\n` }),
      at: [`${TEMPLATE}:6`],
      message: /endfor/,
    },
  },
});

testRule('template/invalid-syntax', {
  valid: {
    'a filter that is not known here': variables('a: "{{ b | acme.tools.frob(c=1) }}"\n'),
    'a template that no task renders': estate({ [TASKS]: '- ping:\n', [TEMPLATE]: 'level = {{ .Level }}\n' }),
  },
  invalid: {
    'nested braces in a variable that is read': {
      files: estate({ [ALL]: 'level: "{{ a | default({{ b }}) }}"\n' }),
      at: [`${ALL}:1`],
      severity: 'error',
    },
    "another tool's braces": { files: variables('a: "{{ .Name }}"\n'), at: [`${ALL}:1`], severity: 'warning' },
  },
});

testRule('template/reference-cycle', {
  valid: {
    'a loop that no host closes': {
      ...variables('a: "{{ b }}"\nb: "{{ a }}"\n'),
      'inventory/group_vars/web.yml': 'b: 1\n',
    },
    'a branch that is not taken': variables('a: "{{ b if false else 1 }}"\nb: "{{ a }}"\n'),
    'a variable that a play sets': {
      ...variables('a: "{{ a | default(1) }}"\n'),
      'site.yml': '- hosts: web\n  vars: { a: 2 }\n  tasks: []\n',
    },
    "another host's value": {
      ...variables('a: "{{ hostvars.web1.a }}"\n'),
      'inventory/host_vars/web1.yml': 'a: 1\n',
    },
  },
  invalid: {
    'three variables, once for all hosts': {
      files: variables('c: "{{ a }}"\nb: "{{ c }}/x"\na: "{{ b }}"\nd: "{{ b }}"\n'),
      at: [`${ALL}:3`],
      severity: 'error',
      message: '"a" refers to itself through "b" and "c"',
    },
    'extending an overridden value': {
      files: { ...variables('a: [1]\n'), 'inventory/host_vars/web2.yml': 'a: "{{ a + [2] }}"\n' },
      at: ['inventory/host_vars/web2.yml:1'],
      severity: 'error',
    },
    'a mapping that reads its own key': {
      files: variables('a:\n  b: 1\n  c: "{{ a.b }}"\n'),
      at: [`${ALL}:3`],
      severity: 'warning',
    },
  },
});

const LOOP = { [TEMPLATE]: `${HEAD}{% for zone in zones %}\n  {{ zone }}: x\n{% endfor %}\n` };
testRule('template/not-iterable', {
  valid: {
    'a list': estate({ ...LOOP, [ALL]: 'zones: [a]\n' }),
    'a blank role default': estate({ ...LOOP, [DEFAULTS]: 'zones:\n' }),
    'a task that is switched off': estate({ ...LOOP, [ALL]: 'zones:\n', [TASKS]: `${TASK}  when: zones\n` }),
  },
  invalid: { 'a key with nothing after it': { files: estate({ ...LOOP, [ALL]: 'zones:\n' }), at: [`${ALL}:1`] } },
});

describe('a manifest template', () => {
  const errorsIn = async (files, options?) =>
    (await checkFiles(files, options)).findings.map(({ file, line }) => `${file}:${line}`);

  test('has its fault on the variable, with the template line and the output', async () => {
    const report = await checkFiles(faulty({}));
    expect(places(report)).toEqual([expect.stringMatching(`^error .* ${ALL}:1$`)]);
    const [finding] = report.findings;
    expect(finding.related).toMatchObject([{ file: TEMPLATE, line: 6 }]);
    expect(finding.rendered.lines).toContain('  level: 3');
    expect(finding.fix).toBeUndefined();
    expect(report.files.checked).toContainEqual({ file: TEMPLATE, kind: 'template' });
  });

  test.each([
    ['a role default', estate({ [DEFAULTS]: 'level: 3\n' }), `${DEFAULTS}:1`],
    [
      'a play variable',
      estate({ [ALL]: 'level: a\n', 'site.yml': '- hosts: web\n  roles: [app]\n  vars:\n    level: 3\n' }),
      'site.yml:4',
    ],
    [
      'a role parameter',
      estate({ 'site.yml': '- hosts: web\n  roles:\n    - role: app\n      level: 3\n' }),
      'site.yml:4',
    ],
    [
      'vars_files',
      estate({ 'site.yml': '- hosts: web\n  roles: [app]\n  vars_files: [v.yml]\n', 'v.yml': 'level: 3\n' }),
      'v.yml:1',
    ],
    [
      'one host',
      estate({ [ALL]: 'level: a\n', 'inventory/host_vars/web2.yml': 'level: 3\n' }),
      'inventory/host_vars/web2.yml:1',
    ],
    [
      'one of several hosts that each set it',
      estate({
        'inventory/hosts.ini': '[web]\nweb1 ansible_host=10.0.0.1 level=a\nweb2 ansible_host=10.0.0.2 level=3\n',
      }),
      'inventory/hosts.ini:3',
    ],
    [
      'a task for the last host only',
      faulty({ [TASKS]: `${TASK}  when: inventory_hostname == groups.web[-1]\n` }),
      `${ALL}:1`,
    ],
    ['a chain of variables', estate({ [ALL]: 'level: "{{ base }}"\nbase: 3\n' }), `${ALL}:2`],
    [
      'to_nice_yaml',
      estate({ [ALL]: 'all:\n  a: x\n  b: 3\n', [TEMPLATE]: `${HEAD}  {{ all | to_nice_yaml | indent(2) }}` }),
      `${ALL}:3`,
    ],
    [
      'the template itself',
      estate({ [ALL]: 'level: a\n', [TEMPLATE]: `${HEAD}  a: {{ level }}\n  b: 3\n` }),
      `${TEMPLATE}:7`,
    ],
    ['a value that breaks the YAML', estate({ [ALL]: 'level: "a: b: c"\n' }), `${ALL}:1`],
    [
      'a loop over templates',
      faulty({ [TASKS]: '- template: { src: "{{ item }}.yaml.j2", dest: /tmp }\n  loop: [settings]\n' }),
      `${ALL}:1`,
    ],
    [
      'the item of a loop',
      estate({ [TASKS]: `${TASK}  loop_control: { loop_var: level }\n  loop:\n    - a\n    - 3\n` }),
      `${TASKS}:5`,
    ],
    ['a task on localhost', faulty({ 'site.yml': '- hosts: localhost\n  roles: [app]\n' }), `${ALL}:1`],
    [
      'k8s with a lookup',
      faulty({ [TASKS]: `- k8s:\n    definition: "{{ lookup('template', 'settings.yaml.j2') }}"\n` }),
      `${ALL}:1`,
    ],
    ['a condition on facts', faulty({ [TASKS]: `${TASK}  when: ansible_os_family == 'Debian'\n` }), `${ALL}:1`],
    [
      'a value beside an unknown one',
      faulty({ [TEMPLATE]: `{{ ansible_managed | comment }}\n${HEAD}  a: {{ ansible_fqdn }}\n  b: {{ level }}\n` }),
      `${ALL}:1`,
    ],
    [
      'a document after an unknown one',
      faulty({ [TEMPLATE]: `${HEAD}{% if ansible_fips %}\n  a: 1\n{% endif %}\n---\n${HEAD}  b: {{ level }}\n` }),
      `${ALL}:1`,
    ],
  ])('is found faulty through %s', async (_, files, place) => {
    expect(await errorsIn(files)).toEqual([place]);
  });

  test('takes the extra variables of a declared cluster', async () => {
    const files = estate({ [ALL]: 'level: a\n', 'extra.yml': 'level: 3\n' });
    const config = { clusters: { web: { inventory: ['inventory/hosts.ini'], 'extra-vars': ['extra.yml'] } } };
    expect(await errorsIn(files, { config })).toEqual(['extra.yml:1']);
  });

  test.each([
    ['the inventory beats a faulty default', estate({ [DEFAULTS]: 'level: 3\n', [ALL]: 'level: a\n' })],
    ['set_fact may replace the value', faulty({ [TASKS]: `- set_fact: { level: a }\n${TASK}` })],
    ['a loose file may replace the value', faulty({ 'vars/prod.yml': 'level: a\n' })],
    ['the task is switched off', faulty({ [TASKS]: `${TASK}  when: enabled | default(false)\n` })],
    ['its switch cannot be known', faulty({ [TASKS]: `${TASK}  when: lookup('env', 'ON')\n` })],
    ['no task names it', faulty({ [TASKS]: '- ping:\n' })],
    ['the play is for other hosts', faulty({ 'site.yml': '- hosts: web:!web\n  roles: [app]\n' })],
    ['it has other delimiters', faulty({ [TASKS]: TASK.replace(' }', ', variable_start_string: "[[" }') })],
    ['a fact decides its lines', faulty({ [TEMPLATE]: `${HEAD}{% if ansible_fips %}\n  a: 3\n{% endif %}\n` })],
    [
      'a fact is a key or a line',
      faulty({ [TEMPLATE]: `${HEAD}  {{ ansible_fqdn }}: a\n---\n${HEAD}  a: b\n  {{ ansible_local }}\n` }),
    ],
    [
      'the value is a secret',
      estate({ [ALL]: 'db_password: !unsafe 123\n', [TEMPLATE]: `${HEAD}  a: {{ db_password }}\n` }),
    ],
  ])('is not found faulty when %s', async (_, files) => {
    const { findings } = await checkFiles(files);
    expect(findings.filter((finding) => finding.rendered ?? finding.rule.startsWith('template/'))).toEqual([]);
  });

  test('is listed as skipped if nothing of it can be known', async () => {
    const { files } = await checkFiles(
      estate({ [TEMPLATE]: `${HEAD}{% for a in ansible_mounts %}\n  a: b\n{% endfor %}\n` }),
    );
    expect(files.skipped).toEqual([{ file: TEMPLATE, reason: expect.stringContaining('only the real run') }]);
  });
});

test('names the limit that a manifest template exceeds', async () => {
  const report = await checkFiles(estate({ [TEMPLATE]: `${HEAD}  a: {{ ${'('.repeat(500)}1${')'.repeat(500)} }}\n` }));
  expect(report.findings).toMatchObject([
    { severity: 'error', file: TEMPLATE, message: expect.stringContaining('limit') },
  ]);
});
