import { also, testRule } from '../../support/rule-tester.js';
import { estate, play, VARS, WEB, withVars } from './estate.js';

const PORT = 'http_port: 80\n';
const READS_PORT = play('webservers', 'debug: { msg: "{{ http_port }}" }');

function at(path: string, message: RegExp, others = {}, hosts = WEB) {
  return { files: estate(hosts, { [path]: `---\n${PORT}`, ...others }), at: [`${path}:2`], message };
}

testRule('ansible/unmatched-vars-file', {
  valid: {
    'a file that a script passes as extra variables': estate(WEB, {
      'prod/group_vars/prod.yml': 'a: 1\n',
      Makefile: 'run:\n\tansible-playbook -e @prod/group_vars/$(STAGE).yml site.yml\n',
    }),
    'a group that was retired': estate(WEB, { 'prod/group_vars/mail.yml': PORT }),
    'a host of the same series': estate(WEB, { 'prod/host_vars/web3.yml': PORT }),
    'another zone': estate('[backend_eu]\na\n', { 'prod/group_vars/backend_us.yml': PORT }),
    'a near name whose group has its own file': withVars(PORT, { 'prod/group_vars/webserver.yml': PORT }),
    'a file with only comments': estate(WEB, { 'prod/group_vars/webserver.yml': '# later\n' }),
    'a file that a play loads': estate(WEB, {
      'prod/group_vars/webserver.yml': PORT,
      'site.yml': play('all', 'ping:', '  vars_files: [prod/group_vars/webserver.yml]\n'),
    }),
    'a group that a play makes': estate(WEB, {
      'prod/group_vars/webserver.yml': PORT,
      'site.yml': play('all', 'group_by: key=webserver'),
    }),
    'a variable that is read with a default': estate(WEB, {
      'prod/group_vars/mail.yml': PORT,
      'site.yml': READS_PORT.replace('http_port', 'http_port | default(1)'),
    }),
    'a variable that is also set elsewhere': withVars(PORT, {
      'prod/group_vars/mail.yml': PORT,
      'site.yml': READS_PORT,
    }),
  },
  invalid: {
    'a number without its padding': {
      files: estate('web[01:02]\n', { 'prod/host_vars/web1.yml': 'a: 1\n' }),
      at: ['prod/host_vars/web1.yml:1'],
      message: '"web01"',
    },
    'hosts sorted into folders': {
      files: estate(WEB, { 'prod/host_vars/berlin/web1.yml': 'a: 1\n' }),
      at: ['prod/host_vars/berlin/web1.yml:1'],
    },
    'a variable that is read through another': {
      files: withVars('login: "{{ vault_login }}"\n', {
        'prod/group_vars/vault.yml': 'vault_login: a\n',
        'site.yml': play('all', 'debug: var=login'),
      }),
      at: ['prod/group_vars/vault.yml:1'],
      message: 'vault_login',
    },
    'a misspelt group': at('prod/group_vars/webserver.yml', /did you mean "webservers"/),
    'a host in another case': at('prod/host_vars/WEB1.yml', /did you mean "web1"/),
    'the short name of a host': at(
      'prod/host_vars/db.yml',
      /did you mean "db.example.com"/,
      {},
      '[data]\ndb.example.com\n',
    ),
    'the address of a host': at('prod/host_vars/10.0.0.11.yml', /address of "web1"/),
    'a group in host_vars': at('prod/host_vars/all/main.yml', /belongs in group_vars/),
    'a host in group_vars': at('prod/group_vars/web1.yml', /belongs in host_vars/),
    "the inventory's own name": at('prod/group_vars/prod.yml', /name of the inventory/),
    'the only definition of what a play reads': at('prod/group_vars/mail.yml', /only it defines http_port/, {
      'site.yml': READS_PORT,
    }),
  },
});

testRule('ansible/unread-vars-file', {
  valid: {
    'notes among the variables': withVars(PORT, { 'prod/group_vars/web.ini': 'Run this first\nsudo make\n' }),
    'a folder that is switched off': estate(WEB, { 'prod/group_vars_/all.yml': 'a: 1\n' }),
    'a folder of files': estate(WEB, { 'prod/group_vars/all/a.yml': PORT, 'prod/group_vars/all/more/b': PORT }),
    'files put aside on purpose': withVars(PORT, {
      [`${VARS}.old`]: PORT,
      [`${VARS}.example`]: PORT,
      'prod/group_vars/all/README.md': 'a: b',
    }),
    'a hidden file with only comments': estate(WEB, {
      'prod/group_vars/all/a.yml': PORT,
      'prod/group_vars/all.yml': '---\n',
    }),
    'a host whose name has an ending': estate('[web]\nweb.conf\n', { 'prod/host_vars/web.conf': PORT }),
  },
  invalid: {
    'a misspelt folder beside the playbooks': {
      files: estate(WEB, { 'group-vars/all.yml': 'a: 1\n' }),
      at: ['group-vars/all.yml:1'],
    },
    'a file hidden by a folder': at('prod/group_vars/all.yml', /first entry for "all"/, {
      'prod/group_vars/all/a.yml': PORT,
    }),
    '.yaml hidden by .yml': at('prod/group_vars/webservers.yaml', /"webservers.yml"/, { [VARS]: PORT }),
    'a wrong ending': at('prod/group_vars/webservers.ini', /ends in ".ini"/),
    'a wrong ending inside a folder': at('prod/host_vars/web1/main.YML', /ends in ".YML"/),
    'a folder with a dot': at('prod/group_vars/all/conf.d/a.yml', /dot in its name/),
    'a misspelt folder': at('prod/group_var/all.yml', /must be called group_vars/),
    'a folder further down': {
      files: {
        'ansible.cfg': '[defaults]\ninventory = prod\n',
        'prod/east/hosts': WEB,
        'prod/east/group_vars/all.yml': PORT,
      },
      at: ['prod/east/group_vars/all.yml:1'],
    },
  },
});

testRule('ansible/retyped-value', {
  valid: {
    'quoted values': withVars('app_version: "1.20"\nports: ["22:22"]\ncountry: "NO"\n'),
    'numbers that keep their meaning': also(
      ['ansible/reserved-variable'],
      withVars('app_version: 1.0\nratio: 0.50\nhour: 03\nport: 8080:80\n'),
    ),
    switches: withVars('enabled: no\nmanage_locale: no\n'),
    'INI text': estate('[web]\nweb1 ports=22:22\n'),
  },
  invalid: {
    'a version': {
      files: withVars('app_version: 1.20\n'),
      at: [`${VARS}:1`],
      message: 'becomes 1.2',
      fixed: { [VARS]: 'app_version: "1.20"\n' },
    },
    'a port pair in a list': { files: withVars('ports:\n  - 22:22\n'), at: [`${VARS}:2`], message: 'becomes 1342' },
    'a MAC address in an inventory': {
      files: estate('web:\n  hosts:\n    a:\n      mac: 52:54:00:12:34:56\n'),
      at: ['prod/hosts:4'],
    },
    'a leading zero': {
      files: withVars('vlan: 0120\n'),
      at: [`${VARS}:1`],
      severity: 'warning',
      message: 'becomes 80',
    },
    'a file mode': { files: withVars('key_mode: 0644\n'), at: [`${VARS}:1`], severity: 'notice' },
    'a country': { files: withVars('country: NO\n'), at: [`${VARS}:1`], message: 'becomes False' },
    'a password': { files: withVars('db_password: 012345\n'), at: [`${VARS}:1`], message: /^\D+$/ },
  },
});

testRule('ansible/duplicate-key', {
  valid: {
    'the same value twice': withVars(PORT + PORT),
    'a bare host that is filled in later': estate('web:\n  hosts:\n    a:\n    a:\n      x: 1\n'),
    'an override of a merged key': withVars('a: &a { x: 1 }\nb:\n  <<: *a\n  x: 2\n'),
  },
  invalid: {
    'two blocks of hosts': {
      files: estate('web:\n  hosts:\n    a:\n  hosts:\n    b:\n'),
      at: ['prod/hosts:4'],
      message: '"hosts"',
    },
    'a nested variable': { files: withVars('a:\n  x: 1\n  x: 2\n'), at: [`${VARS}:3`] },
    JSON: {
      files: estate(WEB, { 'prod/group_vars/all.json': '{"a": 1,\n"a": 2}' }),
      at: ['prod/group_vars/all.json:2'],
    },
    'an INI section': { files: estate(`${WEB}[webservers:vars]\na=1\na=2\n`), at: ['prod/hosts:6'] },
  },
});

const KEY = `-----BEGIN OPENSSH PRIVATE KEY-----\n  ${'b3BlbnNzaC1r'.repeat(5)}\n  -----END OPENSSH PRIVATE KEY-----\n`;

testRule('ansible/literal-secret', {
  valid: {
    'a vault': withVars('ansible_password: !vault |\n  $ANSIBLE_VAULT;1.1;AES256\n  6162\n'),
    'templates and other encryption': withVars(
      'ansible_password: "{{ vault_pw }}"\nansible_become_pass: VAULT;abc\nansible_ssh_pass: ${PW}\n',
    ),
    'empty and published values': withVars('ansible_password: ""\nansible_ssh_pass: vagrant\n'),
    'a switch that asks for one': withVars('ansible_become_ask_pass: "no"\n'),
    'the path of a key': withVars('ansible_ssh_private_key_file: ~/.ssh/id_ed25519\n'),
  },
  invalid: {
    'a password that everyone knows': {
      files: withVars('ansible_password: raspberry\n'),
      at: [`${VARS}:1`],
      severity: 'notice',
    },
    'passwords, once for a file': {
      files: estate('[web]\na ansible_password=winter-garden\nb ansible_become_pass=1234\n'),
      at: ['prod/hosts:2'],
      message: /^ansible_password holds a password in plain text$/,
    },
    'a password behind a reference': {
      files: withVars('ansible_password: "{{ login }}"\nlogin: winter-garden\n'),
      at: [`${VARS}:2`],
    },
    'a private key': { files: withVars(`deploy: |\n  ${KEY}`), at: [`${VARS}:1`], message: 'private key' },
  },
});

const AT_ROOT = {
  'group_vars/webservers.yml': 'size: 1\n',
  'playbooks/web.yml': play('webservers', 'debug: var=size'),
};

testRule('ansible/misplaced-vars-folder', {
  valid: {
    'a playbook beside it that imports the rest': estate(WEB, {
      ...AT_ROOT,
      'site.yml': '- import_playbook: playbooks/web.yml\n',
    }),
    'a link beside the playbooks': { ...estate(WEB, AT_ROOT), 'playbooks/group_vars': { link: '../group_vars' } },
    'a play that loads it': estate(WEB, {
      ...AT_ROOT,
      'playbooks/web.yml': play('webservers', 'debug: var=size', '  vars_files: [../group_vars/webservers.yml]\n'),
    }),
    'a variable that is also set where Ansible looks': withVars('size: 2\n', AT_ROOT),
    'an inventory that nothing names': { 'prod/hosts': WEB, ...AT_ROOT },
  },
  invalid: {
    'above both the inventory and the playbooks': {
      files: estate(WEB, AT_ROOT),
      at: ['group_vars/webservers.yml:1'],
      message: 'size is undefined',
    },
  },
});
