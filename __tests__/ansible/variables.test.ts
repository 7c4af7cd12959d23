import { describe, expect, test } from '@jest/globals';
import { checkScenario, testRule } from '../support/rule-tester.js';

const ALL = 'inventory/group_vars/all.yml';
const TASKS = 'roles/app/tasks/main.yml';
const DEFAULTS = 'roles/app/defaults/main.yml';
const TEMPLATE = 'roles/app/templates/app.j2';
const PART = 'roles/app/templates/part.j2';
const VAULT = { 'inventory/group_vars/web/vault.yml': '$ANSIBLE_VAULT;1.1;AES256\n6162636465\n' };

const project = (tasks, more = {}) => ({
  'ansible.cfg': '[defaults]\ninventory = inventory/hosts.ini\n',
  'inventory/hosts.ini': '[web]\nweb1\nweb2\n',
  'site.yml': '- hosts: web\n  roles: [app]\n',
  [TASKS]: `${tasks}\n`,
  ...more,
});
const show = (expression, rest = '') => `- debug:\n    msg: "{{ ${expression} }}"${rest && `\n  ${rest}`}`;
const rendering = (text, more) =>
  project('- template: {src: app.j2, dest: /etc/app}', { [TEMPLATE]: `${text}\n`, ...more });
const PORT = { [ALL]: 'listen_port: 80\n' };
const environments = (test) => {
  const common = 'alpha: 1\nbeta: 1\ngamma: 1\ndelta: 1\nomega: 1\n';
  const full = `${common}pool_size: 4\n`;
  return { 'vars/prod.yml': full, 'vars/stage.yml': full, 'vars/dev.yml': common + test };
};

testRule('ansible/undefined-variable', {
  valid: {
    'the private name of a role from elsewhere': project(
      `- import_role: { name: acme.web.site }\n${show('_listen_port')}`,
      PORT,
    ),
    'a loop variable in an included template': rendering(
      "{% for listen_prot in [1] %}{% include 'part.j2' %}{% endfor %}",
      { ...PORT, [PART]: '{{ listen_prot }}\n' },
    ),
    'a template that includes itself': rendering("{% if deep %}{% include 'app.j2' %}{% endif %}"),
    'the parameter of a macro': rendering('{% macro m(listen_prot) %}{{ listen_prot }}{% endmacro %}{{ m(1) }}', PORT),
    'a macro that nothing calls': rendering('{% macro m() %}{{ listen_prot }}{% endmacro %}', PORT),
    'a name that is only defined nowhere': project(show('release_tag')),
    'a skipped task': project(show('who.stdout', 'when: false')),
    'a plural that is guarded': project(show('listen_ports', 'when: listen_ports is defined'), {
      ...PORT,
      'other.yml': `- hosts: web\n  tasks:\n    - debug: msg={{ listen_port }}\n`,
    }),
    'a name that a script passes': project(show('listen_prot'), {
      ...PORT,
      'run.sh': 'ansible-playbook site.yml -e listen_prot=1\n',
    }),
    'the counterpart in a vault': project(show('db_password'), {
      [ALL]: 'db_password: "{{ vault_db_password }}"\n',
      ...VAULT,
    }),
    'a result that is registered': project(`- command: id\n  register: who\n${show('who.stdout')}`),
    'a name that the template sets': rendering(
      '{% if x %}{% set listen_prot = 1 %}{% endif %}{{ listen_prot }}{{ listen_port }}',
      PORT,
    ),
    'an item of an enclosing loop': project('- include_tasks: each.yml\n  loop: [a]', {
      'roles/app/tasks/each.yml': `${show('item')}\n`,
    }),
    'a value for the only host that needs it': project(show('cache_size', 'when: has_cache'), {
      [DEFAULTS]: 'has_cache: false\n',
      'inventory/host_vars/web1.yml': 'has_cache: true\ncache_size: 1\n',
    }),
    'a name that the play asserts': project(`- assert: {that: cache_size is defined}\n${show('cache_size')}`, {
      'inventory/host_vars/web1.yml': 'cache_size: 1\n',
    }),
    'files that all environments fill': project(show('pool_size'), environments('pool_size: 1\n')),
  },
  invalid: {
    'a typo in an included template': {
      files: rendering("{% include 'part.j2' %}", { ...PORT, [PART]: '{{ listen_prot }}\n' }),
      at: [`${PART}:1`],
    },
    'a typo in a macro': {
      files: rendering('{% macro m() %}{{ listen_prot }}{% endmacro %}{{ m() }}', PORT),
      at: [`${TEMPLATE}:1`],
    },
    'a typo': {
      files: project(show('listen_prot'), PORT),
      at: [`${TASKS}:2`],
      message: 'listen_port is set and never read',
      fixed: { [TASKS]: `${show('listen_port')}\n` },
    },
    'a lost prefix, read through a value': {
      files: project(show('web_dir'), { [ALL]: 'app_base_dir: /srv\nweb_dir: "{{ base_dir }}/web"\n' }),
      at: [`${ALL}:2`],
      message: 'app_base_dir',
    },
    'a changed word': {
      files: project(show('1', 'when: app_use_tls'), { [DEFAULTS]: 'app_enable_tls: true\n' }),
      at: [`${TASKS}:3`],
    },
    'a magic variable': {
      files: project(show('inventory_hostnme')),
      at: [`${TASKS}:2`],
      message: 'did you mean inventory_hostname',
    },
    'a fact': {
      files: project(show('ansible_distrbution')),
      at: [`${TASKS}:2`],
      message: 'did you mean ansible_distribution',
    },
    'a result': { files: project(show('who.stdout')), at: [`${TASKS}:2`], message: 'no task registers it' },
    'an item without a loop': { files: project(show('item')), at: [`${TASKS}:2`], message: 'no loop' },
    'a key that is tested as a variable': {
      files: rendering('{% if log_level is defined %}\n{{ settings.log_level }}{% endif %}', {
        [ALL]: 'settings: {log_level: 1}\n',
      }),
      at: [`${TEMPLATE}:1`],
      message: 'only a key of settings',
    },
    'the one host without it': {
      files: project(show('cache_size'), { 'inventory/host_vars/web1.yml': 'cache_size: 1\n' }),
      at: [`${TASKS}:2`],
      message: 'for "web2", though the other hosts',
    },
    'the one inventory without it': {
      files: {
        'site.yml': '- hosts: web\n  roles: [app]\n',
        [TASKS]: `${show('cache_size')}\n`,
        'inventories/prod/hosts': '[web]\nweb1\n[web:vars]\ncache_size=1\n',
        'inventories/stage/hosts': '[web]\nweb9\n',
      },
      at: [`${TASKS}:2`],
      message: /for "web9" in \S+, though every other inventory/,
    },
    'the one file of extra variables without it': {
      files: project(show('pool_size'), environments('')),
      at: [`${TASKS}:2`],
      message: 'not set in vars/dev.yml',
    },
    'a file that only another play loads': {
      files: project(show('shop_name'), {
        'shop.yml': 'shop_name: a\n',
        'prepare.yml': '- hosts: web\n  vars_files: [shop.yml]\n  roles: [app]\n',
      }),
      at: [`${TASKS}:2`],
      message: 'only other plays load',
    },
  },
});

const READER = rendering('listen {{ listen_port }};');
const removing = (files, after = 'workers: 1\n') => ({
  before: { ...files, ...PORT },
  files: { ...files, [ALL]: after },
});

testRule('ansible/removed-variable', {
  valid: {
    'a move to the defaults': { before: { ...READER, ...PORT }, files: { ...READER, [DEFAULTS]: 'listen_port: 80\n' } },
    'a removal with its reader': { before: { ...READER, ...PORT }, files: rendering('listen 80;') },
    'a read with a default': removing(rendering('{{ listen_port | default(80) }}')),
    'a branch that is not taken': removing(rendering('{% if false %}{{ listen_port }}{% endif %}')),
    'a value that nothing reads': removing(rendering('x', { [DEFAULTS]: 'url: "{{ listen_port }}"\n' })),
    'a name that a task computes': removing({
      ...READER,
      'site.yml': '- hosts: web\n  pre_tasks:\n    - set_fact: { "listen_{{ what }}": 1 }\n  roles: [app]\n',
    }),
    'a name that was never set': { before: READER, files: { ...READER, [ALL]: 'workers: 1\n' } },
  },
  invalid: {
    'a removal': {
      ...removing(READER),
      at: [`${TEMPLATE}:1`],
      severity: 'error',
      message: `removes listen_port for "web1" and "web2", but ${TEMPLATE} still reads it`,
    },
    'a rename': {
      ...removing(READER, 'app_listen_port: 80\n'),
      at: [`${TEMPLATE}:1`],
      severity: 'error',
      message: 'renames listen_port to app_listen_port',
    },
    'a move to one host': {
      before: { ...READER, ...PORT },
      files: { ...READER, 'inventory/host_vars/web1.yml': 'listen_port: 80\n' },
      at: [`${TEMPLATE}:1`],
      message: 'for "web2", but',
    },
    'a removed default': {
      before: { ...READER, [DEFAULTS]: 'listen_port: 80\n' },
      files: READER,
      at: [`${TEMPLATE}:1`],
      severity: 'error',
    },
    'a removal that comes with a new encrypted file': {
      ...removing(READER),
      files: { ...READER, 'secrets.yml': Object.values(VAULT)[0] },
      at: [`${TEMPLATE}:1`],
      severity: 'warning',
    },
    'a removal beside a vault': { ...removing({ ...READER, ...VAULT }), at: [`${TEMPLATE}:1`], severity: 'warning' },
    'a read under a fact': {
      ...removing(project(show('listen_port', "when: ansible_os_family == 'Debian'"))),
      at: [`${TASKS}:2`],
      severity: 'warning',
    },
  },
});

const USERS = { [ALL]: 'users:\n  - {name: ann, shell: sh, keys: [a]}\n  - {name: bob}\n' };

testRule('ansible/missing-key', {
  valid: {
    'the file of another operating system': project(
      `- include_vars: "{{ ansible_os_family }}.yml"\n${show('agent.key_url', "when: ansible_os_family == 'RedHat'")}`,
      {
        'roles/app/vars/RedHat.yml': 'agent: { key_url: a }\n',
        'roles/app/vars/Debian.yml': 'agent: { package: a }\n',
      },
    ),
    'items that a flag of the template picks': rendering(
      '{% set ns = namespace(on=false) %}{% for user in users %}{% set ns.on = user.admin %}{% if ns.on %}{{ user.email }}{% endif %}{% endfor %}',
      { [ALL]: 'users: [{ admin: true, email: a }, { admin: false }]\n' },
    ),
    'a default': project(show("item.shell | default('sh')", 'loop: "{{ users }}"'), USERS),
    'a guard on the item': project(show('item.shell', 'loop: "{{ users }}"\n  when: item.shell is defined'), USERS),
    'a guard on another key': rendering("{% for u in users if u.name == 'ann' %}{{ u.shell }}{% endfor %}", USERS),
    'a method': rendering("{{ db.get('port') }}{{ db.keys() }}", { [ALL]: 'db: {host: a}\n' }),
    'a mapping that a task replaces': project(`- set_fact:\n    db: {port: 1}\n${show('db.port')}`, {
      [ALL]: 'db: {host: a}\n',
    }),
    'mappings that an installed ansible.cfg merges': project(show('db.port'), {
      'roles/control/templates/ansible.cfg.j2': '[defaults]\nhash_behaviour = merge\n',
      [ALL]: 'db: {host: a}\n',
    }),
    'merged mappings': project(show('db.port'), {
      'ansible.cfg': '[defaults]\ninventory = inventory/hosts.ini\nhash_behaviour = merge\n',
      [ALL]: 'db: {host: a}\n',
      [DEFAULTS]: 'db: {port: 1}\n',
    }),
    skip_missing: project(show('item.1', 'with_subelements: ["{{ users }}", keys, {skip_missing: true}]'), USERS),
  },
  invalid: {
    "a mapping that replaces the role's": {
      files: project(show('db.port'), { [ALL]: 'db: {host: a}\n', [DEFAULTS]: 'db: {port: 1}\n' }),
      at: [`${TASKS}:2`],
      message: 'db has no key "port"',
    },
    'a typo': {
      files: project(show('db.hots'), { [ALL]: 'db: {host: a}\n' }),
      at: [`${TASKS}:2`],
      fixed: { [TASKS]: `${show('db.host')}\n` },
    },
    'an item of a loop': { files: project(show('item.shell', 'loop: "{{ users }}"'), USERS), at: [`${TASKS}:2`] },
    'an item that is text': {
      files: project(show('item.name', 'loop: [a, b]')),
      at: [`${TASKS}:2`],
      message: 'is text',
    },
    'a loop in a template': {
      files: rendering('{% for u in users %}\n{{ u.shell.upper() | default(1) }}{% endfor %}', USERS),
      at: [`${TEMPLATE}:2`],
    },
    subelements: {
      files: project(show('item.1', 'with_subelements: ["{{ users }}", keys]'), USERS),
      at: [`${TASKS}:3`],
      message: 'An item of users has no key "keys"',
    },
    'a file of extra variables': {
      files: project(show('db.port'), { 'vars/prod.yml': 'db: {host: a}\n' }),
      at: [`${TASKS}:2`],
    },
  },
});

const OPTIONAL = show('listen_port | default(80)');

testRule('ansible/unread-variable', {
  valid: {
    'the opposite of a name': project(show('vpn_unmanaged_peers | default([])'), { [ALL]: 'vpn_managed_peers: []\n' }),
    'a name that is like no other': project(OPTIONAL, { [ALL]: 'worker_count: 1\n' }),
    'a plural': project(OPTIONAL, { [ALL]: 'listen_ports: [1]\n' }),
    'both names side by side': project(OPTIONAL, { [ALL]: 'listen_port: 1\nlisten_sort: 1\n' }),
  },
  invalid: {
    'one typo in two names': {
      files: project(show('(listen_port | default(1)) ~ (listen_address | default(1))'), {
        [ALL]: 'litsen_port: 1\nlitsen_address: a\n',
      }),
      at: [`${ALL}:1`],
      fixed: { [ALL]: 'listen_port: 1\nlisten_address: a\n' },
    },
    'a typo that leaves the default': {
      files: project(OPTIONAL, { [ALL]: 'listen_prot: 1\n' }),
      at: [`${ALL}:1`],
      fixed: { [ALL]: 'listen_port: 1\n' },
    },
  },
});

const FIXED = { 'roles/app/vars/main.yml': 'listen_port: 443\n' };

testRule('ansible/overridden-by-role', {
  valid: {
    'an equal value': project(show('listen_port'), { ...FIXED, [ALL]: 'listen_port: "443"\n' }),
    'a host that the role does not run on': project(show('listen_port'), {
      ...FIXED,
      'inventory/hosts.ini': '[web]\nweb1\n[db]\ndb1 listen_port=1\n',
    }),
    'a value that another play uses': project(show('listen_port'), {
      ...FIXED,
      ...PORT,
      'other.yml': '- hosts: web\n  tasks:\n    - debug: msg={{ listen_port }}\n',
    }),
  },
  invalid: {
    "a group's value": { files: project(show('listen_port'), { ...FIXED, ...PORT }), at: [`${ALL}:1`] },
    "one host's value": {
      files: project(show('listen_port'), {
        ...FIXED,
        'inventory/hosts.ini': '[web]\nweb1 listen_port=443\nweb2 listen_port=1\n',
      }),
      at: ['inventory/hosts.ini:3'],
    },
  },
});

describe('the plan follows plays', () => {
  const changesOf = async (files, path, before, after) =>
    (await checkScenario({ before: { ...files, [path]: before }, files: { ...files, [path]: after } })).changes.flatMap(
      ({ variables }) => variables,
    );

  test('a default changes only for the hosts that take it', async () => {
    const files = { ...READER, 'inventory/host_vars/web1.yml': 'listen_port: 1\n' };
    expect(await changesOf(files, DEFAULTS, 'listen_port: 80\n', 'listen_port: 81\n')).toEqual([
      { name: 'listen_port', before: '80', after: '81', hosts: ['web2'] },
    ]);
  });

  test('a secret in a vars file is named and not shown', async () => {
    const files = project(show('db_password'), {
      'site.yml': '- hosts: web\n  vars_files: [db.yml]\n  roles: [app]\n',
    });
    expect(await changesOf(files, 'db.yml', 'db_password: one\n', 'db_password: two\n')).toEqual([
      { name: 'db_password', hosts: ['web1', 'web2'] },
    ]);
  });

  test('a default that the inventory beats changes nothing', async () => {
    expect(await changesOf({ ...READER, ...PORT }, DEFAULTS, 'listen_port: 1\n', 'listen_port: 2\n')).toEqual([]);
  });
});

test('the names in a condition are shown, and its text is masked', async () => {
  const files = project(show('1', `when: "zork_use_frobs and x == 'Zq9plant'"`), {
    [DEFAULTS]: 'zork_enable_frobs: true\n',
  });
  const report = await checkScenario({ files });
  expect(report.findings.map(({ message }) => message)).toEqual([expect.stringMatching(/^zork_use_frobs is not set/)]);
  expect(JSON.stringify(report)).not.toContain('Zq9plant');
});
