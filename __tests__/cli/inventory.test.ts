import { describe, expect, test } from '@jest/globals';
import { folderWith, runCli } from '../support/disk.js';

const FILES = {
  'ansible.cfg': '[defaults]\ninventory = prod\n',
  'prod/hosts':
    '[web]\nweb1 port=1 ansible_password=Zq9plant\n[eu]\nweb1\n[site:children]\nweb\neu\n[web:vars]\nport=2\n',
  'prod/group_vars/all.yml':
    'zone: z\ndb: {user: app, token: Zq9plant}\nlogin: "app/{{ ansible_password }}"\nurl: "{{ zone }}.example.com"\n',
  'prod/group_vars/site.yml': 'zone: s\n',
  'prod/group_vars/eu.yml': 'zone: e\n',
  'prod/group_vars/web.yml': 'zone: w\n',
};
const root = folderWith(FILES);

describe('inventory', () => {
  test.each([[['prod/hosts']], [['-i', 'prod']], [[]]])('lists %j', (sources) => {
    const { status, stdout } = runCli(root, ['inventory', ...sources, '--list']);
    expect(status).toBe(0);
    expect(JSON.parse(stdout)._meta.hostvars.web1).toMatchObject({ zone: 'w', ansible_password: 'Zq9plant' });
  });

  test("outside git, a folder is read with the current folder's ansible.cfg", () => {
    const files = {
      'ansible.cfg': '[inventory]\nignore_patterns = old\n',
      'prod/hosts': 'web1\n',
      'prod/old': 'web2\n',
    };
    const { stdout } = runCli(folderWith(files), ['inventory', 'prod', '--list']);
    expect(JSON.parse(stdout).ungrouped.hosts).toEqual(['web1']);
  });

  test('prints one group, and one host', () => {
    expect(runCli(root, ['inventory', 'prod', '--graph', 'eu']).stdout).toBe('@eu:\n  |--web1\n');
    expect(runCli(root, ['inventory', '--host', 'web1']).stdout).toContain('\n    "port": 1,\n');
  });

  test('exits 1 with findings for what Ansible would reject', () => {
    const result = runCli(folderWith({ hosts: '[web servers]\n' }), ['inventory', 'hosts', '--list']);
    expect(result).toMatchObject({ status: 1, stdout: '', stderr: expect.stringContaining('syntax/ini') });
  });

  test.each([
    [['prod'], /one of --list/],
    [['nothing', '--list'], /no file or folder/],
    [['--host', 'web11'], /Did you mean "web1"/],
  ])('exits 2 for %j', (args, stderr) => {
    expect(runCli(root, ['inventory', ...args])).toMatchObject({ status: 2, stderr: expect.stringMatching(stderr) });
  });
});

describe('explain', () => {
  test('shows the winner, and why it beats each of the others', () => {
    expect(runCli(root, ['explain', 'web1', 'zone']).stdout).toBe(`web1 in prod (prod/hosts:2)
groups, weakest first: all, site, eu, web

zone = "w"
  set at prod/group_vars/web.yml:1 (group web, in group_vars)
  beats "e", set at prod/group_vars/eu.yml:1 (group eu, in group_vars)
    because web and eu have the same depth and priority, so the last by name wins
  beats "s", set at prod/group_vars/site.yml:1 (group site, in group_vars)
    because web is nested deeper than site
  beats "z", set at prod/group_vars/all.yml:1 (group all, in group_vars)
    because every other group beats all
`);
  });

  test('evaluates templates, and masks secrets wherever they end up unless asked', () => {
    const { stdout } = runCli(root, ['explain', 'web1']);
    expect(stdout).toMatch(/port = 1\n[^]*evaluates to "w.example.com"/);
    expect(stdout).not.toContain('Zq9plant');
    expect(runCli(root, ['explain', 'web1', 'login', '--show-secrets']).stdout).toContain('"app/Zq9plant"');
  });

  test('says when a variable is not set, or a host is not there', () => {
    expect(runCli(root, ['explain', 'web1', 'zones'])).toMatchObject({
      status: 1,
      stdout: expect.stringContaining('Did you mean "zone"'),
    });
    expect(runCli(root, ['explain', 'nobody']).status).toBe(2);
  });
});
