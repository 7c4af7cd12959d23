import { also, testRule } from '../../support/rule-tester.js';
import { estate, play, WEB } from './estate.js';

const YAML_WEB = 'webservers:\n  hosts:\n    web1:\n';

testRule('ansible/host-named-like-group', {
  valid: {
    'a group of just that host': estate('[bastion]\nbastion ansible_host=10.0.0.1\n[edge]\nbastion\n'),
    'a real host among others': estate('[db]\ndb\ndb2\n'),
    'a host with an address of its own': estate('[tools]\ndb ansible_host=10.0.0.1\n[db]\ndb1\n'),
  },
  invalid: {
    'all as a host': { files: estate(`${WEB}[site]\nall\n`), at: ['prod/hosts:5'] },
    'a missing :children': {
      files: estate(`${WEB}[db]\ndb1\n[site]\nwebservers\ndb\n`),
      at: ['prod/hosts:7'],
      message: '[site:children]',
      fixed: { 'prod/hosts': `${WEB}[db]\ndb1\n[site:children]\nwebservers\ndb\n` },
    },
    'a group under hosts': {
      files: estate(`${YAML_WEB}site:\n  hosts:\n    webservers:\n`),
      at: ['prod/hosts:6'],
      fixed: { 'prod/hosts': `${YAML_WEB}site:\n  children:\n    webservers:\n` },
    },
    'variables that leak in INI': {
      files: estate('[db]\ndb ansible_host=10.0.0.1\ndb2\n'),
      at: ['prod/hosts:2'],
      message: 'every member',
    },
    'variables that leak in YAML': {
      files: estate('db:\n  hosts:\n    db2:\n    db:\n      size: 1\n'),
      at: ['prod/hosts:5'],
    },
  },
});

const CHILD = `${YAML_WEB}site:\n  children:\n`;

testRule('ansible/misspelt-child-group', {
  valid: {
    'an empty group with a name of its own': estate(`${CHILD}    calico_rr:\n`),
    'both spellings': estate(`${CHILD}    webservers:\n    web_servers:\n`),
    'the next of a series': estate(`${CHILD.replace('webservers', 'cluster1')}    cluster2:\n`),
    'a group that INI declares': estate(`${WEB}[webserver]\n[site:children]\nwebserver\n`),
    'a group that a play fills': estate(`${CHILD}    webserver:\n`, {
      'site.yml': play('all', 'add_host: name=a groups=webserver'),
    }),
  },
  invalid: {
    'a near name': {
      files: estate(`${CHILD}    web-servers:\n`),
      at: ['prod/hosts:6'],
      fixed: { 'prod/hosts': `${CHILD}    webservers:\n` },
    },
  },
});

testRule('ansible/template-in-host-name', {
  valid: {
    'a template in the address': estate('[web]\nweb1 ansible_host=web-{{stage}}\n'),
    'a file that a script fills in': {
      'inventory/hosts.ini': '[web]\n{{NAME}} ansible_host=10.0.0.1\n',
      ...estate(WEB),
    },
  },
  invalid: {
    'a group name': { files: estate('[web_{{stage}}]\nweb1\n'), at: ['prod/hosts:1'], message: 'group name' },
    'the configured inventory': { files: estate('[web]\na-{{stage}}\nb-{{stage}}\n'), at: ['prod/hosts:2'] },
    'an inventory that defines the variable': {
      files: { 'inventory/hosts.yml': 'all:\n  hosts:\n    "a-{{ stage }}":\n  vars:\n    stage: prod\n' },
      at: ['inventory/hosts.yml:3'],
    },
  },
});

const addressed = (...addresses: string[]) =>
  estate(`[web]\n${addresses.map((each, index) => `h${index} ansible_host=${each}\n`).join('')}`);
const wrong = (address: string, message: string, severity: 'error' | 'warning' | 'notice' = 'error') => ({
  files: addressed(address),
  at: ['prod/hosts:2'],
  message,
  severity,
});

testRule('ansible/invalid-address', {
  valid: {
    'addresses and names': addressed(
      '10.0.0.1',
      'fe80::1%eth0',
      '10.0.0.1.nip.io',
      'my_alias',
      'root@10.0.0.1',
      '3com.example.com.',
    ),
    'unknown values': addressed('"{{ lookup(a, b) }}"', '${IP}'),
    'a container': addressed('remote:101 ansible_connection=lxd'),
  },
  invalid: {
    'ranges of other tools': {
      files: estate('[web]\nweb{1..3}\n10.0.0.1-9\n'),
      at: ['prod/hosts:2', 'prod/hosts:3'],
      severity: 'warning',
    },
    'a user and a port': { files: estate('web1 ansible_host=root@10.0.0.1:22\n'), at: ['prod/hosts:1'] },
    'hosts as a block of text': { files: estate('web:\n  hosts: |\n    web1\n    web2\n'), at: ['prod/hosts:2'] },
    'a part above 255': wrong('10.0.0.256', 'above 255'),
    'a prefix length': wrong('10.0.0.1/24', 'prefix length'),
    'a port': wrong('10.0.0.1:2222', 'ansible_port'),
    'a URL': wrong('https://a.example.com', 'URL'),
    'five parts': wrong('10.0.0.0.1', 'more than four'),
    'a doubled dot': wrong('10.0..1', 'stray'),
    'bad IPv6': wrong('2001::db8::1', 'IPv6'),
    'three parts': wrong('10.0.1', 'fewer than four', 'warning'),
    'a leading zero': wrong('10.0.0.010', 'octal', 'warning'),
    'a blanked-out address': wrong('10.0.x.x', 'blanked out', 'notice'),
    'a host named by an impossible address': {
      files: estate('[web]\n10.0.0.300\n'),
      at: ['prod/hosts:2'],
      severity: 'warning',
    },
  },
});

testRule('ansible/invalid-port', {
  valid: {
    'numbers, text and templates': addressed('a ansible_port=22', `b ansible_port="'2222'"`, 'c ansible_port={{p}}'),
  },
  invalid: {
    'too high': { files: addressed('a ansible_ssh_port=65536'), at: ['prod/hosts:2'], severity: 'error' },
    'after the host name': { files: estate('[web]\na:99999\n'), at: ['prod/hosts:2'], severity: 'error' },
    'a word': { files: addressed('a ansible_port=PORT'), at: ['prod/hosts:2'], severity: 'warning' },
  },
});

testRule('ansible/duplicate-connection', {
  valid: {
    'different ports': addressed('10.0.0.1 ansible_port=2201', '10.0.0.1 ansible_port=2202'),
    'different jump hosts': addressed(
      `10.0.0.1 ansible_ssh_common_args='-J a'`,
      `10.0.0.1 ansible_ssh_common_args='-J b'`,
    ),
    'different users': addressed('10.0.0.1 ansible_user=a', '10.0.0.1 ansible_user=b'),
    'the local machine': addressed('127.0.0.1', '127.0.0.1'),
    'an address for a whole group': estate('[web]\na\nb\n[web:vars]\nansible_host=10.0.0.1\n'),
    'two inventories': estate(WEB, { 'staging/hosts.ini': WEB }),
  },
  invalid: {
    'two hosts of a group': {
      files: addressed('10.0.0.1', '10.0.0.1 ansible_port=22'),
      at: ['prod/hosts:3'],
      severity: 'warning',
    },
    'aliases in no group': {
      files: estate('router ansible_host=10.0.0.1\nproxy ansible_host=10.0.0.1\n'),
      at: ['prod/hosts:2'],
      severity: 'notice',
    },
    'numbered hosts in no group': {
      files: estate('web1 ansible_host=10.0.0.1\nweb2 ansible_host=10.0.0.1\n'),
      at: ['prod/hosts:2'],
      severity: 'warning',
    },
    'aliases in unrelated groups': {
      files: estate('[a]\n10.0.0.1\n[b]\nh ansible_host=10.0.0.1\n'),
      at: ['prod/hosts:4'],
      severity: 'notice',
    },
  },
});

testRule('ansible/misspelt-play-hosts', {
  valid: {
    'groups, hosts and patterns': estate(WEB, {
      'site.yml': play('webservers:web1:web*:localhost') + play('"{{ target }}"'),
    }),
    'a name that is near nothing': estate(WEB, { 'site.yml': play('mail') + play('web3') }),
    'both spellings': estate(WEB, { 'site.yml': play('webservers:web_servers') }),
    'a group that a play makes': estate(WEB, {
      'site.yml': play('all', 'group_by: key=webserver') + play('webserver'),
    }),
    'a group of another inventory': estate(WEB, {
      'staging/hosts.ini': '[webserver]\na ansible_host=b\n',
      'site.yml': play('webserver'),
    }),
  },
  invalid: {
    'a near name': {
      files: estate(WEB, { 'site.yml': play('webserver') }),
      at: ['site.yml:1'],
      fixed: { 'site.yml': play('webservers') },
    },
    'an exclusion': {
      files: estate(WEB, { 'site.yml': play('all:!web-servers') }),
      at: ['site.yml:1'],
      help: 'leave out',
    },
  },
});

testRule('ansible/host-listed-as-group', {
  valid: {
    'an empty group': estate(`${CHILD}    calico_rr:\n`),
    'a group named for a site, among filled ones': also(
      ['ansible/invalid-group-name'],
      estate(`${CHILD}    webservers:\n    shop.example.com:\n`),
    ),
    'a group that INI declares': estate(`${WEB}[web1]\n[site:children]\nweb1\n`),
  },
  invalid: {
    'a known host': { files: estate(`${CHILD}    web1:\n`), at: ['prod/hosts:6'] },
    'addresses and DNS names': {
      files: estate(`${CHILD}    10.0.0.5:\n    db.example.com:\n`),
      at: ['prod/hosts:6'],
      message: '"10.0.0.5" and "db.example.com"',
    },
  },
});

const stage = (name: string, hosts: string) => `${name}:\n  children:\n    web:\n      hosts: { ${hosts} }\n`;

testRule('ansible/merged-group', {
  valid: {
    'the same hosts twice': estate(stage('prod', 'a: {}') + stage('linux', 'a: {}, b: {}')),
    'a group that is only named again': estate(stage('prod', 'a: {}') + stage('linux', '')),
    'a group that is also under all': estate(stage('all', 'a: {}') + stage('prod', 'b: {}')),
  },
  invalid: {
    'one name in two environments': {
      files: estate(stage('prod', 'a: {}') + stage('staging', 'b: {}')),
      at: ['prod/hosts:7'],
      message: /"staging".*"prod"/,
    },
  },
});

testRule('ansible/read-as-variable', {
  valid: {
    'an empty variable': estate(`${YAML_WEB}      proxy:\n`),
    'a mapping that a play reads': estate(`${YAML_WEB}      ipmi: { ansible_host: 10.0.0.9 }\n`, {
      'site.yml': play('all', 'debug: var=ipmi'),
    }),
    'a table of hosts in group_vars': also(
      ['ansible/reserved-variable'],
      estate(WEB, { 'prod/group_vars/all.yml': 'hosts:\n  nas: { ip: 10.0.0.9 }\n' }),
    ),
  },
  invalid: {
    'a host under a host': { files: estate(`${YAML_WEB}      web2:\n`), at: ['prod/hosts:4'] },
    'an address under a host': {
      files: estate(`${YAML_WEB}      db:\n        ansible_host: 10.0.0.9\n`),
      at: ['prod/hosts:4'],
    },
    'vars under a host': { files: estate(`${YAML_WEB}      vars:\n        size: 1\n`), at: ['prod/hosts:4'] },
    'vars in group_vars': {
      files: estate(WEB, { 'prod/group_vars/all.yml': 'vars:\n  size: 1\n' }),
      at: ['prod/group_vars/all.yml:1'],
    },
    'hosts under vars': { files: estate('web:\n  vars:\n    hosts:\n      web1:\n'), at: ['prod/hosts:3'] },
  },
});

testRule('ansible/invalid-connection-setting', {
  valid: {
    'usual values': estate("a ansible_connection=winrm ansible_become=yes ansible_ssh_common_args='-o ProxyJump=b'\n"),
    'plugins of collections': estate('a ansible_connection=lxd\nb ansible_connection=community.docker.docker\n'),
    'a template': estate('a ansible_become="{{ escalate }}"\n'),
  },
  invalid: {
    'a misspelt plugin': {
      files: estate('a ansible_connection=WinRM\n'),
      at: ['prod/hosts:1'],
      fixed: { 'prod/hosts': 'a ansible_connection=winrm\n' },
    },
    'a method as the switch': { files: estate('a ansible_become=sudo\n'), at: ['prod/hosts:1'] },
    'options without quotes': {
      files: estate('a ansible_ssh_extra_args=-o StrictHostKeyChecking=no\n'),
      at: ['prod/hosts:1'],
      message: 'ends at -o',
    },
    'commas between variables': { files: estate('a ansible_user=deploy, zone=b\n'), at: ['prod/hosts:1'] },
  },
});
