import { testRule } from '../support/rule-tester.js';

// A task is followed once for plays that are alike. In each invalid case, the second play differs from the first in one way.

const READ = '{{ limits.memory }}';
const FULL = 'limits: { memory: 1 }';
const LACKING = 'limits: { memroy: 1 }';

const project = (task, first, second, more = {}) => ({
  'ansible.cfg': '[defaults]\ninventory = hosts.ini\nroles_path = roles\n',
  'hosts.ini': '[web]\nweb1\n',
  'roles/app/tasks/main.yml': `${task}\n`,
  'a/site.yml': `- hosts: web\n  ${first}\n`,
  'b/site.yml': `- hosts: web\n  ${second}\n`,
  ...more,
});
const playing = (variables) => `vars: { ${variables} }\n  roles: [app]`;
const SHOW = `- debug:\n    msg: "${READ}"`;
const IN_TASK = ['roles/app/tasks/main.yml:2'];
const RENDER = '- template: { src: app.j2, dest: /etc/app }';

testRule('ansible/missing-key', {
  valid: {
    'the same variables': project(SHOW, playing(FULL), playing(FULL)),
  },
  invalid: {
    'other variables': { files: project(SHOW, playing(FULL), playing(LACKING)), at: IN_TASK },
    'another condition': {
      files: project(SHOW, 'roles: [{ role: app, when: false }]', 'roles: [app]', {
        'group_vars/all.yml': `${LACKING}\n`,
      }),
      at: IN_TASK,
    },
    'another template of the same name': {
      files: project(RENDER, 'roles: [app]', 'roles: [app]', {
        'group_vars/all.yml': `${LACKING}\n`,
        'a/templates/app.j2': '{{ limits.memroy }}\n',
        'b/templates/app.j2': `${READ}\n`,
      }),
      at: ['b/templates/app.j2:1'],
    },
  },
});
