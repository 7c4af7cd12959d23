import { expect, test } from '@jest/globals';
import { folderWith, runCli } from '../support/disk.js';

const root = folderWith({
  'inventory/prod/hosts.ini': '[web]\nweb1\nweb2\nweb3 port=81\n[db]\ndb1 engine=pg\n',
  'inventory/prod/group_vars/web.yml': 'port: 80\ndb_password: Zq9plant\nlogin: "app/{{ db_password }}"\n',
  'inventory/staging/hosts.ini': '[web]\nstage1 ansible_host=10.0.0.1\n',
});

test('a group is explained in each inventory that has it, with hosts that agree together', () => {
  const { status, stdout } = runCli(root, ['explain', 'web', 'port']);
  expect(status).toBe(0);
  expect(stdout).toMatch(/port = 80\n {2}on web1 and web2\n[^]*port = 81\n {2}on web3\n.*\n {2}beats 80/);
  expect(stdout).toMatch(/group web in .*staging.*\n1 host: stage1\n\nport is not set for any host\./);
});

test('a variable that no host of the group has exits 1, and a typo of a group exits 2', () => {
  expect(runCli(root, ['explain', 'web', 'engine']).status).toBe(1);
  expect(runCli(root, ['explain', 'wweb'])).toMatchObject({ status: 2, stderr: expect.stringContaining('"web"?') });
});

test('JSON gives each value with its place and hosts', () => {
  const [prod] = JSON.parse(runCli(root, ['explain', 'web', 'port', '--format', 'json']).stdout).explanations;
  expect(prod).toMatchObject({ kind: 'group', hosts: ['web1', 'web2', 'web3'] });
  expect(prod.variables).toMatchObject([
    { hosts: ['web1', 'web2'], set: { value: '80', file: 'inventory/prod/group_vars/web.yml', line: 1 } },
    { hosts: ['web3'], set: { value: '81', layer: 'inline-host' }, overrides: [{ value: '80' }] },
  ]);
});

test.each(['web', 'web1'])('JSON for %s masks secrets unless they are asked for', (name) => {
  expect(runCli(root, ['explain', name, '--format', 'json']).stdout).not.toContain('Zq9plant');
  expect(runCli(root, ['explain', name, '--format', 'json', '--show-secrets']).stdout).toContain('app/Zq9plant');
});
