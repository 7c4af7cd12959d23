import { existsSync, mkdirSync, readFileSync, rmSync, symlinkSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterEach, describe, expect, jest, test } from '@jest/globals';
import { check } from '../../src/index.js';
import { commit, folderWith, git, repositoryWith, writeFiles } from '../support/disk.js';

const VARIABLES = 'inventory/prod/group_vars/k8s_cluster/k8s-cluster.yml';
const ranges = (pods: string) => `kube_service_addresses: 10.233.0.0/18\nkube_pods_subnet: ${pods}\n`;
const CLUSTER = {
  'inventory/prod/hosts.ini':
    '[kube_control_plane]\nnode1 ansible_host=10.0.0.1\n[etcd]\nnode1\n[kube_node]\nnode1\n[k8s_cluster:children]\nkube_control_plane\nkube_node\n',
  [VARIABLES]: ranges('10.233.64.0/18'),
};
const OVERLAP = { [VARIABLES]: ranges('10.233.0.0/17') };

const hideVariables = (root: string) =>
  git(root, 'sparse-checkout', 'set', '--no-cone', '/*', '!/inventory/prod/group_vars/');
const overlapsIn = ({ findings }) => findings.filter(({ rule }) => rule.includes('overlap')).map(({ file }) => file);
const withEnvironment = (env: object) => jest.replaceProperty(process, 'env', { ...process.env, ...env });

/** A clone that has only the blobs of the files at its top. */
function partialClone(origin: string): string {
  const root = folderWith();
  git(origin, 'config', 'uploadpack.allowFilter', 'true');
  git(root, 'clone', '-q', '--filter=blob:none', '--sparse', pathToFileURL(origin).href, '.');
  return root;
}

afterEach(() => void jest.restoreAllMocks());

describe('a sparse checkout', () => {
  test('gives the report of a whole one, links included', async () => {
    const root = repositoryWith({ ...CLUSTER, 'ranges.yml': OVERLAP[VARIABLES] });
    rmSync(join(root, VARIABLES));
    symlinkSync('../../../../ranges.yml', join(root, VARIABLES));
    commit(root);
    const whole = await check({ root });
    hideVariables(root);
    expect(existsSync(join(root, 'inventory/prod/group_vars'))).toBe(false);
    expect(overlapsIn(whole)).toEqual(['ranges.yml']);
    expect(await check({ root })).toEqual(whole);
  });

  test('of a partial clone fetches what it reads, and nothing else', async () => {
    const root = partialClone(repositoryWith({ ...CLUSTER, ...OVERLAP, 'docs/rack.png': 'picture' }));
    expect(overlapsIn(await check({ root }))).toEqual([VARIABLES]);
    expect(git(root, 'rev-list', '--objects', '--missing=print', 'HEAD').match(/^\?.*/gm)).toEqual([
      `?${git(root, 'rev-parse', 'HEAD:docs/rack.png')}`,
    ]);
  });

  test('that cannot fetch lists the variables as unknown', async () => {
    const root = partialClone(repositoryWith({ ...CLUSTER, ...OVERLAP }));
    hideVariables(root);
    git(root, 'remote', 'set-url', 'origin', join(root, 'gone'));
    const report = await check({ root });
    expect(report.files.skipped).toEqual([{ file: VARIABLES, reason: expect.stringContaining('sparse checkout') }]);
    expect(overlapsIn(report)).toEqual([]);
  });
});

test('a missing blob of the base that no check reads does not stop the comparison', async () => {
  const root = repositoryWith({ ...CLUSTER, 'logo.png': 'old', 'app/package.json': '{}' });
  const lost = git(root, 'rev-parse', 'HEAD:logo.png', 'HEAD:app/package.json').split('\n');
  commit(root, { ...OVERLAP, 'logo.png': 'new', 'app/package.json': '{ }' });
  for (const object of lost) rmSync(join(root, '.git/objects', object.slice(0, 2), object.slice(2)));
  expect(overlapsIn(await check({ root, base: 'HEAD~' }))).toEqual([VARIABLES]);
});

describe('an empty submodule', () => {
  function turnIntoSubmodule(root: string, path: string): void {
    git(root, 'rm', '-rq', path);
    mkdirSync(join(root, path), { recursive: true });
    git(root, 'update-index', '--add', '--cacheinfo', `160000,${'1'.repeat(40)},${path}`);
    commit(root);
  }

  test.each(['inventory/prod/group_vars/k8s_cluster'])('at %s is listed, and deletes nothing', async (path) => {
    const root = repositoryWith({ ...CLUSTER, [VARIABLES]: ranges('10.240.0.0/16') });
    turnIntoSubmodule(root, path);
    const { findings, changes, files } = await check({ root, base: 'HEAD~' });
    expect(files.skipped).toEqual([{ file: path, reason: expect.stringContaining('submodule is not checked out') }]);
    expect([findings, changes]).toEqual([[], []]);
  });
});

describe("git's refusal", () => {
  const REFUSALS = [
    [{ GIT_TEST_ASSUME_DIFFERENT_OWNER: '1', GIT_CONFIG_GLOBAL: '/dev/null', GIT_CONFIG_NOSYSTEM: '1' }, 'ownership'],
    [{ PATH: '/nonexistent' }, 'git is not installed'],
  ] as const;

  test.each(REFUSALS)('under %j is the reason why there is no base', async (env, words) => {
    const root = repositoryWith(CLUSTER);
    withEnvironment(env);
    await expect(check({ root, base: 'main' })).rejects.toThrow(words);
  });

  test.each(REFUSALS)('under %j stops a check that would lose a submodule pin', async (env, words) => {
    const root = repositoryWith({ ...CLUSTER, '.gitmodules': '' });
    withEnvironment(env);
    await expect(check({ root })).rejects.toThrow(words);
  });
});

test("no filter or monitor of the repository's configuration runs", async () => {
  const root = repositoryWith({ ...CLUSTER, '.gitattributes': '*.yml filter=a=b\n*.ini filter=plain\n' });
  const trace = join(folderWith({ trace: '' }), 'trace');
  for (const key of ['filter.a=b.clean', 'filter.plain.clean', 'core.fsmonitor'])
    git(root, 'config', key, `echo ${key} >> ${trace}; cat`);
  // Git compares content only where the index is no newer than the file.
  utimesSync(join(root, '.git/index'), 1, 1);
  writeFiles(root, { untracked: '' });
  await check({ root, base: 'main' });
  expect(readFileSync(trace, 'utf8')).toBe('');
  git(root, '-c', 'core.fsmonitor=', 'diff-index', 'HEAD');
  expect(readFileSync(trace, 'utf8')).toMatch(/a=b[^]*plain/);
});

test('a file that git lacks, and so never checked out, is unknown, but a deleted one is missing', async () => {
  const root = repositoryWith({ 'kustomization.yaml': 'resources: [large.yaml]\n', 'large.yaml': '# large\n' });
  const rules = async () => (await check({ root })).findings.map(({ rule }) => rule);
  rmSync(join(root, 'large.yaml'));
  expect(await rules()).toEqual(['kustomize/missing-file']);
  const object = git(root, 'rev-parse', 'HEAD:large.yaml');
  rmSync(join(root, '.git/objects', object.slice(0, 2), object.slice(2)));
  expect(await rules()).toEqual([]);
});
