import { testRule } from '../../support/rule-tester.js';
import { flagged, play, PROJECT, task, variables, VARS } from './tasks.js';

const inVariables = (text: string, line = 1, rest = {}) => flagged(variables(text), `${VARS}:${line}`, rest);
const hosts = (text: string) => ({ ...PROJECT, 'hosts.ini': `[web]\n${text}\n` });

testRule('ansible/malformed-value', {
  valid: {
    'ordinary words': variables('packages: [tree]\nday: tue\nrack: 19"'),
    'time zones': variables('timezone: Asia/Kolkata\na_tz: US/Eastern\nb_tz: Etc/GMT+1\nc_tz: W. Europe Standard Time'),
    'a quoted ssh option': variables(`ansible_ssh_extra_args: -o "ConnectTimeout 6" -o ForwardAgent=yes -C`),
    images: variables('image: ghcr.io:443/a/b:1.0-r3\nb_image: "a/b:{{ 1 }}"\nvm_image: local:iso/a.iso'),
    addresses: variables('ip: 10.0.0.1/24\ndns: 1.1.1.1,8.8.8.8\nversion: 1.2.3.400'),
  },
  invalid: {
    'a boolean': inVariables('net:\n  isolated: tru', 2, { fixed: { [VARS]: 'net:\n  isolated: true\n' } }),
    'a time zone': inVariables('host_timezone: American/New_York', 1, { message: '"America/New_York"' }),
    'a time zone in lower case': flagged(task('community.general.timezone: { name: europe/paris }'), 3),
    'a stray quote': inVariables('domain: example.org"'),
    'an ssh option': flagged(task('ping:\nvars:\n  ansible_ssh_extra_args: -o ConnectTimeout 6'), 5),
    'an image': inVariables('image: "ghcr.io/a/b: 1.0"'),
    'an address': inVariables('lan_ip: 10.0.0.300'),
  },
});

testRule('ansible/retyped-value', {
  valid: { 'a mode in a task': task('file: { path: /a, mode: 0644 }'), 'a mask': variables('cpu_mask: 0xffffffff') },
  invalid: {
    "a key's id": flagged(task('apt_key: { id: 0x7FAC5991 }'), 3, { message: 'hexadecimal' }),
    "a role's default": flagged(
      task('ping:', { 'roles/a/defaults/main.yml': 'a_version: 1.10\n' }),
      'roles/a/defaults/main.yml:1',
    ),
  },
});

testRule('ansible/mangled-ini-value', {
  valid: { options: hosts('web1\n[web:vars]\nboot_args=quiet log_level=3') },
  invalid: { 'two assignments': flagged(hosts('web1\n[web:vars]\ndevice=/dev/sdb use_raid=true'), 'hosts.ini:4') },
});

testRule('ansible/decimal-mode', {
  valid: {
    'text and octal numbers': task('file: path=/a mode=644'),
    'a decimal number on purpose': task('copy: { content: a, dest: /a, mode: 420, directory_mode: 511 }'),
  },
  invalid: {
    'three digits': flagged(task('file: { path: /a, mode: 600 }'), 3, { severity: 'error', message: '1130' }),
    'a file that its owner cannot read': flagged(task('file: { path: /a, owner: app, mode: 644 }'), 3, {
      severity: 'error',
    }),
    'a file of root that all can still read': flagged(task('file: { path: /a, owner: root, mode: 644 }'), 3, {
      severity: 'warning',
      message: '1204',
    }),
    'the sticky bit': flagged(task('file: { path: /a, mode: 1777 }'), 3),
  },
});

testRule('ansible/gateway-outside-network', {
  valid: {
    'a gateway inside': variables('lan:\n  address: 10.0.0.5\n  netmask: 255.255.254.0\n  gateway: 10.0.1.1'),
    routes: variables('static_routes:\n  - { network: 10.8.0.0/16, gateway: 10.0.0.1 }'),
    'a single address': variables('lan: { address: 10.0.0.5/32, gateway: 10.0.1.1 }'),
    'another network': variables('pod_cidr: 10.8.0.0/16\nlan_gateway: 10.0.0.1'),
  },
  invalid: {
    'a netmask': inVariables('lan:\n  address: 10.0.0.5\n  netmask: 255.255.255.0\n  gateway: 10.0.1.1', 4),
    'a list of addresses': inVariables('eth0:\n  addresses: [10.0.0.5/24]\n  gateway4: 10.0.1.1', 3),
  },
});

testRule('ansible/copied-host-value', {
  valid: {
    'a pointer to another host': hosts('db1 primary_hostname=db1\ndb2 primary_hostname=db1'),
    'two clusters': hosts('a1 broker_id=1\na2 broker_id=2\n[other]\nb1 broker_id=1'),
  },
  invalid: {
    'a name': flagged(hosts('db1 fqdn=db2.example.org\ndb2 fqdn=db2.example.org'), 'hosts.ini:2'),
    'a number': flagged(hosts('db1 server_id=1\ndb2 server_id=2\ndb3 server_id=2'), 'hosts.ini:4'),
  },
});

const entries = (...lines: string[]) => `devices:\n${lines.map((line) => `  - { ${line} }`).join('\n')}`;

testRule('ansible/duplicate-item', {
  valid: {
    'a package listed twice': variables('packages:\n  - git\n  - git'),
    'a range of one address': variables('pool: [10.0.0.1, 10.0.0.1]'),
    'records of two types': variables(
      entries('hostname: a', 'hostname: b', 'hostname: c, type: A', 'hostname: c, type: MX'),
    ),
    'a key that many share': variables(
      entries('id: 1, n: a', 'id: 1, n: b', 'id: 2, n: c', 'id: 2, n: d', 'id: 3, n: e'),
    ),
  },
  invalid: {
    'a server': inVariables('peers:\n  - url: http://a:80\n  - url: http://a:80', 3),
    'a variable': inVariables('dirs:\n  - "{{ app_dir }}"\n  - "{{ app_dir }}"', 3),
    'an id': inVariables(entries('id: 1, n: a', 'id: 2, n: b', 'id: 3, n: c', 'id: 3, n: d'), 5),
  },
});

testRule('ansible/malformed-value', {
  valid: { 'tags in quotes': task(`ping:\ntags: ['web', "db"]`) },
  invalid: {
    'a quote after a tag': flagged(task("ping:\ntags: [web']"), 4),
    'a quote after a source': flagged(
      task('ping:', { 'requirements.yml': 'roles:\n  - src: https://example.org/a"\n' }),
      'requirements.yml:2',
    ),
  },
});

const tagging = (...tags: string[]) => play(`tasks:\n${tags.map((tag) => `  - { ping: , tags: ${tag} }`).join('\n')}`);

testRule('ansible/misspelt-name', {
  valid: { 'two names that are as usual': tagging('backups', 'backups', 'bakups', 'bakups') },
  invalid: {
    'a typo that was copied': {
      files: tagging('bakups', 'bakups', 'backups', 'backups', 'backups', 'backups'),
      at: ['site.yml:3', 'site.yml:4'],
    },
  },
});

const copying = (source: string, dest: string, more = {}) =>
  task(`copy: { src: ${source}, dest: ${dest} }`, { 'files/app/a.conf': 'a\n', 'files/motd': 'a\n', ...more });

testRule('ansible/wrong-path', {
  valid: {
    "a folder's content": copying('app/', '/etc/app'),
    'a folder into its parent': copying('app', '/etc/'),
    'a typo in a comment': copying('motd', '/etc/motd', { 'files/motd': '# see /usr/loca/bin\n/usr/local/bin\n' }),
    'a file': copying('motd', '/etc/motd'),
    'an inner folder that is meant': copying('app', '/opt/app', { [VARS]: 'config: /opt/app/app/a.conf\n' }),
  },
  invalid: {
    'a typo inside a copied file': flagged(
      copying('motd', '/etc/motd', { 'files/motd': 'a\nrun /usr/loca/bin/a\n' }),
      'files/motd:2',
    ),
    'a folder onto its own name': flagged(copying('app', '/etc/app'), 3, { help: 'app/app' }),
    'the same with a slash after dest': flagged(copying('files/app', '/etc/app/'), 3),
  },
});

const editing = (regexp: string, line: string) =>
  task(`lineinfile: { path: /a, regexp: '${regexp}', line: '${line}' }`);

testRule('ansible/unmatched-line', {
  valid: {
    'the same setting': editing('^#?Port ', 'Port 22'),
    'a line that is replaced on purpose': editing('^exit 0', 'swapoff -a'),
    'either of two names': editing('^(server|pool) ', 'pool a'),
    'a setting that is commented out': editing('^Port', '# Port 22'),
  },
  invalid: { 'another setting': flagged(editing('^LOG_DIR=', 'CACHE_DIR=/a'), 3, { message: '"CACHE_DIR"' }) },
});
