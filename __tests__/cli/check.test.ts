import { readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { kubespray, ranges, rke } from '../support/clusters.js';
import { commit, folderWith, repositoryWith, runCli, writeFiles } from '../support/disk.js';
import { places } from '../support/rule-tester.js';

const WARNING = rke(['10.0.0.1', '10.0.0.2']);
const ERROR = rke(['10.0.0.1'], ranges({ dns: '10.43.0.1' }));
const found = (cwd: string, ...args: string[]) => places(JSON.parse(runCli(cwd, ['--format', 'json', ...args]).stdout));

describe('exit codes', () => {
  test.each([
    [WARNING, [], 0],
    [WARNING, ['check', '--fail-on', 'warning'], 1],
    [ERROR, [], 1],
    [ERROR, ['--fail-on', 'never'], 0],
  ])('follow --fail-on (%#)', (text, args, status) => {
    expect(runCli(folderWith({ 'cluster.yml': text }), args)).toMatchObject({ status, stderr: '' });
  });

  test.each([
    [['--colour'], /--colour/],
    [['--format', 'xml'], /text, json/],
    [['--fail-on', 'all'], /never/],
    [['--base', 'nothing'], /no revision "nothing"/],
    [['--config', 'nothing.yml'], /nothing.yml cannot be read/],
    [['--installer', 'kubespray'], /needs a version/],
    [['--installer', 'kubespray@latest'], /does not end in a version/],
    [['clustr.yml'], /Did you mean "cluster.yml"/],
    [['rules', 'cluster/etcd-qorum'], /Did you mean "cluster\/etcd-quorum"/],
  ])('%j exits 2 and prints no report', (args, message) => {
    expect(runCli(repositoryWith({ 'cluster.yml': ERROR }), args)).toEqual({
      status: 2,
      stdout: '',
      stderr: expect.stringMatching(message),
    });
  });
});

test('finding nothing to check is said out loud', () => {
  expect(runCli(folderWith())).toMatchObject({ status: 0, stdout: expect.stringMatching(/nothing/i) });
});

test.each([
  [{}, false],
  [{ FORCE_COLOR: '1' }, true],
  [{ FORCE_COLOR: '1', NO_COLOR: '1' }, false],
])('with %j, colour is %s', (env, coloured) => {
  expect(runCli(folderWith({ 'cluster.yml': ERROR }), [], env).stdout.includes('\u001b[')).toBe(coloured);
});

test('the root is the git work tree, else the folder itself', () => {
  const files = { 'a/cluster.yml': WARNING, 'b/cluster.yml': ERROR };
  expect(found(join(repositoryWith(files), 'a'))).toEqual(['warning cluster/etcd-quorum a/cluster.yml:1']);
  expect(found(folderWith(), join(folderWith(files), 'a'))).toEqual(['warning cluster/etcd-quorum cluster.yml:1']);
});

test('--base compares the work tree with a revision', () => {
  const root = repositoryWith({ 'a/cluster.yml': ERROR });
  commit(root, { 'README.md': '' });
  writeFiles(root, { 'b/cluster.yml': WARNING });
  expect(found(root, '--base', 'HEAD~1')).toEqual(['warning cluster/etcd-quorum b/cluster.yml:1']);
});

test('--installer previews another release', () => {
  const root = folderWith(kubespray({ release: '2.27.0', variables: 'kube_version: v1.31.4' }));
  expect([runCli(root).status, runCli(root, ['--installer', 'kubespray@2.28.0']).status]).toEqual([0, 1]);
});

test('--fix applies safe fixes, and --fix-unsafe the others', () => {
  const root = folderWith({ 'cluster.yml': `cluster_name:lab\n${ERROR}` });
  const text = () => readFileSync(join(root, 'cluster.yml'), 'utf8');
  expect(runCli(root, ['--fix'])).toMatchObject({
    status: 1,
    stderr: 'Fixed 1 finding. --fix-unsafe would also apply 1 guess.\n',
  });
  expect(text()).toBe(`cluster_name: lab\n${ERROR}`);
  expect(runCli(root, ['--fix-unsafe']).status).toBe(0);
  expect(text()).toContain('cluster_dns_server: 10.43.0.10');
});

describe('init', () => {
  test('writes files that the check accepts, and overwrites nothing', () => {
    const root = folderWith();
    expect(runCli(root, ['init']).stderr).toBe(
      'Wrote .github/workflows/cluster-preflight.yml\nWrote .cluster-preflight.yml\n',
    );
    expect(readFileSync(join(root, '.github/workflows/cluster-preflight.yml'), 'utf8')).toMatch(/^ {2}merge_group:$/m);
    expect(runCli(root).status).toBe(0);
    writeFiles(root, { '.cluster-preflight.yml': '# mine\n' });
    expect(runCli(root, ['init']).stderr).toMatch(/^Kept .*\nKept /);
    expect(readFileSync(join(root, '.cluster-preflight.yml'), 'utf8')).toBe('# mine\n');
  });

  test('does not write through a link', () => {
    const root = folderWith();
    symlinkSync(folderWith(), join(root, '.github'));
    expect(runCli(root, ['init'])).toMatchObject({ status: 2, stderr: expect.stringContaining('not a folder') });
  });
});

test('rules lists them, and describes one', () => {
  expect(runCli('.', ['rules', 'cluster']).stdout).toMatch(/^cluster\/etcd-quorum +warning +etcd has/m);
  expect(runCli('.', ['rules', 'cluster/etcd-quorum']).stdout).toMatch(/Wrong, cluster.yml:[^]*Right, cluster.yml:/);
});

test.each(['check', 'inventory', 'explain', 'rules', 'init'])('%s has help', (command) => {
  expect(runCli('.', [command, '--help'])).toMatchObject({ status: 0, stdout: expect.stringContaining('Usage:') });
});

test('--version is that of the package', () => {
  expect(runCli('.', ['--version']).stdout).toBe(`${JSON.parse(readFileSync('package.json', 'utf8')).version}\n`);
});
