import { describe, expect, test } from '@jest/globals';
import { checkScenario, type Files, type Scenario } from '../support/rule-tester.js';

const PING = '- ping:\n';
const FAULT = '- name: reload app\n  service: { name: app, state: reload }\n';
const SPARE = 'roles/spare/tasks/main.yml';
const HANDLERS = 'roles/web/handlers/main.yml';
const playing = (more = '') => `- hosts: all\n  roles:\n    - base\n    - users\n    - web\n${more}`;
const VALID: Files = {
  'site.yml': playing(),
  'roles/base/tasks/main.yml': PING,
  'roles/users/tasks/main.yml': PING,
  'roles/web/tasks/main.yml': PING,
};

async function faultsIn(files: Files, rest: Omit<Scenario, 'files'> = {}) {
  const { findings } = await checkScenario({ files: { ...VALID, ...files }, ...rest });
  return findings.filter(({ rule }) => rule === 'ansible/invalid-argument');
}

describe('a fault in a role that no play uses', () => {
  test('is a notice that says so', async () => {
    expect(await faultsIn({ [SPARE]: FAULT })).toMatchObject([
      { severity: 'notice', help: expect.stringContaining('No play uses this role') },
    ]);
  });

  test('is a notice although a role that is named like a tool includes another', async () => {
    const docker = { 'roles/docker/tasks/main.yml': '- include_role: { name: base }\n' };
    expect(await faultsIn({ [SPARE]: FAULT, ...docker })).toMatchObject([{ severity: 'notice' }]);
  });

  test.each<[string, Files, Omit<Scenario, 'files'>?]>([
    ['a comment switches the role off', { 'site.yml': playing('    # - spare\n') }],
    ['a play misspells it', { 'site.yml': playing('    - spaer\n') }],
    ['a role has a computed name', { 'site.yml': playing('    - "{{ chosen }}"\n') }],
    ['a broken playbook names it', { 'other.yml': '- hosts: all\n  roles: [spare\n' }],
    ['tasks that may be included name it', { 'roles/web/tasks/Debian.yml': '- include_role: { name: spare }\n' }],
    ['a script runs roles by name', { 'run.sh': '#!/bin/sh\nansible all -m include_role -a "name=$1"\n' }],
    ['the role has tests', { 'roles/spare/molecule/default/molecule.yml': 'driver: { name: docker }\n' }],
    ['plays use few of the roles', { 'site.yml': '- hosts: all\n  roles: [base]\n' }],
    ['a change adds it', {}, { before: VALID }],
    ['the configuration says so', {}, { options: { config: { rules: { 'ansible/invalid-argument': 'warning' } } } }],
  ])('stays a warning if %s', async (_, files, rest = {}) => {
    expect(await faultsIn({ [SPARE]: FAULT, ...files }, rest)).toMatchObject([{ severity: 'warning' }]);
  });
});

describe('a fault in a handler', () => {
  const notifying = (name: string): Files => ({ 'roles/web/tasks/main.yml': `- ping:\n  notify: ${name}\n` });

  test('is a notice if nothing notifies it', async () => {
    expect(await faultsIn({ [HANDLERS]: FAULT })).toMatchObject([
      { severity: 'notice', help: expect.stringContaining('Nothing notifies') },
    ]);
  });

  test.each<[string, Files]>([
    ['its name', notifying('reload app')],
    ["its name with the role's", notifying('"web : reload app"')],
    ['a typo of its name', notifying('relaod app')],
    ['a computed name', notifying('"{{ action_name }}"')],
    ['its topic', { ...notifying('changes'), [HANDLERS]: `${FAULT}  listen: changes\n` }],
  ])('stays a warning if a task notifies %s', async (_, files) => {
    expect(await faultsIn({ [HANDLERS]: FAULT, ...files })).toMatchObject([{ severity: 'warning' }]);
  });
});
