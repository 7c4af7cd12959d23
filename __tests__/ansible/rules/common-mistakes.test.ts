import { testRule } from '../../support/rule-tester.js';
import { flagged, play, task, VARS, when } from './tasks.js';

const MAIN = 'roles/app/tasks/main.yml';
const APP = { [MAIN]: '- ping:\n' };
const ROLE_VARS = 'roles/app/vars/main.yml';
const show = (expression, more = {}) => task(`debug: { msg: "{{ ${expression} }}" }`, more);

testRule('ansible/role-variables-shape', {
  valid: {
    'an empty list': play('roles: [app]', { ...APP, [ROLE_VARS]: '[]\n' }),
    'another file of the role': play('roles: [app]', { ...APP, 'roles/app/vars/users.yml': '- a: 1\n' }),
  },
  invalid: {
    'a role that a play uses': flagged(play('roles: [app]', { ...APP, [ROLE_VARS]: '- a: 1\n' }), `${ROLE_VARS}:1`, {
      severity: 'error',
    }),
    'a role that none uses': flagged(task('ping:', { ...APP, [ROLE_VARS]: '- a: 1\n' }), `${ROLE_VARS}:1`, {
      severity: 'warning',
    }),
  },
});

testRule('ansible/keyword-in-item', {
  valid: {
    'a loop over mappings': task('debug: { var: item }\nloop:\n  - first name: a\n  - last name: b'),
    'quoted text': task('debug: { var: item }\nloop:\n  - "/srv tags: a"'),
  },
  invalid: { tags: flagged(task('debug: { var: item }\nwith_items:\n  - /opt\n  - /srv tags: a'), 6) },
});

const SITE = { [VARS]: 'site: shop\n' };
testRule('template/nested-braces', {
  valid: {
    'an escape': show("'{{ site }}'", SITE),
    'the whole term of a lookup': show("lookup('env', '{{ site }}')", SITE),
    "another program's name": show("'{{ instance }} of ' ~ site", SITE),
  },
  invalid: {
    'joined text': flagged(show("lookup('env', 'A_{{ site }}_' + site)", SITE), 3),
    'a key': flagged(show("groups['{{ site }}']", SITE), 3),
  },
});

testRule('ansible/delegated-to-group', {
  valid: {
    'a host': task('ping:\ndelegate_to: web1'),
    'a machine outside the inventory': task('ping:\ndelegate_to: bastion'),
    'a group named after its machine': task('ping:\ndelegate_to: web', { 'hosts.ini': '[web]\nweb.example.org\n' }),
  },
  invalid: { 'a group': flagged(task('ping:\ndelegate_to: web'), 4) },
});

testRule('ansible/repeated-role', {
  valid: {
    'other tags': play('roles: [{ role: app, tags: a }, { role: app, tags: b }]', APP),
    'a role that allows it': play('roles: [app, app]', {
      ...APP,
      'roles/app/meta/main.yml': 'allow_duplicates: true\n',
    }),
  },
  invalid: { 'equal entries': flagged(play('roles:\n  - { role: app, tags: a }\n  - { role: app, tags: a }', APP), 4) },
});

testRule('ansible/duplicate-key', {
  valid: { 'one argument in two tasks': play('tasks:\n  - pip: { name: a }\n  - pip: { name: a }') },
  invalid: { 'an argument twice': flagged(task('pip:\n  name: a\n  editable: true\n  editable: true'), 6) },
});

testRule('ansible/constant-condition', {
  valid: {
    'text compared with text': when("use_tls == 'True'", { [VARS]: 'use_tls: "True"\n' }),
    'a test for both types': when("use_tls == 'True' or use_tls == true", { [VARS]: 'use_tls: true\n' }),
  },
  invalid: { 'a boolean compared with text': flagged(when("use_tls == 'True'", { [VARS]: 'use_tls: true\n' }), 4) },
});

const notifying = (names) =>
  play('roles: [app, acme.infra.app]', {
    [MAIN]: `- command: id\n  notify: [${names}]\n`,
    'roles/app/handlers/main.yml': '- name: Compile spam script\n  ping:\n',
  });
testRule('ansible/missing-handler', {
  valid: { 'a near handler that is in use': notifying('Compile spam script, Compile app spam script') },
  invalid: {
    'a word too many, beside an absent role': flagged(notifying('Compile app spam script'), `${MAIN}:2`, {
      severity: 'warning',
      message: '"Compile spam script"',
    }),
  },
});

const farFrom = (count) => {
  const names = Array.from({ length: count }, (_, index) => `part${index}`);
  return {
    ...Object.fromEntries(names.map((name) => [`roles/${name}/tasks/main.yml`, '- ping:\n'])),
    'playbooks/web/site.yml': `- hosts: all\n  roles: [${names.join(', ')}, base]\n`,
  };
};
testRule('ansible/missing-role', {
  valid: {
    'an unknown path to few roles': farFrom(2),
    'several roles of that name': {
      ...farFrom(10),
      'roles/base/tasks/main.yml': '- ping:\n',
      'roles/proxy/base/tasks/main.yml': '- ping:\n',
    },
  },
  invalid: { 'the one absent role of many': flagged(farFrom(10), 'playbooks/web/site.yml:2', { severity: 'warning' }) },
});

const sample = (text) => ({ 'vars.yml.example': `${text}\n` });
const USUAL = { [VARS]: ['a', 'b', 'c'].map((key) => `${key}: "{{ vault_db_users.${key} }}"\n`).join('') };
testRule('ansible/undefined-variable', {
  valid: {
    'a name that the sample has too': show('signed_domain_lst', sample('signed_domain_lst: 1\nsigned_domain_list: 1')),
    'a mapping in the sample': show('network.domain', sample('network: {}\nnetwork_domain: a')),
    'one value beside a mapping of them': show('vault_db_user', USUAL),
    'a fact of Windows': show('ansible_os_name'),
  },
  invalid: {
    "a typo of the sample's name": flagged(show('mail_signend_domains', sample('mail_signed_domains: []')), 3),
    "another case than the sample's": flagged(show('APP_ADMIN', { 'host_vars/sample.yml': 'app_admin: a\n' }), 3),
    'a dot for an underscore': flagged(show('network.domain', sample('network_domain: a')), 3, {
      message: 'network_domain',
    }),
    'a singular among plurals': flagged(show('vault_db_user.d', USUAL), 3, { message: 'vault_db_users' }),
    'two facts run together': flagged(show('ansible_os_distribution'), 3, { message: 'mean ansible_distribution' }),
  },
});
