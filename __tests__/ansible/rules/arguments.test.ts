import { testRule } from '../../support/rule-tester.js';
import { flagged, play, task } from './tasks.js';

const warning = { severity: 'warning' } as const;

testRule('ansible/unknown-argument', {
  valid: {
    'what another release of a collection may take': task('community.general.ufw: { rule: allow, brand_new: 1 }'),
    'an option of one package manager': task('package: { name: vim, update_cache: true, extra_args: -q }'),
    'an option of systemd': task('service: { name: web, state: started, daemon_reload: true }'),
    'spaces in quotes and braces': task(`debug: msg="{{ [ "a", "b c" ] | join(" ") }} and more"`),
    'a module of its own': task('ufw: { rules: allow }', { 'library/ufw.py': '' }),
  },
  invalid: {
    'a typo for a collection': flagged(task('ansible.posix.acl: { path: /a, permission: r }'), 3, {
      ...warning,
      message: '"permissions"',
    }),
    'a short name': flagged(task('ufw:\n  rule: allow\n  when: true'), 5, { help: 'keyword' }),
    'a typo for service': flagged(task('service: { name: web, stated: started }'), 3, warning),
    'a word without a key': flagged(task('service: web state=started'), 3, { severity: 'error', message: 'key=value' }),
  },
});

testRule('ansible/invalid-argument', {
  valid: {
    'a choice of another release': task('community.general.filesystem: { dev: /dev/sdb, fstype: futurefs }'),
    'a symbolic mode': task('file: { path: /a, mode: "u=rwX,g+r-w,o=" }'),
    'steps and lists of cron': task('cron: { name: a, job: b, minute: "*/5", hour: "0-6,23" }'),
    'a source in a variable': task('apt_repository: { repo: "deb {{ source }}" }'),
    'a source with options': task('apt_repository: { repo: "deb [arch=amd64] https://example.com/apt ./" }'),
  },
  invalid: {
    'a state of a collection': flagged(task('ansible.posix.selinux: { state: enabled }'), 3, warning),
    'a mode with an 8': flagged(task('file: { path: /a, mode: "0855" }'), 3, { message: 'octal' }),
    'validate without a path': flagged(task('copy: { content: a, dest: /a, validate: visudo -c }'), 3),
    'a bare checksum': flagged(task('get_url: { url: "https://example.com/a", dest: /a, checksum: abc }'), 3),
    'no scheme': flagged(task('get_url: { url: example.com/a, dest: /a }'), 3),
    'deb twice': flagged(task('apt_repository: { repo: "deb deb https://example.com/apt stable main" }'), 3),
    'deb twice before a template': flagged(task('apt_repository: { repo: "deb deb https://example.com {{ a }}" }'), 3),
    'half a conversion': flagged(task('file:\n  path: /srv/{{ a }} state=directory'), 4, { message: 'state=' }),
    'the hour 24': flagged(task('cron: { name: a, job: b, hour: "24" }'), 3),
  },
});

testRule('ansible/missing-argument', {
  valid: {
    'a line to remove': task('lineinfile: { path: /a, regexp: b, state: absent }'),
    'a look at a remote repository': task('git: { repo: "https://example.com/a.git", clone: false, update: false }'),
    'only a reload': task('systemd: { daemon_reload: true }'),
    'a state in a variable': task('cron: { name: a, state: "{{ wanted }}" }'),
  },
  invalid: {
    'a clone to nowhere': flagged(task('git: { repo: "https://example.com/a.git", clone: true }'), 3, {
      message: '"dest"',
    }),
    'nothing to copy': flagged(task('copy: { dest: /a }'), 3, { message: '"src" or "content"' }),
    'no unit': flagged(task('systemd: { state: started }'), 3, { message: '"name"' }),
    'a mount without its type': flagged(task('mount: { path: /a, src: /dev/sdb, state: mounted }'), 3, warning),
  },
});

testRule('ansible/conflicting-arguments', {
  valid: {
    'a link': task('file: { src: /a, path: /b, state: link }'),
    'one that may be left out': task('pip: { name: a, requirements: "{{ list | default(omit) }}" }'),
    'one that is off': task('apt: { name: vim, upgrade: "no" }'),
  },
  invalid: {
    'a source for a directory': flagged(task('file: { src: /a, path: /b, state: directory }'), 3),
    'before and after': flagged(task('lineinfile: { path: /a, line: b, insertafter: c, insertbefore: d }'), 3),
  },
});

testRule('ansible/unknown-module', {
  valid: {
    'a module of its own': task('templates: {}', { 'library/templates.py': '' }),
    'a collection that is searched': play('collections: [acme.web]\ntasks:\n  - templates: {}'),
    'a module that has moved on': task('community.general.docker_container: { name: a }'),
    'a newer module': task('community.general.something_new: {}'),
  },
  invalid: {
    'a short name': flagged(task('templates: {}'), 3, { ...warning, message: '"template"' }),
    'the wrong collection': flagged(task('community.general.sysctl: {}'), 3, { message: 'ansible.posix.sysctl' }),
    'a misspelt collection': flagged(task('comunity.general.ufw: {}'), 3, warning),
  },
});

testRule('ansible/invalid-keyword', {
  valid: { 'text that converts': task('ping:\nbecome: "yes"\nretries: "3"\nno_log: "{{ quiet }}"\nregister: _out') },
  invalid: {
    'a user under become': flagged(task('ping:\nbecome: deploy'), 4),
    'a unit': flagged(task('ping:\ndelay: 5s'), 4),
    'a key under register': flagged(task('ping:\nregister: out.stdout'), 4),
  },
});

const directory = (more: string) => task(`file: { path: /srv/www, state: directory, ${more} }`);

testRule('ansible/closed-directory', {
  valid: {
    "root's": directory('owner: root, mode: "0644"'),
    'a capital X': directory('owner: www, mode: "u=rwX,g=rX"'),
  },
  invalid: {
    octal: flagged(directory('owner: www, mode: 0644'), 3),
    symbolic: flagged(directory('owner: www, mode: "u=rw,g=,o="'), 3),
  },
});

const written = (dest: string, name = 'site.conf.j2') =>
  task(`template: { src: ${name}, dest: ${dest} }`, { [`templates/${name}`]: 'a\n' });

testRule('ansible/wrong-path', {
  valid: {
    'a real neighbour': written('/etc/resolvconf/base'),
    "a daemon's name": written('/etc/chronyd.conf', 'chrony.conf.j2'),
    'a numbered one': written('/etc/site2.conf', 'site1.conf.j2'),
    'a template for a later run': written('/etc/app/templates/site.conf.j2'),
  },
  invalid: {
    'a folder': flagged(written('/etc/nginx/site-enabled/a'), 3, { message: '"sites-enabled"' }),
    'a lost dot': flagged(written('/etc/crond/a'), 3, { message: '"cron.d"' }),
    'a lost slash': flagged(written('etc/site.conf'), 3),
    'a kept ending': flagged(written('/etc/site.conf.j2'), 3),
    'a typo of the source': flagged(written('/etc/journld.conf', 'journald.conf.j2'), 3),
  },
});

const thrice = (make: (name: string) => string, usual: string, last: string, more = {}) =>
  play(`tasks:\n${[usual, usual, last].map((name) => `  - ${make(name)}`).join('\n')}`, more);
const service = (name: string) => `service: { name: ${name}, state: started }`;

testRule('ansible/misspelt-name', {
  valid: {
    'a daemon': thrice(service, 'docker', 'dockerd'),
    'a letter in front': thrice(service, 'spell', 'aspell'),
    'another number': thrice(service, 'tunnel@wg0', 'tunnel@wg1'),
    'a word of the repository': thrice(service, 'readarr', 'radarr', { 'notes/radarr.txt': '' }),
  },
  invalid: {
    'a service': flagged(thrice(service, 'tunnel@wg0', 'tunnel@gw0'), 5),
    'a tag': flagged(
      thrice((name) => `{ ping: {}, tags: ${name} }`, 'firewall', 'firewal'),
      5,
    ),
    'a domain': flagged(
      thrice((name) => `uri: { url: "https://${name}.example.com/" }`, 'packages', 'pakages'),
      5,
    ),
  },
});

const twoTasks = (name: string, rest: string) =>
  play(`tasks:\n  - { name: Install curl, package: { name: curl } }\n  - { name: ${name}, ${rest} }`);

testRule('ansible/copied-task', {
  valid: {
    'another verb': twoTasks('Reinstall curl', 'package: { name: curl }'),
    'another condition': twoTasks('Install downloader', 'package: { name: curl }, when: wanted'),
  },
  invalid: { 'the same package': flagged(twoTasks('Install rsync', 'package: { name: curl }'), 4) },
});

testRule('ansible/retyped-value', {
  valid: { 'a boolean': task('sysrc: { name: a, value: true }') },
  invalid: { 'a word of rc.conf': flagged(task('sysrc: { name: a, value: YES }'), 3) },
});

const delivering = (dest: string, text: string) =>
  task(`template: { src: a.j2, dest: ${dest} }`, { 'templates/a.j2': text });
const unit = (text: string) => delivering('/etc/systemd/system/a.service', text);
const site = (text: string) => delivering('/etc/nginx/conf.d/a.conf', `server {\n${text}\n}\n`);

testRule('ansible/malformed-config', {
  valid: {
    'a rare key and a continued line': unit('[Service]\nOOMPolicy=stop\nExecStart=/bin/env \\\n  After=1\n'),
    'a directive over two lines': site('server_name a.example.com\n  b.example.com;'),
    'an ending in a tag': site('listen {{ ansible_port }}\nroot /srv;'),
    'a block of Lua': site('content_by_lua_block {\nreturn done\n}'),
    'a value over two lines': delivering('/srv/.env', 'A=1\nB="one\nNOT_A name"\n'),
  },
  invalid: {
    'a key': flagged(unit('[Service]\nExecstart=/bin/true\n'), 'templates/a.j2:2', { message: '"ExecStart"' }),
    'a wrong section': flagged(unit('[Service]\nWantedBy=default.target\n'), 'templates/a.j2:2', {
      message: 'Install',
    }),
    'a section': flagged(unit('[Serivce]\nType=simple\n'), 'templates/a.j2:1'),
    'a semicolon': flagged(site('root /srv/{{ inventory_hostname }}/www\nindex a.html;'), 'templates/a.j2:2'),
    'an equals sign': flagged(delivering('/srv/.env', 'A=1\nB=2\nSITE_NAME{{ ansible_host }}\n'), 'templates/a.j2:3'),
  },
});
