import { describe, expect, test } from '@jest/globals';
import { LIMITS } from '../../src/core/limits.js';
import { kubespray, rke } from '../support/clusters.js';
import { checkFiles, places } from '../support/rule-tester.js';

const EVEN = rke(['10.0.0.1', '10.0.0.2']);

describe('what is left alone', () => {
  test.each([
    ['examples/a/cluster.yml', /sample/],
    ['cluster.example.yml', /sample/],
    ['cluster.yml.sample', /sample/],
    ['roles/a/tests/cluster.yml', /test data/],
    ['molecule/default/cluster.yml', /test data/],
    ['vendor/a/cluster.yml', /vendored/],
    ['cluster.yml.bak', /backup/],
    ['cluster.yml.bkp', /backup/],
  ])('%s is skipped, unless it is asked for', async (file, reason) => {
    expect((await checkFiles({ [file]: EVEN })).files).toEqual({
      checked: [],
      skipped: [{ file, reason: expect.stringMatching(reason) }],
    });
    expect(places(await checkFiles({ [file]: EVEN }, { paths: [file] }))).toEqual([
      `warning cluster/etcd-quorum ${file}:1`,
    ]);
  });

  test.each([
    'clusters/test/cluster.yml',
    'test/cluster.yml',
    'testcase/cluster.yml',
    'example.com/cluster.yml',
    'sité 1/a.conf',
  ])('%s is checked', async (file) => {
    expect((await checkFiles({ [file]: EVEN, 'prod/notes.md': '' })).files.checked).toMatchObject([{ file }]);
  });

  test("a Helm chart's template is skipped", async () => {
    expect(
      (await checkFiles({ 'chart/Chart.yaml': 'name: a\n', 'chart/templates/cluster.yml': EVEN })).files.skipped,
    ).toMatchObject([{ reason: expect.stringContaining('Helm') }]);
  });
});

test('bad input is listed with its reason, and the rest is still checked', async () => {
  const report = await checkFiles({
    'a/cluster.yml': new Uint8Array([0, 255]),
    'b/cluster.yml': '',
    'c/cluster.yml': { link: 'gone' },
    'd/cluster.yml': { link: '../../x' },
    'e/cluster.yml': EVEN,
  });
  expect(report.files.skipped.map(({ reason }) => reason)).toEqual(
    [/binary/, /empty/, /nowhere/, /leaves/].map((reason) => expect.stringMatching(reason)),
  );
  expect(places(report)).toEqual(['warning cluster/etcd-quorum e/cluster.yml:1']);
});

test('past the size limit, a file of ours is an error and any other is passed over', async () => {
  const padding = '# padding\n'.repeat(LIMITS.fileBytes / 10 + 1);
  const report = await checkFiles({ 'big.yml': EVEN + padding, 'other.yml': padding, 'cluster.yml': EVEN });
  expect(places(report)).toEqual(['error syntax/limit big.yml:1', 'warning cluster/etcd-quorum cluster.yml:1']);
  expect(report.findings[0]?.message).toContain('32 MiB');
});

test('a file that is also reached through a link is reported once, under its real name', async () => {
  expect(places(await checkFiles({ 'a.yml': { link: 'real/cluster.yml' }, 'real/cluster.yml': EVEN }))).toEqual([
    'warning cluster/etcd-quorum real/cluster.yml:1',
  ]);
});

describe('paths', () => {
  test('narrow what is reported, not what is read', async () => {
    const report = await checkFiles(
      { ...kubespray({ variables: 'kube_version: v1.33.7' }), 'rke/cluster.yml': EVEN },
      { paths: ['inventory/prod/group_vars'] },
    );
    expect(report.findings).toMatchObject([{ severity: 'error', file: 'inventory/prod/group_vars/all.yml' }]);
    expect(report.clusters).toMatchObject([{ version: '2.30.0' }]);
  });

  test('a named file that is none of ours is said to be skipped', async () => {
    expect((await checkFiles({ 'a.yml': 'a: 1\n' }, { paths: ['a.yml'] })).files.skipped).toMatchObject([
      { reason: expect.stringContaining('not recognised') },
    ]);
  });

  test.each(['b.yml', '../a.yml', '/a.yml'])('%s is refused', async (path) => {
    await expect(checkFiles({ 'a.yml': '' }, { paths: [path] })).rejects.toMatchObject({ name: 'UsageError' });
  });
});

describe('a fingerprint', () => {
  const fingerprints = async (files: Record<string, string>) =>
    (await checkFiles(files)).findings.map(({ fingerprint }) => fingerprint);

  test('survives moved lines, and differs between files', async () => {
    const [a, b] = await fingerprints({ 'a.yml': EVEN, 'b.yml': EVEN });
    expect(a).not.toBe(b);
    expect(await fingerprints({ 'a.yml': `# moved\n${EVEN}` })).toEqual([a]);
  });

  test('stays what posted comments hold', async () => {
    expect(await fingerprints({ 'cluster.yml': EVEN })).toEqual(['f870cca55a6ebfff018f2705b1fdd01f']);
  });
});

test('a copy with a suffix is a backup only beside its original', async () => {
  const hosts = 'all:\n  hosts:\n    web1: { ansible_host: 10.0.0.1 }\n';
  const copy = { 'inventory/hosts.yml.2031': hosts };
  expect(places(await checkFiles({ ...copy, 'inventory/hosts.yml': hosts }))).toEqual([]);
  expect(places(await checkFiles(copy))).toEqual(['error ansible/wrong-format inventory/hosts.yml.2031:1']);
});

test('an encrypted file beside group_vars is listed, since it may be the inventory', async () => {
  const { files } = await checkFiles({ live: '$ANSIBLE_VAULT;1.1;AES256\n6162\n', 'group_vars/web.yml': 'a: 1\n' });
  expect(files.skipped).toContainEqual({ file: 'live', reason: expect.stringContaining('Vault') });
});
