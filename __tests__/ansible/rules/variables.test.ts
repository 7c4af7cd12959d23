import { testRule } from '../../support/rule-tester.js';
import { estate, play, VARS, WEB, withVars } from './estate.js';

const when = (condition: string) => ({ 'site.yml': play('web', `ping:\n      when: ${condition}`) });

testRule('ansible/string-boolean', {
  valid: {
    'a comparison that comes out right': estate('web1 backup=false\n', {
      'site.yml': play('all', 'ping:\n      when: backup == true'),
    }),
    'a comparison with both forms': estate('web1 backup=true\n', {
      'site.yml': play('all', "ping:\n      when: backup == true or backup == 'true'"),
    }),
    'text that is compared as text': estate('web1 zfs=false\n', {
      'site.yml': play('all', "ping:\n      when: zfs == 'true'\n    - ping:\n      when: zfs"),
    }),
    'a real boolean': estate('[web]\na drain=False\n', when('drain')),
    'a test through the bool filter': estate('[web]\na drain=false\nb drain=True\n', when('drain | bool')),
    'no sign of a test': estate('[web]\na drain=false\n'),
    "Ansible's own settings": estate('[web]\na ansible_become=false\nb ansible_become=True\n'),
    YAML: withVars('drain: false\n', when('drain')),
  },
  invalid: {
    'a comparison that never holds': {
      files: estate('web1 backup=true\n', { 'site.yml': play('all', 'ping:\n      when: backup == true') }),
      at: ['prod/hosts:1'],
      fixed: { 'prod/hosts': 'web1 backup=True\n' },
    },
    'quotes in YAML': {
      files: withVars('backup: "no"\n', { 'site.yml': play('all', 'ping:\n      when: backup') }),
      at: [`${VARS}:1`],
      help: 'Quotes',
    },
    'a condition': {
      files: estate('[web]\na drain=false\n', when('not drain')),
      at: ['prod/hosts:2'],
      fixed: { 'prod/hosts': '[web]\na drain=False\n' },
    },
    'a template': {
      files: estate('[web]\na\n[web:vars]\ndrain=no\n', { 'templates/a.j2': '{% if drain %}x{% endif %}' }),
      at: ['prod/hosts:4'],
    },
    'a real boolean on another host': { files: estate('[web]\na drain=false\nb drain=True\n'), at: ['prod/hosts:2'] },
  },
});

const SHARED = '[api]\napp1\n[web]\napp1\n';
const reading = (group: string) => play(group, 'debug: { msg: "{{ listen }}" }');
const SIBLINGS = {
  'prod/group_vars/api.yml': 'listen: 1\n',
  'prod/group_vars/web.yml': 'listen: 2\n',
  'site.yml': reading('api') + reading('web'),
};

testRule('ansible/sibling-groups-conflict', {
  valid: {
    'no shared host': estate('[api]\napp1\n[web]\napp2\n', SIBLINGS),
    'one value': estate(SHARED, { ...SIBLINGS, 'prod/group_vars/web.yml': 'listen: 1\n' }),
    'a priority': estate(`${SHARED}[api:vars]\nansible_group_priority=5\n`, SIBLINGS),
    'different depths': estate(`${SHARED}[apps:children]\napi\n`, SIBLINGS),
    'a host variable above both': estate('[api]\napp1 listen=3\n[web]\napp1\n', SIBLINGS),
    'only one play that reads it': estate(SHARED, { ...SIBLINGS, 'site.yml': play('api') + reading('web') }),
  },
  invalid: {
    'the user that each play connects as': {
      files: estate('[app]\nbox\n[setup]\nbox\n[app:vars]\nansible_user=deploy\n[setup:vars]\nansible_user=root\n', {
        'site.yml': play('setup') + play('app'),
      }),
      at: ['prod/hosts:6'],
    },
    group_vars: { files: estate(SHARED, SIBLINGS), at: ['prod/group_vars/api.yml:1'], message: '"web" wins' },
    'inline variables': {
      files: estate(`${SHARED}[web:vars]\nlisten=2\n[api:vars]\nlisten=1\n`, { 'site.yml': SIBLINGS['site.yml'] }),
      at: ['prod/hosts:8'],
    },
  },
});

testRule('ansible/conflicting-host-values', {
  valid: {
    'the same value twice': estate('[a]\nh ansible_port=22\n[b]\nh ansible_port="22"\n'),
    'an exception to a range': estate('[a]\nh[1:3] size=1\nh2 size=2\n'),
    'a host variable above a group variable': estate('[a]\nh size=1\n[a:vars]\nsize=2\n'),
  },
  invalid: {
    'two groups in INI': { files: estate('[a]\nh size=1\n[b]\nh size=2\n'), at: ['prod/hosts:4'], severity: 'warning' },
    'two groups in YAML': {
      files: estate('a:\n  hosts:\n    h: { size: 1 }\nb:\n  hosts:\n    h: { size: 2 }\n'),
      at: ['prod/hosts:6'],
    },
    host_vars: { files: estate(WEB, { 'prod/host_vars/web1.yml': 'ansible_host: 10.0.0.9\n' }), at: ['prod/hosts:2'] },
  },
});

const INLINE = `${WEB}[webservers:vars]\nsize=1\n`;

testRule('ansible/overridden-inline-variable', {
  valid: {
    'the same value': estate(INLINE, { 'prod/group_vars/all.yml': 'size: 1\n' }),
    "the group's own file": estate(INLINE, { 'prod/group_vars/all.yml': 'size: 2\n', [VARS]: 'size: 1\n' }),
    'an inline host variable': estate('[web]\na size=1\n', { 'prod/group_vars/all.yml': 'size: 2\n' }),
  },
  invalid: {
    'a different value': { files: estate(INLINE, { 'prod/group_vars/all/a.yml': 'size: 2\n' }), at: ['prod/hosts:5'] },
  },
});

testRule('ansible/misplaced-priority', {
  valid: { 'the inventory file': estate(`${WEB}[webservers:vars]\nansible_group_priority=5\n`) },
  invalid: {
    group_vars: { files: withVars('ansible_group_priority: 5\n'), at: [`${VARS}:1`] },
    'a host': { files: estate('[web]\na ansible_group_priority=5\n'), at: ['prod/hosts:2'], message: 'on a host' },
  },
});

testRule('ansible/reserved-variable', {
  valid: { 'nested and prefixed names': withVars('user:\n  name: a\n  groups: [b]\napp_port: 1\n') },
  invalid: {
    'a keyword with its default': { files: withVars('become_method: sudo\n'), at: [`${VARS}:1`], severity: 'notice' },
    'a saved dump, once': { files: withVars('ansible_check_mode: false\nansible_forks: 5\n'), at: [`${VARS}:1`] },
    'the name that the host has anyway': {
      files: estate('web1 inventory_hostname=web1\n'),
      at: ['prod/hosts:1'],
      severity: 'notice',
    },
    'a magic variable, once for a file': {
      files: estate('[web]\na groups=x\nb groups=y\n'),
      at: ['prod/hosts:2'],
      severity: 'warning',
    },
    'a keyword': { files: withVars('environment: prod\n'), at: [`${VARS}:1`], severity: 'notice' },
    'a keyword meant as a setting': {
      files: withVars('become: true\n'),
      at: [`${VARS}:1`],
      fixed: { [VARS]: 'ansible_become: true\n' },
    },
  },
});

testRule('ansible/invalid-variable-name', {
  valid: { 'nested keys and anchor holders': withVars('labels:\n  my-label: a\nx-common: &a 1\n_private: 2\n') },
  invalid: {
    'name=value in YAML': {
      files: estate('web:\n  hosts:\n    a:\n  vars:\n    zone=b\n'),
      at: ['prod/hosts:5'],
      message: '"zone" is not set',
    },
    'a hyphen inline': { files: estate('[web]\na my-var=1\n'), at: ['prod/hosts:2'], severity: 'warning' },
    'a leading digit in a file': { files: withVars('2fa: true\n'), at: [`${VARS}:1`], severity: 'notice' },
  },
});

testRule('ansible/misspelt-variable', {
  valid: {
    'real names, old and new': withVars(
      'ansible_ssh_user: a\nansible_su_user: b\nansible_sudo: true\nansible_psrp_port: 1\nansible_python3_interpreter: c\n',
    ),
    "the repository's own names": withVars('ansible_home: /a\nansible_users: [a]\nansible_managed: b\n'),
    'a name that a play reads': withVars('ansible_username: a\n', {
      'site.yml': play('all', 'user: name={{ ansible_username }}'),
    }),
    'a name beside the real one': withVars('ansible_user: a\nansible_username: b\n'),
  },
  invalid: {
    'a slip': {
      files: withVars('ansible_python_interpeter: a\n'),
      at: [`${VARS}:1`],
      fixed: { [VARS]: 'ansible_python_interpreter: a\n' },
    },
    'a slip in the prefix': {
      files: estate('[web]\na anisble_host=10.0.0.1\nb asnible_port=22\n'),
      at: ['prod/hosts:2', 'prod/hosts:3'],
    },
    'a guess': { files: withVars('ansible_ssh_key: a\n'), at: [`${VARS}:1`], message: 'ansible_ssh_private_key_file' },
  },
});
