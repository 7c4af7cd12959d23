import { testRule } from '../support/rule-tester.js';

const TASKS = 'roles/app/tasks/main.yml';
const DEFAULTS = 'roles/app/defaults/main.yml';
const SEALED = '$ANSIBLE_VAULT;1.1;AES256\n6162636465\n';
const INVENTORY = { 'ansible.cfg': '[defaults]\ninventory = hosts.ini\n', 'hosts.ini': '[web]\nweb1\n' };
const ELSEWHERE = { 'ansible.cfg': '[defaults]\ninventory = ../private/hosts\n' };

const showing = (expression: string, more = {}) => ({
  'site.yml': '- hosts: web\n  roles: [app]\n',
  [TASKS]: `- debug:\n    msg: "{{ ${expression} }}"\n`,
  ...more,
});

testRule('ansible/undefined-variable', {
  valid: {
    'another word, where the inventory is kept elsewhere': showing('app_icinga_allow_from', {
      ...ELSEWHERE,
      [DEFAULTS]: 'app_munin_allow_from: []\n',
    }),
    'a parameter that takes the value of a near name': showing('email_aliases', {
      ...ELSEWHERE,
      'site.yml': '- hosts: web\n  roles:\n    - role: app\n      email_aliases: "{{ mail_aliases }}"\n',
    }),
    "a variable that takes a vault's name without its prefix": showing('app_smtp_sender', {
      ...INVENTORY,
      'group_vars/all.yml': SEALED,
      'group_vars/web.yml': 'app_smtp_sender: "{{ smtp_sender }}"\n',
    }),
    "an optional name beside the role's own fallback": {
      ...showing('', { ...INVENTORY, 'roles/app/vars/main.yml': '__origin_patterns: stable\n' }),
      [TASKS]: '- template: { src: app.j2, dest: /etc/app }\n',
      'roles/app/templates/app.j2':
        '{% if origin_patterns is defined %}\n{{ origin_patterns }}\n{% else %}\n{{ __origin_patterns }}\n{% endif %}\n',
    },
  },
  invalid: {
    'another word, where the inventory is here': {
      files: showing('app_icinga_allow_from', { ...INVENTORY, [DEFAULTS]: 'app_munin_allow_from: []\n' }),
      at: [`${TASKS}:2`],
    },
  },
});

const SECRETS = { ...INVENTORY, [DEFAULTS]: 'app:\n  secrets: { cookie: none }\n  limits: { soft: 1 }\n' };
const VAULT = { 'group_vars/web.yml': SEALED };
const bySite = (varsFiles: string) =>
  showing('site.ldap', {
    'site.yml': `- hosts: directory\n  vars_files: [${varsFiles}]\n  roles: [app]\n`,
    'group_vars/all.yml': 'site: { ntp: a }\n',
    'group_vars/site_north.yml': 'site: { ntp: a, ldap: b }\n',
  });

testRule('ansible/missing-key', {
  valid: {
    'default secrets that a vault may replace': showing('app.secrets.session', { ...SECRETS, ...VAULT }),
    'a mapping that a computed variables file replaces': bySite('"group_vars/site_{{ ansible_domain }}.yml"'),
  },
  invalid: {
    'default secrets without a vault': { files: showing('app.secrets.session', SECRETS), at: [`${TASKS}:2`] },
    'other defaults beside a vault': {
      files: showing('app.limits.hard', { ...SECRETS, ...VAULT }),
      at: [`${TASKS}:2`],
    },
    'a mapping that nothing replaces': { files: bySite(''), at: [`${TASKS}:2`] },
  },
});
