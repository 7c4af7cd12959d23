import { testRule, type Files } from '../../support/rule-tester.js';

const BASE = {
  'ansible.cfg': '[defaults]\ninventory = hosts.ini\n',
  'hosts.ini': '[web]\nweb1\nweb2\n\n[database]\ndb1\n',
};
const MAIN = 'roles/app/tasks/main.yml';
const site = (body: string, more: Files = {}): Files => ({ ...BASE, 'site.yml': `- hosts: web\n${body}\n`, ...more });
const task = (line: string, more: Files = {}): Files => site(`  tasks:\n    - ${line}`, more);
const role = (tasks: string, more: Files = {}): Files => site('  roles: [app]', { [MAIN]: `${tasks}\n`, ...more });
const PING = '- ping:\n';
const template = (src: string) => `template: { src: "${src}", dest: /etc/app.conf }`;
const copy = (src: string, rest = '') => `copy: { src: "${src}", dest: /etc/app${rest} }`;
const CONF = { 'roles/app/templates/server.conf.j2': 'port 80\n' };

testRule('ansible/missing-file', {
  valid: {
    'a name from the inventory that is skipped': role(
      `- ${template('{{ item.name }}.conf.j2')}\n  loop: "{{ sites }}"\n  when: item.enabled`,
      { ...CONF, 'group_vars/web.yml': 'sites: [{ name: server, enabled: true }, { name: old, enabled: false }]\n' },
    ),
    'a binary with a version': role(`- ${copy('proxy.bin_7.3')}`, { 'roles/app/files/motd': 'hi\n' }),
    "a template in the role, its caller's, or beside the playbook": role(
      `- ${template('server.conf.j2')}\n- ${template('motd.j2')}\n- include_role: { name: inner }`,
      { ...CONF, 'templates/motd.j2': 'hi\n', 'roles/inner/tasks/main.yml': `- ${template('server.conf.j2')}\n` },
    ),
    "a role's task file that a play imports by its path": task(`import_tasks: ${MAIN}`, {
      ...CONF,
      [MAIN]: `- ${template('server.conf.j2')}\n`,
    }),
    'a templated or absolute path': role(`- ${template('{{ ansible_os_family }}.j2')}\n- ${copy('/etc/hosts')}`),
    'a path that leaves the repository': task('import_tasks: ../shared/setup.yml'),
    'a source on the host': role(`- ${copy('app.conf', ', remote_src: true')}`),
    'a folder and a binary file': role(`- ${copy('site/')}\n- ${copy('logo')}`, {
      'roles/app/files/site/index.html': 'hi\n',
      'roles/app/files/logo': '\0\0\0\x01\0\0\0',
    }),
    'a file that git ignores': role(`- ${copy('local.conf')}`, { '.gitignore': '*.conf\n', 'roles/app/files/a': 'a' }),
    'a file with a sample beside it': task('include_vars: site-vars.yml', { 'site-vars.yml.example': 'a: 1\n' }),
    'a file that an earlier task fetches': role(
      `- fetch: { src: /etc/join.sh, dest: join.sh, flat: true }\n- ${copy('join.sh')}`,
    ),
    'a file that a script builds': task(copy('app-server'), { Makefile: 'all:\n\tgo build -o app-server\n' }),
    "an application's build output and keys": task(`${copy('../dist/')}\n    - ${copy('server.key')}`),
    'a file that is looked for first': role(
      '- stat: { path: extra.yml }\n  register: found\n- include_tasks: extra.yml\n  when: found.stat.exists',
    ),
    'a path into a role that Galaxy installs': task('import_tasks: roles/acme.nginx/tasks/setup.yml', {
      'requirements.yml': '- src: acme.nginx\n',
    }),
    'an include that may be missing': role(`- ${template('server.conf.j2')}`, {
      'roles/app/templates/server.conf.j2': "{% include 'extra.j2' ignore missing %}\n",
    }),
    "a handler's include under tasks": role('- ping:', {
      'roles/app/handlers/main.yml': '- name: reload\n  include_tasks: reload.yml\n',
      'roles/app/tasks/reload.yml': PING,
    }),
    'a folder of variables': role('- include_vars: { dir: all }', { 'roles/app/vars/all/a.yml': 'a: 1\n' }),
    'a playbook with variables after its name': {
      ...task('ping:'),
      'all.yml': '- import_playbook: site.yml status=disable\n',
    },
    'a playbook that a role delivers': role('- copy: { src: provision/, dest: /opt/provision/ }', {
      'roles/app/files/provision/files/motd': 'hi\n',
      'roles/app/files/provision/up.yml': `- hosts: web\n  vars_files: [vars.yml]\n  tasks:\n    - ${copy('main.ini')}\n`,
    }),
    'a role that no play uses': task('ping:', { [MAIN]: `- ${template('gone.j2')}\n` }),
    'a role that Galaxy installed': role(`- ${template('gone.j2')}`, { 'roles/app/meta/.galaxy_install_info': 'a: 1' }),
    'a Molecule scenario': task('ping:', {
      'roles/app/molecule/default/converge.yml': '- hosts: all\n  tasks:\n    - import_tasks: gone.yml\n',
    }),
  },
  invalid: {
    'a folder that may be too large to commit': {
      files: role(`- ${copy('world/')}`, { 'roles/app/files/start.sh': 'true\n' }),
      at: [`${MAIN}:1`],
      severity: 'warning',
    },
    'a name from the inventory': {
      files: role(`- ${template('{{ item }}.conf.j2')}\n  loop: "{{ sites }}"`, {
        ...CONF,
        'group_vars/web.yml': 'sites: [server, shop]\n',
      }),
      at: [`${MAIN}:1`],
      severity: 'warning',
      message: 'shop.conf.j2',
    },
    'a misspelt template': {
      files: role(`- ${template('sever.conf.j2')}`, CONF),
      at: [`${MAIN}:1`],
      severity: 'error',
      message: 'did you mean "server.conf.j2"',
      fixed: { [MAIN]: `- ${template('server.conf.j2')}\n` },
    },
    "a sibling role's template": {
      files: role(`- ${template('motd.j2')}`, { 'roles/other/templates/motd.j2': 'hi\n' }),
      at: [`${MAIN}:1`],
      severity: 'error',
      help: 'roles/other/templates/motd.j2',
    },
    'a template under a condition': {
      files: role(`- ${template('sever.conf.j2')}\n  when: ansible_os_family == 'Debian'`, CONF),
      at: [`${MAIN}:1`],
      severity: 'warning',
    },
    'an item of a loop': {
      files: role(`- ${template('{{ item }}.j2')}\n  loop:\n    - server.conf\n    - client.conf`, CONF),
      at: [`${MAIN}:4`],
    },
    'an import under a condition, with the wrong ending': {
      files: role("- import_tasks: setup.yml\n  when: ansible_os_family == 'Debian'", {
        'roles/app/tasks/setup.yaml': PING,
      }),
      at: [`${MAIN}:1`],
      severity: 'error',
      message: '"setup.yaml"',
    },
    'a playbook': { files: { ...BASE, 'site.yml': '- import_playbook: web.yml\n' }, at: ['site.yml:1'] },
    tasks_from: {
      files: task('import_role: { name: app, tasks_from: instal }', { 'roles/app/tasks/install.yml': PING }),
      at: ['site.yml:3'],
      severity: 'error',
    },
    'a folder of variables': {
      files: role('- include_vars: { dir: comon }', { 'roles/app/vars/common/a.yml': 'a: 1\n' }),
      at: [`${MAIN}:1`],
    },
    'a lookup': {
      files: role(`- debug: { msg: "{{ lookup('template', 'sever.conf.j2') }}" }`, CONF),
      at: [`${MAIN}:1`],
    },
    'what an included template extends': {
      files: role(`- ${template('server.conf.j2')}`, {
        'roles/app/templates/server.conf.j2': "{% include 'part.j2' %}\n",
        'roles/app/templates/part.j2': "{% extends 'layuot.j2' %}\n",
        'roles/app/templates/layout.j2': 'x\n',
      }),
      at: ['roles/app/templates/part.j2:1'],
      message: '"layout.j2"',
    },
    'a file that the change renames': {
      before: role(`- ${template('server.conf.j2')}`, CONF),
      files: role(`- ${template('server.conf.j2')}`, { 'roles/app/templates/app.j2': 'port 80\n' }),
      at: [`${MAIN}:1`],
      message: /This change removes .* did you mean "app.j2"/,
    },
  },
});

const SETTINGS = { 'vars/settings.yml': 'port_number: 80\n' };
const loading = (name: string, more: Files = SETTINGS, step = 'ping:') =>
  site(`  vars_files:\n    - ${name}\n  tasks:\n    - ${step}`, more);

testRule('ansible/missing-vars-file', {
  valid: {
    'a file under vars': loading('settings.yml'),
    'an alternative that exists': loading('[mine.yml, settings.yml]'),
    'a file that git ignores': loading('setting.yml', { ...SETTINGS, '.gitignore': 'setting.yml\n' }),
    'secrets that are kept apart': loading('vault.yml'),
    'a file that a script writes': loading('build.yml', { 'run.sh': '#!/bin/sh\necho "a: 1" > build.yml\n' }),
  },
  invalid: {
    'a file that the inventory loads anyway': {
      files: loading('group_vars/all/images.yml', {
        'ansible.cfg': '[defaults]\ninventory = inventory/hosts.ini\n',
        'hosts.ini': '',
        'inventory/hosts.ini': '[web]\nweb1\n',
        'inventory/group_vars/all/images.yml': 'image_tag: stable\n',
      }),
      at: ['site.yml:3'],
      severity: 'notice',
    },
    'a misspelt folder': {
      files: loading('varss/settings.yml'),
      at: ['site.yml:3'],
      severity: 'warning',
      message: '"vars/settings.yml"',
    },
    'a variable that is lost with it': {
      files: loading('setings.yml', SETTINGS, 'debug: { msg: "{{ port_number }}" }'),
      at: ['site.yml:3'],
      severity: 'error',
    },
    'a release that stops': {
      files: loading('other.yml', { 'requirements.txt': 'ansible-core==2.14.5\n' }),
      at: ['site.yml:3'],
      severity: 'error',
    },
    'a path from the root': {
      files: { ...BASE, ...SETTINGS, 'plays/a.yml': '- hosts: web\n  vars_files: [vars/settings.yml]\n  tasks: []\n' },
      at: ['plays/a.yml:2'],
      message: '"../vars/settings.yml"',
    },
  },
});

const NGINX = { 'roles/nginx/tasks/main.yml': PING };
const using = (name: string, more: Files = {}) => site(`  roles:\n    - ${name}`, { ...NGINX, ...more });
const settings = (line: string) => ({ 'ansible.cfg': `${BASE['ansible.cfg']}${line}\n` });

testRule('ansible/missing-role', {
  valid: {
    'a path': using('roles/nginx'),
    'a required name': using('acme.redis', { 'requirements.yml': 'roles:\n  - name: acme.redis\n' }),
    'a name that ends like a repository': using('acme.git', { 'requirements.yml': '- name: acme.git\n' }),
    'the end of a source': using('redis', { 'roles/requirements.yml': '- src: https://example.com/a/redis.git\n' }),
    "a collection's role": using('acme.infra.redis'),
    'a play with collections': site('  collections: [acme.infra]\n  roles: [redis]', NGINX),
    'a role that git ignores': using('ngnix', { '.gitignore': 'roles/ngnix/\n' }),
    'a roles_path outside': using('redis', settings('roles_path = ~/roles')),
    'a role that a script installs': using('redis', { 'setup.sh': '#!/bin/sh\nansible-galaxy install redis\n' }),
    'a playbook without any local role': site('  roles: [redis]'),
    'a role with templates only': using('data', { 'roles/data/templates/a.j2': 'a\n' }),
    'a role on roles_path': using('redis', { ...settings('roles_path = lib'), 'lib/redis/tasks/main.yml': PING }),
  },
  invalid: {
    'a typo': { files: using('ngnix'), at: ['site.yml:3'], severity: 'error', message: 'did you mean "nginx"' },
    "a role that may be among the operator's own": { files: using('redis'), at: ['site.yml:3'], severity: 'warning' },
    'a folder without tasks': {
      files: using('redis', { ...settings('roles_path = lib'), 'lib/redis/main.yml': PING }),
      at: ['site.yml:3'],
      severity: 'warning',
      message: 'does nothing',
    },
    'a dependency that roles_path lacks': {
      files: using('nginx', {
        ...settings('roles_path = roles'),
        'roles/nginx/meta/main.yml': 'dependencies:\n  - role: base\n',
      }),
      at: ['roles/nginx/meta/main.yml:2'],
      severity: 'error',
    },
    'a role that the requirements lack': {
      files: using('acme.redis', { 'requirements.yml': '- src: acme.postgres\n' }),
      at: ['site.yml:3'],
      severity: 'warning',
    },
    'a role outside roles_path': {
      files: using('redis', { 'shared/roles/redis/tasks/main.yml': PING }),
      at: ['site.yml:3'],
      help: 'Add "shared/roles" to roles_path',
    },
    'a role that the change renames': {
      before: site('  roles:\n    - proxy', { 'roles/proxy/tasks/main.yml': PING }),
      files: using('proxy'),
      at: ['site.yml:3'],
      message: /This change removes .* did you mean "nginx"/,
    },
  },
});

const handlers = (text: string) => ({ 'roles/app/handlers/main.yml': text });
const RESTART = handlers('- name: Restart app\n  ping:\n  listen: [app changed]\n');
const notify = (name: string, rest = '') => `- command: /bin/true\n  notify: ${name}${rest}`;

testRule('ansible/missing-handler', {
  valid: {
    'shared handlers with a namesake among the shared tasks': role('- ping:\n  notify: restart app', {
      'roles/app/handlers/main.yml': '- import_tasks: service.yml\n',
      'handlers/service.yml': '- name: restart app\n  ping:\n',
      'tasks/service.yml': '- name: install app\n  ping:\n',
    }),
    'a name, a topic and a role prefix': role(notify('[Restart app, app changed, "app : Restart app"]'), RESTART),
    'a templated name': role(notify('Restart web'), handlers('- name: Restart {{ role_name }}\n  ping:\n')),
    'a task that never changes': role(notify('other', '\n  changed_when: false'), RESTART),
    "a dependency's handler": role(notify('reload'), {
      'roles/app/meta/main.yml': 'dependencies: [base]\n',
      'roles/base/handlers/main.yml': '- name: reload\n  ping:\n',
    }),
    'a task inside an import': role(notify('reload'), {
      ...handlers('- import_tasks: more.yml\n'),
      'roles/app/handlers/more.yml': '- name: reload\n  ping:\n',
    }),
    'a play with an absent role': role(notify('restart app'), {
      ...RESTART,
      'site.yml': '- hosts: web\n  roles: [app, acme.infra.app]\n',
    }),
  },
  invalid: {
    'another case': {
      files: role(notify('restart app'), RESTART),
      at: [`${MAIN}:2`],
      severity: 'error',
      fixed: { [MAIN]: `${notify('Restart app')}\n` },
    },
    'two names in one string': {
      files: role(notify('Restart app, app changed'), RESTART),
      at: [`${MAIN}:2`],
      help: 'comma',
    },
    "a block's name": {
      files: role(notify('reload'), handlers('- name: reload\n  block:\n    - name: inner\n      ping:\n')),
      at: [`${MAIN}:2`],
    },
    'a setting that tolerates it': {
      files: role(notify('reload'), settings('error_on_missing_handler = false')),
      at: [`${MAIN}:2`],
      severity: 'warning',
    },
    'a task file for one system': {
      files: role('- include_tasks: "{{ ansible_os_family }}.yml"', {
        ...RESTART,
        'roles/app/tasks/Debian.yml': `${notify('Restart ap')}\n`,
      }),
      at: ['roles/app/tasks/Debian.yml:2'],
    },
    'a handler that the change removes, beside an absent role': {
      before: role(notify('Restart app'), { ...RESTART, 'site.yml': '- hosts: web\n  roles: [app, a.b.c]\n' }),
      files: role(notify('Restart app'), { 'site.yml': '- hosts: web\n  roles: [app, a.b.c]\n' }),
      at: [`${MAIN}:2`],
      severity: 'warning',
    },
  },
});

testRule('ansible/import-cycle', {
  valid: {
    'an include that calls itself': role('- include_tasks: main.yml\n  when: ansible_check_mode'),
    'a file that is imported twice': role('- import_tasks: a.yml\n- import_tasks: a.yml', {
      'roles/app/tasks/a.yml': PING,
    }),
  },
  invalid: {
    'a task file': {
      files: role('- import_tasks: a.yml', { 'roles/app/tasks/a.yml': '- import_tasks: main.yml\n' }),
      at: ['roles/app/tasks/a.yml:1'],
    },
    'a dependency': {
      files: role('- ping:', { 'roles/app/meta/main.yml': 'dependencies:\n  - app\n' }),
      at: ['roles/app/meta/main.yml:2'],
    },
    'a playbook': { files: { ...BASE, 'site.yml': '- import_playbook: site.yml\n' }, at: ['site.yml:1'] },
  },
});

const print = (expression: string) => `debug: { msg: "{{ ${expression} }}" }`;
const RENAMED = { 'hosts.ini': BASE['hosts.ini'].replace('database', 'postgres') };

testRule('ansible/unknown-group', {
  valid: {
    'groups that exist': task(print("groups['database'] + groups.all + groups.ungrouped")),
    'a default and a method': task(print("groups['cache'] | default([]) + groups.get('queue', [])")),
    'a guard': task(`${print("groups['cache']")}\n      when: "'cache' in groups"`),
    'an optional group': task(`ping:\n      when: "'cache' in group_names"`),
    'a group made at run time': task(`group_by: { key: databases }\n    - ${print('groups.databases')}`),
    'a dynamic inventory': task(print('groups.databases'), {
      'ansible.cfg': '[defaults]\ninventory = hosts.ini,cloud.aws_ec2.yml\n',
      'cloud.aws_ec2.yml': 'plugin: amazon.aws.aws_ec2\n',
    }),
    'a variable that may never be read': task('ping:', { 'group_vars/web.yml': 'peers: "{{ groups.cache }}"\n' }),
  },
  invalid: {
    'a near name': {
      files: task(print("groups['databse']")),
      at: ['site.yml:3'],
      severity: 'error',
      message: '"database"',
    },
    'a loop': { files: task('ping:\n      loop: "{{ groups.cache }}"'), at: ['site.yml:4'], severity: 'warning' },
    'a test': { files: task(`ping:\n      when: "'databse' in group_names"`), at: ['site.yml:4'], severity: 'warning' },
    'a template whose group the change renames': {
      before: task(template('a.j2'), { 'a.j2': '{{ groups.database }}\n' }),
      files: task(template('a.j2'), { 'a.j2': '{{ groups.database }}\n', ...RENAMED }),
      at: ['a.j2:1'],
      severity: 'error',
      message: 'did you mean "postgres"',
    },
    'an environment without the group': {
      files: {
        'inventories/prod/hosts.ini': BASE['hosts.ini'],
        'inventories/staging/hosts.ini': '[web]\nstage1\n',
        'site.yml': `- hosts: web\n  tasks:\n    - ${print('groups.database')}\n`,
      },
      at: ['site.yml:3'],
      message: 'staging',
    },
  },
});

testRule('ansible/unknown-host', {
  valid: {
    'a host and localhost': task(print("hostvars['db1'].inventory_hostname ~ hostvars.localhost.inventory_hostname")),
    'a host added at run time': task(`add_host: { name: holder }\n    - ${print("hostvars['holder']")}`),
    'a guarded read': task(print("hostvars['mail'] | default({})")),
  },
  invalid: {
    'a group': {
      files: task('ping:', { 'group_vars/web.yml': `peer: "{{ hostvars['database'].ansible_host }}"\n` }),
      at: ['group_vars/web.yml:1'],
      message: /is a group.*did you mean "db1"/,
    },
    'a host that the change removes': {
      before: task(print("hostvars['web2']")),
      files: task(print("hostvars['web2']"), { 'hosts.ini': BASE['hosts.ini'].replace('web2\n', '') }),
      at: ['site.yml:3'],
      severity: 'error',
    },
  },
});

const onHosts = (pattern: string, more: Files = {}) => ({
  ...BASE,
  'site.yml': `- hosts: ${pattern}\n  tasks: []\n`,
  ...more,
});

testRule('ansible/play-loses-hosts', {
  valid: {
    'a play that is renamed too': { before: onHosts('database'), files: onHosts('postgres', RENAMED) },
    'a play that names both': { before: onHosts('database'), files: onHosts('database:postgres', RENAMED) },
    'a group that was never there': { before: onHosts('cache'), files: onHosts('cache', RENAMED) },
  },
  invalid: {
    'a renamed group': {
      before: onHosts('all:!database'),
      files: onHosts('all:!database', RENAMED),
      at: ['site.yml:1'],
      help: 'meant to leave out',
      fixed: { 'site.yml': '- hosts: all:!postgres\n  tasks: []\n' },
    },
    'a removed group': {
      before: onHosts('database'),
      files: onHosts('database', { 'hosts.ini': '[web]\nweb1\nweb2\n' }),
      at: ['site.yml:1'],
    },
  },
});
