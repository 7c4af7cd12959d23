import { expect, test } from '@jest/globals';
import { folderWith, runCli } from '../support/disk.js';

const root = folderWith({
  'inventory/hosts.ini': '[web]\nweb1 listen_port=80 workers=2\n',
  'site.yml': '- hosts: web\n  vars:\n    workers: 8\n    db_password: Zq9plant\n  roles: [app]\n',
  'roles/app/defaults/main.yml': 'listen_port: 1\nlog_level: info\n',
  'roles/app/tasks/main.yml': '- debug:\n    msg: "{{ listen_port }} {{ log_level }}"\n',
});

test("a host's variables include what its plays and roles give it, masked", () => {
  const { stdout } = runCli(root, ['explain', 'web1']);
  expect(stdout).toMatch(/listen_port = 80\n.*\n {2}beats 1, set at roles\/app\/defaults\/main.yml:1/);
  expect(stdout).toContain("but in site.yml it is 8, set at site.yml:3 (the play's vars)");
  expect(stdout).toContain('db_password is not in the inventory');
  expect(stdout).not.toContain('Zq9plant');
});

test('a role default counts as set, and one variable is shown with its readers', () => {
  const { status, stdout } = runCli(root, ['explain', 'web1', 'log_level']);
  expect(status).toBe(0);
  expect(stdout).toMatch(/in site.yml it is "info", .*defaults\)\n {2}read at roles\/app\/tasks\/main.yml:2/);
});
