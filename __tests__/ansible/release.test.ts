import { describe, expect, test } from '@jest/globals';
import { ansibleRelease, shareBefore } from '../../src/ansible/index.js';
import { verdictOn } from '../../src/core/release.js';
import { Database } from '../../src/workspace/database.js';
import { memoryWorkspace } from '../../src/workspace/overlay.js';
import { signs } from '../../src/installers/kubespray/signs.js';
import { supplies } from '../../src/workspace/query.js';
import { checkFiles, places, testRule, type Files } from '../support/rule-tester.js';

const releaseOf = (files: Files, path = 'inventory') =>
  ansibleRelease(new Database(memoryWorkspace(files)).set(supplies, signs), path);
const OLD = { 'requirements.txt': 'ansible-core==2.16.3\n' };
const NEW = { 'requirements.txt': 'ansible-core==2.20.3\n' };

describe('the pin of ansible-core', () => {
  test.each<[string, string, string | undefined, string | undefined]>([
    ['requirements.txt', 'ansible-lint==25.1.0\nansible-core==2.16.3 # pinned\n', '2.16.3', '2.16.4'],
    ['requirements.txt', 'ansible==9.13.0\r\n', '2.16.0', '2.17.0'],
    ['requirements.txt', 'ansible==2.9.27\n', '2.9.27', '2.9.28'],
    ['requirements.txt', 'ansible-core==2.19.11rc1\n', '2.19.11', '2.19.12'],
    ['requirements.txt', 'ansible>=9,<12\n', '2.16.0', '2.19.0'],
    ['requirements.txt', 'ansible==12.*\n', '2.19.0', '2.20.0'],
    ['requirements.txt', 'Ansible_Core ~= 2.17.1\n', '2.17.1', '2.18.0'],
    ['requirements.txt', 'ansible-core>=2.15\n', '2.15.0', undefined],
    ['requirements.txt', '# ansible-core==2.16.3\nmolecule-ansible==1.0\n', undefined, undefined],
    ['requirements/dev.txt', 'ansible-core<2.19\n', undefined, '2.19.0'],
    ['kubespray/requirements.txt', 'ansible==10.7.0\n', '2.17.0', '2.18.0'],
    ['pyproject.toml', '[project]\ndependencies = ["ansible-core>=2.16,<2.18"]\n', '2.16.0', '2.18.0'],
    ['pyproject.toml', '[tool.poetry.dependencies]\nansible = "^11.1"\n', '2.18.0', '2.19.0'],
    ['Pipfile', '[packages]\nansible-core = {version = "==2.18.2"}\n', '2.18.2', '2.18.3'],
    ['Pipfile.lock', '{"default": {"ansible-core": {"hashes": [], "version": "==2.17.4"}}}', '2.17.4', '2.17.5'],
    ['uv.lock', '[[package]]\nname = "ansible-core"\nversion = "2.19.1"\n', '2.19.1', '2.19.2'],
    ['execution-environment.yml', 'ansible_core:\n  package_pip: ansible-core==2.15.8\n', '2.15.8', '2.15.9'],
    ['Dockerfile', 'RUN pip install "ansible-core==2.16.*"\n', '2.16.0', '2.17.0'],
    [
      'requirements.yml',
      'collections:\n  - name: https://github.com/kubernetes-sigs/kubespray\n    type: git\n    version: v2.30.0\n',
      '2.17',
      '2.18',
    ],
  ])('%s with %j', (path, text, since, until) => {
    expect(releaseOf({ [path]: text }).allowed).toEqual({ since, until });
  });

  test('a lock file beats a range, an include is followed, and the nearest pin wins', () => {
    const lock = { 'poetry.lock': 'name = "ansible-core"\nversion = "2.19.1"\n' };
    expect(shareBefore(releaseOf({ ...lock, 'pyproject.toml': 'ansible-core = "^2.16"\n' }), '2.19')).toBe('none');
    const included = {
      'requirements.txt': '-r tools/base.txt\n',
      'tools/base.txt': '-r ../requirements.txt\nansible==9.1.0\n',
    };
    expect(shareBefore(releaseOf(included), '2.19')).toBe('all');
    const two = { ...NEW, 'old/requirements.txt': 'ansible==9.1.0\n' };
    expect(['old/hosts', 'new/hosts'].map((path) => shareBefore(releaseOf(two, path), '2.19'))).toEqual([
      'all',
      'none',
    ]);
  });

  test.each([
    ['==2.18.1', undefined],
    ['>=2.16,<2.19', undefined],
    ['>=2.18,<2.21', 'warning'],
    ['>=2.19,<2.21', 'error'],
    ['==2.19.2', 'error'],
    ['>=2.19', 'warning'],
    ['==2.30.0', 'warning'],
    ['', 'warning'],
  ])('with "%s", a fault since 2.19 is %s', (specifier, severity) => {
    const release = releaseOf({ 'requirements.txt': `ansible-core${specifier}\n` });
    expect(verdictOn(release, { since: '2.19' })?.severity).toBe(severity);
  });
});

const FOLDER = { 'ansible.cfg': '[defaults]\ninventory = inventory\n' };
const WEB = '[web]\nweb1 ansible_host=10.71.0.31\n';
const RETIRED = { ...FOLDER, 'inventory/hosts': WEB, 'inventory/retired.ini': '[old]\nold1\n[gone:vars]\na=1\n' };

test.each([
  ['an old pin', OLD, 'warning ansible/ignored-ini-file inventory/retired.ini:1'],
  ['no pin', {}, 'warning ansible/undefined-group inventory/retired.ini:3'],
  ['a new pin', NEW, 'error ansible/undefined-group inventory/retired.ini:3'],
])('a broken .ini file in an inventory folder, with %s', async (_, pin, expected) => {
  expect(places(await checkFiles({ ...RETIRED, ...pin }))).toEqual([expected]);
});

test('a folder of nothing but .ini files is still checked', async () => {
  const report = await checkFiles({ ...FOLDER, ...OLD, 'inventory/hosts.ini': '[web]\nweb1 ansible_port=99999\n' });
  expect(places(report)).toContain('error ansible/invalid-port inventory/hosts.ini:2');
});

testRule('ansible/ignored-ini-file', {
  valid: {
    'a release that reads it': { ...FOLDER, ...NEW, 'inventory/hosts.ini': WEB },
    'no pin': { ...FOLDER, 'inventory/hosts.ini': WEB },
    'a file that is named itself': { ...OLD, 'ansible.cfg': '[defaults]\ninventory = hosts.ini\n', 'hosts.ini': WEB },
    'endings of its own': {
      ...OLD,
      'ansible.cfg': '[defaults]\ninventory = inventory\ninventory_ignore_extensions = .bak\n',
      'inventory/hosts.ini': WEB,
    },
    "a script's settings": {
      ...FOLDER,
      ...OLD,
      'inventory/hosts': WEB,
      'inventory/ec2.ini': '[ec2]\nregions = all\ncache_max_age = 300\n',
    },
  },
  invalid: {
    'the only inventory': {
      files: { ...FOLDER, ...OLD, 'inventory/hosts.ini': WEB },
      at: ['inventory/hosts.ini:1'],
      help: 'No inventory was parsed',
    },
  },
});

const naming = (path: string) => ({ 'ansible.cfg': `[defaults]\ninventory = ${path}\n` });
const YAML = { 'inventory/hosts.yml': 'all:\n  hosts:\n    web1:\n      ansible_host: 10.0.0.1\n' };

testRule('ansible/missing-inventory', {
  valid: {
    'a path that git ignores': { ...YAML, ...naming('inventory/hosts.ini'), '.gitignore': 'inventory/*.ini\n' },
    'a path that Terraform writes': {
      ...YAML,
      ...naming('inventory/hosts.ini'),
      'main.tf': 'resource "local_file" "a" {\n  filename = "inventory/hosts.ini"\n}\n',
    },
    'a path like no other': { ...YAML, ...naming('generated/machines') },
    'a path outside the repository': { ...YAML, ...naming('/etc/ansible/hosts.yml') },
  },
  invalid: Object.fromEntries(
    ['inventory/hosts.yaml', 'inventory/host.yml', 'hosts.yml', 'inventroy'].map((path) => [
      path,
      { files: { ...YAML, ...naming(path) }, at: ['ansible.cfg:2'], help: 'Did you mean "inventory' },
    ]),
  ),
});

test.each(['---\n', '\n', '# secrets\n', '--- # vault\r\n', '  '])('%j above a vault header', async (above) => {
  const vault = `${above}$ANSIBLE_VAULT;1.1;AES256\n30616263\n`;
  const report = await checkFiles({ 'inventory/hosts': WEB, 'inventory/group_vars/all/vault.yml': vault });
  expect(places(report)).toEqual(['error ansible/invalid-vars-file inventory/group_vars/all/vault.yml:1']);
  expect(report.findings[0]?.help).toContain('Delete everything before');
});
