import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, existsSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { beforeAll, describe, expect, test } from '@jest/globals';
import { kubespray } from './support/clusters.js';
import { commit, folderWith, git, repositoryWith, writeFiles } from './support/disk.js';
import { snippetsOf } from './support/docs.js';

function npm(cwd: string, ...args: string[]): string {
  return execFileSync('npm', [...args, '--offline', '--no-audit', '--no-fund', '--silent', '--cache', folderWith()], {
    cwd,
    encoding: 'utf8',
  }).trim();
}

const node = (cwd: string, ...args: string[]) => spawnSync(process.execPath, args, { cwd, encoding: 'utf8' });

const SOURCES = {
  'a tarball'() {
    const folder = folderWith();
    return join(folder, npm('.', 'pack', '--pack-destination', folder));
  },
  'a git URL'() {
    const clone = folderWith();
    for (const path of ['package.json', 'LICENSE', 'dist', 'schemas'])
      cpSync(path, join(clone, path), { recursive: true });
    git(clone, 'init', '-q');
    commit(clone);
    return `git+${pathToFileURL(clone).href}`;
  },
};

describe.each(Object.entries(SOURCES))('installed from %s', (_, source) => {
  const snippets = Object.fromEntries(
    snippetsOf('docs/library.md', 'ts').map((text, index) => [`snippet-${index}.ts`, text]),
  );
  const project = folderWith({ ...kubespray(), ...snippets, 'package.json': '{ "type": "module" }' });

  beforeAll(() => {
    npm(project, 'install', source());
    for (const name of ['check.ts', 'rules.ts']) cpSync(join('examples/policy-package', name), join(project, name));
    const flags = [
      '--strict',
      '--module',
      'nodenext',
      '--types',
      'node',
      '--typeRoots',
      resolve('node_modules/@types'),
    ];
    expect(
      node(project, resolve('node_modules/typescript/bin/tsc'), ...flags, 'check.ts', ...Object.keys(snippets)),
    ).toMatchObject({ status: 0, stdout: '' });
  });

  test('the command runs', () => {
    expect(
      execFileSync(join(project, 'node_modules/.bin/cluster-preflight'), ['--format', 'json'], {
        cwd: project,
        encoding: 'utf8',
      }),
    ).toContain('"kubespray"');
  });

  test('the library exports what is promised', () => {
    const { stdout } = node(
      project,
      '--input-type=module',
      '-e',
      "console.log(Object.keys(await import('cluster-preflight')).join(' '))",
    );
    expect(stdout.trim()).toBe(
      'UsageError applyFixes changes check clusters defineConfig defineRule fleet formatReport inventories loadInventory memoryWorkspace resolveVariable',
    );
  });

  test.each(Object.keys(snippets))("the manual's %s runs", (name) => {
    expect(node(project, name.replace('.ts', '.js'))).toMatchObject({
      status: 0,
      stderr: '',
      stdout: expect.stringMatching(/\S/),
    });
  });

  test('the example policy package finds what its rules and its policy forbid', () => {
    const repository = repositoryWith(
      kubespray({ controlPlane: ['cp1'], workers: ['w1', 'w2'], variables: 'zone: a' }),
    );
    writeFiles(
      repository,
      kubespray({ controlPlane: ['cp1'], workers: ['w1 ansible_host=10.0.0.21 ansible_user=root'] }),
    );
    const rulesIn = (...base: string[]) =>
      node(project, 'check.js', repository, ...base)
        .stdout.match(/(?<=^\w+\[)(example|policy)\/[\w-]+/gm)
        ?.sort();
    expect(rulesIn()).toEqual(['example/no-root-login', 'example/redundant-control-plane', 'policy/zone-required']);
    expect(rulesIn('HEAD')).toEqual(['example/gradual-shrinking', 'example/no-root-login', 'policy/zone-required']);
  });

  test('the schemas resolve, and the licences of bundled code are there', () => {
    expect(
      node(project, '--input-type=commonjs', '-p', "require('cluster-preflight/schemas/config.schema.json').title")
        .stdout,
    ).toContain('configuration');
    for (const bundle of ['cli', 'library']) {
      const licences = readFileSync(
        join(project, 'node_modules/cluster-preflight/dist', bundle, 'licenses.txt'),
        'utf8',
      );
      expect(licences).toMatch(/^yaml\nISC$/m);
      expect(licences).not.toMatch(/@actions|@octokit/);
    }
    expect(existsSync(join(project, 'node_modules/yaml'))).toBe(false);
  });
});
