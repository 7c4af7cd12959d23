import { describe, expect, test } from '@jest/globals';
import { checkScenario, testRule, type Files } from '../../support/rule-tester.js';
import { flagged, play, PROJECT, task, VARS } from './tasks.js';

const MAIN = 'roles/app/tasks/main.yml';
const withRole = (main: string, more: Files = {}) => play('roles: [app]', { [MAIN]: main, ...more });
const findingsOf = async (files: Files, id?: string) =>
  (await checkScenario({ files })).findings.filter(({ rule }) => id === undefined || rule === id);

describe('a file under tasks', () => {
  const settings = { 'roles/app/tasks/parts/settings.yml': 'key: !secret API_KEY\n' };

  test.each([
    `set_fact: { text: "{{ lookup('template', 'parts/settings.yml') }}" }`,
    'template: { src: parts/settings.yml, dest: /etc/app.yml }',
    'copy: { src: parts/settings.yml, dest: /etc/app.yml }',
  ])('is not read as tasks after %s', async (use) => {
    expect(await findingsOf(withRole(`- ${use}\n`, settings), 'syntax/yaml')).toEqual([]);
  });

  test('is read as tasks if no task has another use for it', async () => {
    expect(await findingsOf(withRole('- ping:\n', settings), 'syntax/yaml')).toHaveLength(1);
  });
});

describe('a fault in a task file that no play reaches', () => {
  const spare = { 'roles/app/tasks/spare.yml': '- service: { name: app, state: reload }\n' };

  test.each([
    ['nothing names the file', '- ping:\n', 'notice'],
    ['a comment names it', '- ping:\n# - include_tasks: spare.yml\n', 'warning'],
    ['an include has a computed name', '- include_tasks: "{{ step }}.yml"\n', 'warning'],
    ['an include misspells it', '- include_tasks: spaer.yml\n', 'warning'],
    ['tasks_from is computed', '- include_role: { name: other, tasks_from: "{{ step }}" }\n', 'warning'],
  ])('if %s', async (_, main, severity) => {
    expect(await findingsOf(withRole(main, spare), 'ansible/invalid-argument')).toMatchObject([{ severity }]);
  });
});

describe('one fault that is repeated is one finding', () => {
  test('tasks among the plays', async () => {
    const site = '- hosts: web\n  tasks: []\n- name: a\n  shell: id\n- name: b\n  ansible.builtin.user: { name: b }\n';
    expect(await findingsOf({ ...PROJECT, 'site.yml': site })).toMatchObject([
      { rule: 'ansible/wrong-shape', severity: 'error', line: 3, related: [{ line: 5 }] },
    ]);
  });

  test('variables that read themselves', async () => {
    const files = play('vars:\n  a: "{{ a | default(1) }}"\n  b: "{{ b | default(2) }}"\ntasks: []');
    expect(await findingsOf(files, 'template/reference-cycle')).toMatchObject([{ line: 3, related: [{ line: 4 }] }]);
  });

  test('a handler that a role lacks, at the task that surely runs', async () => {
    const files = withRole('- command: a\n  when: b\n  notify: reload\n- command: c\n  notify: reload\n');
    expect(await findingsOf(files, 'ansible/missing-handler')).toMatchObject([
      { severity: 'error', line: 5, related: [{ file: 'site.yml' }, { line: 3 }] },
    ]);
  });

  test('retries of an include', async () => {
    const files = task('include_tasks: a.yml\nretries: 3\ndelay: 5\nuntil: done', { 'a.yml': '- ping:\n' });
    expect(await findingsOf(files, 'ansible/unknown-keyword')).toMatchObject([{ line: 6 }]);
  });
});

const afterSetting = (name: string) =>
  play(
    `tasks:\n  - set_fact: { ${name}: "{{ ansible_distribution | lower }}" }\n  - ping:\n    when: ansible_distribution == 'ubuntu'`,
  );
testRule('ansible/impossible-fact', {
  valid: { 'a fact that a task replaces': afterSetting('ansible_distribution') },
  invalid: { 'a copy under another name': flagged(afterSetting('distribution'), 5) },
});

const testing = (action: string, condition: string) =>
  play(`tasks:\n  - ${action}\n    register: out\n  - ping:\n    when: ${condition}`);
testRule('ansible/misread-result', {
  valid: {
    'asking whether there is a result': testing('getent: { database: passwd }', 'out is defined and out'),
  },
  invalid: { 'the answer of stat': flagged(testing('stat: { path: /a }', 'out is defined and out'), 6) },
});

const readingPort = (more: Files = {}) =>
  task('debug: { msg: "{{ bastion_ssh_port }}" }', { [VARS]: 'bastion_ssh_prot: 22\n', ...more });
const withFallback = (name: string) =>
  withRole('- debug: { msg: "{{ app_agent_image | default(1) }}" }\n', {
    'roles/app/vars/main.yml': `${name}: a\nshown: "{{ ${name} }}"\n`,
  });
testRule('ansible/undefined-variable', {
  valid: {
    'a name that Terraform writes': readingPort({ 'tf/group_vars.tftpl': 'bastion_ssh_port   : ${port}\n' }),
    "an input beside a role's own name": withFallback('_app_agent__image'),
  },
  invalid: {
    'a template of something else': flagged(readingPort({ 'tf/motd.tftpl': 'bastion_ssh_port: ${port}\n' }), 3),
    'a typo with a default': flagged(withFallback('app_agent__image'), `${MAIN}:1`),
  },
});

test.each([
  ['<address>', ['notice', 'notice']],
  ['10.0.0.2', ['warning']],
])('a placeholder beside the address %s', async (other, severities) => {
  const files = {
    ...PROJECT,
    'hosts.ini': `[web]\nweb1 ansible_host=<address>\nweb2 ansible_host=${other}\nhere ansible_host=127.0.0.1 ansible_connection=local\n`,
  };
  expect((await findingsOf(files, 'ansible/invalid-address')).map(({ severity }) => severity)).toEqual(severities);
});

test('a stray quote in a message is a notice', async () => {
  const files = task('debug:\n  msg: port={{ port }}"');
  expect(await findingsOf(files, 'ansible/malformed-value')).toMatchObject([{ severity: 'notice' }]);
});

test.each([
  ['servers', 0],
  ['workers', 1],
])("a K3s configuration has the role of its play's hosts, %s", async (group, count) => {
  const files = {
    'ansible.cfg': PROJECT['ansible.cfg'],
    'hosts.ini': '[servers]\na\n[workers]\nb\n',
    'add-worker.yml': `- hosts: ${group}
  tasks:
    - copy:
        dest: /etc/rancher/k3s/config.yaml
        content: |
          node-name: {{ inventory_hostname }}
          flannel-iface: eth1
          tls-san: [api.example.org]
- hosts: workers
  tasks:
    - ping:
`,
  };
  expect(await findingsOf(files, 'k3s/server-option-on-agent')).toHaveLength(count);
});
