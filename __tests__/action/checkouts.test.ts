import { chmodSync, existsSync, mkdirSync, rmSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { rke, roleLine, TYPO } from '../support/github/clusters.js';
import { git, writeFiles } from '../support/github/origin.js';
import { scene } from '../support/github/scene.js';

/** Git's own switch for seeing the files as a job in a container does. */
const IN_CONTAINER = { GIT_TEST_ASSUME_DIFFERENT_OWNER: '1' };
const NO_GIT = { PATH: '/nonexistent' };
const asArchive = (folder: string) => rmSync(join(folder, '.git'), { recursive: true });

describe('a submodule pin', () => {
  const VARIABLES = 'inventory/prod/group_vars/k8s_cluster.yml';
  const KUBESPRAY_2_26 = 'f9ebd45c749dcd16fecf3b425b52d5a20628c9d2';
  const TOO_NEW = { [VARIABLES]: 'kube_version: v1.31.4\n' };

  async function pinned() {
    const stage = await scene({
      'inventory/prod/hosts.ini':
        '[kube_control_plane]\nnode1 ansible_host=10.0.0.1\n[etcd]\nnode1\n[kube_node]\nnode1\n[k8s_cluster:children]\nkube_control_plane\nkube_node\n',
      [VARIABLES]: 'kube_version: v1.30.4\n',
    });
    stage.origin.pin('kubespray', KUBESPRAY_2_26, 'https://github.com/kubernetes-sigs/kubespray');
    return stage;
  }

  test.each([
    ['in a container', { env: IN_CONTAINER, bundled: true }],
    ['in an archive', { before: asArchive, env: NO_GIT }],
  ])('decides the verdict %s', async (_, options) => {
    const { pullRequest, commented } = await pinned();
    const { exitCode, report, commands } = await pullRequest(TOO_NEW, options);
    expect([exitCode, commands]).toEqual([1, []]);
    expect(report.clusters[0].version).toContain('2.26');
    expect(commented()).toEqual([`${VARIABLES}:1`]);
  });

  test.each([
    ['an archive without a token', { before: asArchive, inputs: { token: '' } }, 'submodule pins'],
    ['a repository without git', { env: NO_GIT }, 'git is not installed'],
  ])('that %s would lose stops the check', async (_, options, words) => {
    const { pullRequest } = await pinned();
    expect(await pullRequest({ 'README.md': 'New\n' }, options)).toMatchObject({
      exitCode: 1,
      commands: [{ name: 'error', message: expect.stringContaining(words) }],
    });
  });
});

describe('in a container', () => {
  test('ignored files and old errors do not count', async () => {
    const { pullRequest } = await scene({ '.gitignore': 'made/\n', 'cluster.yml': rke(TYPO) });
    const before = (folder: string) => writeFiles(folder, { 'made/cluster.yml': rke('etdc') });
    const run = await pullRequest({ 'README.md': 'New\n' }, { env: IN_CONTAINER, before });
    expect(run).toMatchObject({ exitCode: 0, commands: [], report: { existing: { errors: 1 } } });
  });

  test("no hook, filter, monitor or helper of the repository's configuration runs", async () => {
    const { hub, origin, pullRequest, commented } = await scene({
      '.gitattributes': '*.yml filter=own\n',
      'cluster.yml': rke(),
    });
    const before = (folder: string) => {
      const program = join(folder, '.git/hooks/reference-transaction');
      writeFiles(folder, { '.git/hooks/reference-transaction': `#!/bin/sh\ntouch ${folder}/.git/ran\n` });
      chmodSync(program, 0o755);
      for (const key of ['core.fsmonitor', 'filter.own.clean', 'filter.own.process', 'remote.origin.uploadpack'])
        git(folder, 'config', key, program);
      // Git compares content only where the index is no newer than the file.
      utimesSync(join(folder, '.git/index'), 1, 1);
    };
    // The switch would also make git refuse to serve the origin, which is a folder here.
    writeFiles(origin.folder, { '.git/served': `[safe]\ndirectory = ${origin.folder}/.git\n` });
    const env = { ...IN_CONTAINER, GIT_CONFIG_GLOBAL: join(origin.folder, '.git/served') };
    const { workspace } = await pullRequest({ 'cluster.yml': rke(TYPO) }, { env, before });
    expect(commented()).toEqual(['cluster.yml:9']);
    expect(hub.requests.filter((request) => request.includes('/git/'))).toEqual([]);
    expect(existsSync(join(workspace, '.git/ran'))).toBe(false);
  });
});

test('git that cannot be used is named, and the base comes from the API', async () => {
  const { pullRequest, commented } = await scene({ 'cluster.yml': rke('etdc') });
  const { commands, summary } = await pullRequest({ 'cluster.yml': rke('etdc', TYPO) }, { env: NO_GIT });
  expect(commands).toEqual([{ name: 'warning', message: expect.stringContaining('git is not installed') }]);
  expect(summary).toContain('git is not installed');
  expect(commented()).toEqual([`cluster.yml:${roleLine(2)}`]);
});

describe('a sparse checkout', () => {
  const sites = () => scene({ 'eu/cluster.yml': rke(), 'us/cluster.yml': rke(), 'asia/cluster.yml': rke() });

  test.each(['git', 'the API'])('is checked as a whole one, with the rest from %s', async (source) => {
    const { pullRequest, commented, withoutRemote } = await sites();
    const before = source === 'git' ? undefined : withoutRemote;
    const { report, commands } = await pullRequest({ 'us/cluster.yml': rke(TYPO) }, { sparse: 'eu', before });
    expect([commands, report.clusters.length]).toEqual([[], 3]);
    expect(report.changes.map(({ path, status }) => [path, status])).toEqual([['us/cluster.yml', 'changed']]);
    expect(commented()).toEqual(['us/cluster.yml:9']);
  });

  test('whose other files cannot be had lists them, and reports no cluster as gone', async () => {
    const { pullRequest, withoutRemote } = await sites();
    const options = { sparse: 'eu', history: true, inputs: { token: '' } };
    const before = (folder: string) => {
      git(folder, 'cat-file', 'blob', 'HEAD^:us/cluster.yml');
      withoutRemote(folder);
    };
    const { report, log } = await pullRequest({ 'us/cluster.yml': rke('worker') }, { ...options, before });
    expect([report.findings, report.changes]).toEqual([[], []]);
    expect(report.files.skipped).toEqual([{ file: 'us/cluster.yml', reason: expect.stringContaining('sparse') }]);
    expect(log).toContain('::warning::The sparse checkout leaves out 1 file');
  });
});

describe('a checkout in a folder', () => {
  const tools = (workspace: string) => {
    mkdirSync(join(workspace, 'a-tool'));
    git(workspace, 'init', '-q', 'a-tool');
    writeFiles(workspace, { 'a-tool/cluster.yml': rke('etdc') });
  };

  test.each([
    ['alone', { into: 'src/infra' }],
    ['with "." as the paths', { into: 'infra', inputs: { paths: '.' } }],
    ['beside another', { into: 'infra', before: tools, env: IN_CONTAINER }],
    ['as an archive', { into: 'infra', before: (workspace: string) => asArchive(join(workspace, 'infra')) }],
  ])('is found %s', async (_, options) => {
    const { pullRequest, commented } = await scene({ '.github/CODEOWNERS': '', 'cluster.yml': rke('etdc') });
    const { outputs, commands } = await pullRequest({ 'cluster.yml': rke('etdc', TYPO) }, options);
    expect([outputs.errors, commands]).toEqual(['1', []]);
    expect(commented()).toEqual([`cluster.yml:${roleLine(2)}`]);
  });

  test('is not guessed among two of the same commit', async () => {
    const { audit } = await scene({ 'cluster.yml': rke() });
    const before = (workspace: string) => void git(workspace, 'clone', '-q', 'one', 'two');
    expect(await audit({ into: 'one', before })).toMatchObject({
      exitCode: 1,
      log: expect.stringContaining('"paths"'),
    });
  });
});

test.each([
  ['was committed with CRLF against its attributes', '*.yml text eol=lf\n', '\r\n'],
  ['is checked out with CRLF', '*.yml text eol=crlf\n', '\n'],
])('a file that %s was not changed by an earlier step', async (_, attributes, ending) => {
  const { origin, run } = await scene({ 'cluster.yml': rke(TYPO).replaceAll('\n', ending) });
  const previous = origin.tip('main');
  writeFiles(origin.folder, { '.gitattributes': attributes });
  origin.git('add', '.gitattributes');
  origin.git('commit', '-qm', 'Set line endings');
  const before = (folder: string) => utimesSync(join(folder, 'cluster.yml'), 1, 1);
  const result = await run({ eventName: 'push', payload: { before: previous }, sha: origin.tip('main') }, { before });
  expect(result).toMatchObject({ exitCode: 0, commands: [] });
});

test('a blob of the base that is missing and not needed is not missed', async () => {
  const { hub, pullRequest, withoutRemote } = await scene({ 'cluster.yml': rke(TYPO), 'art/logo.png': 'old' });
  const options = { sparse: 'art', history: true, before: withoutRemote, inputs: { token: '' } };
  expect(await pullRequest({ 'art/logo.png': 'new' }, options)).toMatchObject({ exitCode: 0, commands: [] });
  expect(hub.requests).toEqual([]);
});
