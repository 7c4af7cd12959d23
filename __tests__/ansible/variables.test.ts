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
const withUses = (...entries) => ({
  'site.yml': entries.map((entry) => `- hosts: web\n  roles: [${entry}]\n`).join(''),
});
const environments = (test) => {
  const common = 'alpha: 1\nbeta: 1\ngamma: 1\ndelta: 1\nomega: 1\n';
  const full = `${common}pool_size: 4\n`;
  return { 'vars/prod.yml': full, 'vars/stage.yml': full, 'vars/dev.yml': common + test };
};

testRule('ansible/undefined-variable', {
  valid: {
    "a key with hyphens in another program's file": project(show('tls_port'), {
      'roles/app/files/db.yml': 'tls-port: 1\n',
    }),
    "a task's variable that the template does not know": project(
      '- template: {src: app.j2, dest: "{{ store_file }}"}\n  vars: {store_file: /a}',
      { [TEMPLATE]: '{{ store.size }}\n', ...VAULT },
    ),
    'an override that a macro asks about': rendering(
      '{% macro line(key, own) %}{{ own | default(store[key]) }}{% endmacro %}{{ line("region", store_region) }}',
      { [ALL]: 'store:\n  region: north\n' },
    ),
    'an input that a sample of the inventory gives': project(show('site_root'), {
      ...withUses('{role: app, site_root: /a}', 'app'),
      'inventory/host_vars/sample.yml': 'site_root: /b\n',
    }),
    'an input that is named like a role from elsewhere': project(
      show('site_root'),
      withUses('{role: app, site_root: /a}', 'acme.web.site, app'),
    ),
    "an input that the role's encrypted variables may hold": project(show('site_root'), {
      ...withUses('{role: app, site_root: /a}', 'app'),
      'roles/app/vars/main.yml': '$ANSIBLE_VAULT;1.1;AES256\n6162636465\n',
    }),
    'an input that each use of a role passes': project(
      show('site_root'),
      withUses('{role: app, site_root: /a}', '{role: app, site_root: /b}'),
    ),
    'an input that only a branch which is off needs': project(show('site_root', 'when: has_site'), {
      [DEFAULTS]: 'has_site: false\n',
      ...withUses('{role: app, has_site: true, site_root: /a}', 'app'),
    }),
    'an input that a vault may give to the other use': project(show('admin_user'), {
      ...withUses('{role: app, admin_user: root}', 'app'),
      ...VAULT,
    }),
    'a default of another role of the play': project(show('base_dir'), {
      'roles/base/defaults/main.yml': 'base_dir: /srv\n',
      'roles/base/tasks/main.yml': '- ping:\n',
      ...withUses('app, base'),
    }),
    'an item that an include passes': project('- include: each.yml item=a', {
      'roles/app/tasks/each.yml': `${show('item')}\n`,
    }),
    'a flat name that fills the key of a mapping': project(show('store.region'), {
      [ALL]: 'store:\n  region: "{{ store_region }}"\n',
      ...VAULT,
    }),
    'another ending that is read too': project(`${show('store_tag')}\n${show('store_version')}`, {
      [ALL]: 'store_version: v1\n',
    }),
    'an unread ending that means something else': project(show('store_tag'), { [ALL]: 'store_port: 1\n' }),
    'a looked-up template with variables of its own': project(
      show("lookup('template', 'app.j2', template_vars={'listen_prot': 1})"),
      { ...PORT, [TEMPLATE]: '{{ listen_prot }} {{ listen_port }}\n' },
    ),
    'the private name of a role from elsewhere': project(
      `- import_role: { name: acme.web.site }\n${show('_listen_port')}`,
      PORT,
    ),
    'a loop variable in an included template': rendering(
      "{% for listen_prot in [1] %}{% include 'part.j2' %}{% endfor %}",
      { ...PORT, [PART]: '{{ listen_prot }} {{ listen_port }}\n' },
    ),
    'a template that includes itself': rendering("{% if deep %}{% include 'app.j2' %}{% endif %}"),
    'the parameter of a macro': rendering('{% macro m(listen_prot) %}{{ listen_prot }}{% endmacro %}{{ m(1) }}', PORT),
    'a macro that nothing calls': rendering('{% macro m() %}{{ listen_prot }}{% endmacro %}{{ listen_port }}', PORT),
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
    'an input that only another use of the role passes': {
      files: project(show('site_root'), withUses('{role: app, site_root: /a}', 'app')),
      at: [`${TASKS}:2`],
      message: 'another use of the role sets it',
    },
    'an input that only a dependency passes': {
      files: project(show('site_root'), {
        'roles/blog/meta/main.yml': 'dependencies:\n  - {role: app, site_root: /a}\n',
        ...withUses('blog', 'app'),
      }),
      at: [`${TASKS}:2`],
      message: 'where site.yml uses the role app',
    },
    'a default of a role that the play lacks': {
      files: project(show('base_dir'), {
        'roles/base/defaults/main.yml': 'base_dir: /srv\n',
        'roles/base/tasks/main.yml': '- ping:\n',
        ...withUses('base', 'app'),
      }),
      at: [`${TASKS}:2`],
      message: 'does not use that role',
    },
    'one finding for an include without a loop': {
      files: project('- include_tasks: each.yml\n  vars: {item: a}\n- include_tasks: each.yml', {
        'roles/app/tasks/each.yml': `${show('item')}\n${show('item')}\n`,
      }),
      at: ['roles/app/tasks/each.yml:2'],
      message: 'no loop',
    },
    'a flat name that has become a key': {
      files: project(show('store_region'), { [ALL]: 'store:\n  region: north\n' }),
      at: [`${TASKS}:2`],
      fixed: { [TASKS]: `${show('store.region')}\n` },
    },
    'a flat name that others read as a key': {
      files: project(`${show('store_region')}\n${show('store.region')}`, VAULT),
      at: [`${TASKS}:2`],
      message: 'did you mean store.region',
    },
    'an unread name with another ending': {
      files: project(show('store_tag'), { [ALL]: 'store_version: v1\n', ...VAULT }),
      at: [`${TASKS}:2`],
      message: 'store_version is set and never read',
    },
    'a name that the task passes with a further word': {
      files: project('- template: {src: app.j2, dest: /etc/app}\n  vars: {zone_name: a}', {
        [TEMPLATE]: '{{ zone_name }}\n{{ zone }}\n',
      }),
      at: [`${TEMPLATE}:2`],
      message: 'did you mean zone_name',
    },
    'a typo in a looked-up template': {
      files: project(show("lookup('template', 'app.j2')"), { ...PORT, [TEMPLATE]: '{{ listen_prot }}\n' }),
      at: [`${TEMPLATE}:1`],
    },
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
    'facts that are read as they are': project(
      show(
        "[ansible_eth0.ipv6[0].address, ansible_eth0.ipv6.0.prefix, ansible_facts['eth0'].ipv4.address, ansible_default_ipv4.media]",
      ),
    ),
    'methods of facts': project(
      show("[ansible_fqdn.split('.'), ansible_interfaces.index('lo'), ansible_lsb.get('id')]"),
    ),
    "an owner's variable with the name of a fact": project(show('ansible_domain.name'), {
      [ALL]: 'ansible_domain:\n  name: corp\n',
    }),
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
    'a fact that is a list': {
      files: project(show('ansible_eth0.ipv6.address')),
      at: [`${TASKS}:2`],
      message: 'ansible_eth0.ipv6 is a list',
    },
    'a fact that is text': {
      files: project(show("ansible_facts['distribution'].version")),
      at: [`${TASKS}:2`],
      message: 'is text',
    },
    "a typo in a key of another host's fact": {
      files: project(show('hostvars.web1.ansible_default_ipv4.adress')),
      at: [`${TASKS}:2`],
      fixed: { [TASKS]: `${show('hostvars.web1.ansible_default_ipv4.address')}\n` },
    },
    'the address of an interface without its family': {
      files: project(show('ansible_ens3.address')),
      at: [`${TASKS}:2`],
      message: 'did you mean "ipv4.address"',
    },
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
    'a parameter that passes a value on under the name of another role': project('- ping:', {
      ...withUses('{role: acme.web.proxy, listen_port: "{{ LISTEN_PORT }}"}'),
      [ALL]: 'LISTEN_PORT: 80\n',
    }),
    'a parameter that is near a name of another play': project(show('sync_user'), {
      [DEFAULTS]: 'sync_user: a\n',
      ...withUses('app', '{role: acme.web.mirror, sync_usre: b}'),
    }),
    'a word that begins otherwise': rendering('{{ webserver_address }}', {
      [DEFAULTS]: 'webserver_address: a\n',
      [ALL]: 'dbserver_address: b\n',
    }),
    'a parameter beside the one that the role reads': project(show('app_listen_port'), {
      [DEFAULTS]: 'app_listen_port: 80\n',
      ...withUses('{role: app, listen_port: 1, app_listen_port: 1}'),
    }),
    'a parameter that a role from elsewhere may read': project(show('app_listen_port'), {
      [DEFAULTS]: 'app_listen_port: 80\n',
      'roles/app/meta/main.yml': 'dependencies: [acme.web.proxy]\n',
      ...withUses('{role: app, listen_port: 1}'),
    }),
    'the opposite of a name': project(show('vpn_unmanaged_peers | default([])'), { [ALL]: 'vpn_managed_peers: []\n' }),
    'a name that is like no other': project(OPTIONAL, { [ALL]: 'worker_count: 1\n' }),
    'a plural': project(OPTIONAL, { [ALL]: 'listen_ports: [1]\n' }),
    'both names side by side': project(OPTIONAL, { [ALL]: 'listen_port: 1\nlisten_sort: 1\n' }),
  },
  invalid: {
    'a parameter with hyphens': {
      files: project(show('use_cache'), {
        [DEFAULTS]: 'use_cache: false\n',
        ...withUses('{role: app, vars: {use-cache: true}}'),
      }),
      at: ['site.yml:2'],
      message: 'did you mean use_cache',
    },
    'a default with hyphens': {
      files: project(show('use_cache | default(false)'), { [DEFAULTS]: 'use-cache: true\n' }),
      at: [`${DEFAULTS}:1`],
    },
    'a default that only a template was to read': {
      files: rendering('{{ listen_port | default(80) }}', { [DEFAULTS]: 'listen_prot: 8080\n' }),
      at: [`${DEFAULTS}:1`],
    },
    "a parameter without the role's prefix": {
      files: project(show('app_listen_port'), {
        [DEFAULTS]: 'app_listen_port: 80\n',
        ...withUses('{role: app, listen_port: 1}'),
      }),
      at: ['site.yml:2'],
      message: 'did you mean app_listen_port',
    },
    "an include's variable without the role's prefix": {
      files: project(show('app_listen_port'), {
        [DEFAULTS]: 'app_listen_port: 80\n',
        'site.yml': '- hosts: web\n  tasks:\n    - include_role: {name: app}\n      vars: {listen_port: 1}\n',
      }),
      at: ['site.yml:4'],
    },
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
