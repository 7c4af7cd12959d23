import { describe, expect, test } from '@jest/globals';
import { kubespray, ranges, rke } from '../support/clusters.js';
import { checkFiles, places, type Files } from '../support/rule-tester.js';

const CONFIG = '.cluster-preflight.yml';
const EVEN = rke(['10.0.0.1', '10.0.0.2']);
const withConfig = (config: string, files: Files = { 'lab/cluster.yml': EVEN }) =>
  checkFiles({ ...files, [CONFIG]: config });

describe('severities', () => {
  test.each([
    ['', ['warning']],
    ['# nothing yet\n', ['warning']],
    ['rules:\n', ['warning']],
    ['rules:\n  cluster/etcd-quorum: off\n', []],
    ['rules:\n  cluster/etcd-quorum: error\n', ['error']],
    ['rules:\n  cluster/etcd-quorum: notice\n  cluster/*: off\n', ['notice']],
    ['rules:\n  acme/from-the-library: off\n', ['warning']],
    ['extends: strict\n', ['error']],
    ['extends: [strict, recommended]\n', ['warning']],
    ['extends: strict\nrules: { cluster/etcd-quorum: warning }\n', ['warning']],
  ])('%j', async (config, severities) => {
    expect((await withConfig(config)).findings.map(({ severity }) => severity)).toEqual(severities);
  });

  test('a file beats what it extends, and an extended path is relative to its file', async () => {
    const files = {
      'a/cluster.yml': rke(['10.0.0.1', '10.0.0.2'], ranges({ pods: '172.32.0.0/16' })),
      'policy/org.yml': 'extends: ./base.yml\nrules: { cluster/etcd-quorum: error }\n',
      'policy/base.yml': 'rules: { cluster/public-range: error }\n',
    };
    const report = await withConfig(
      'extends: [recommended, ./policy/org.yml]\nrules: { cluster/etcd-quorum: notice }\n',
      files,
    );
    expect(places(report)).toEqual([
      'error cluster/public-range a/cluster.yml:8',
      'notice cluster/etcd-quorum a/cluster.yml:1',
    ]);
  });
});

test.each(['lab/**', 'lab', './lab/', '**/cluster.yml', '{lab,x}/*.yml'])(
  'exclude %s skips the file and says so',
  async (glob) => {
    const report = await withConfig(`exclude: ['${glob}']\n`);
    expect(report).toMatchObject({
      findings: [],
      files: { checked: [], skipped: [{ file: 'lab/cluster.yml', reason: expect.stringContaining('excludes') }] },
    });
  },
);

describe('ignores', () => {
  const ignore = (more: string) => `ignores:\n  - { rule: cluster/etcd-quorum, reason: on purpose, ${more} }\n`;

  test('silence a finding and keep it in the report', async () => {
    const report = await withConfig(ignore("files: ['lab/**'], expires: 2999-01-01"));
    expect(report).toMatchObject({ findings: [], suppressed: [{ rule: 'cluster/etcd-quorum', reason: 'on purpose' }] });
  });

  test.each([
    ["files: ['prod/**']", /matches no finding/],
    ['expires: 2020-01-01', /expired on 2020-01-01/],
  ])('with %s leave the finding, and get a notice', async (more, message) => {
    const report = await withConfig(ignore(more));
    expect(places(report)).toEqual([
      'warning cluster/etcd-quorum lab/cluster.yml:1',
      `notice config/unused-ignore ${CONFIG}:2`,
    ]);
    expect(report.findings[1]?.message).toMatch(message);
  });

  test.each([
    ['of a rule that needs a base', { [CONFIG]: 'ignores: [{ rule: change/network, reason: r }]' }],
    [
      'in a shared file',
      { [CONFIG]: 'extends: ./org.yml', 'org.yml': 'ignores: [{ rule: cluster/no-worker, reason: r }]' },
    ],
  ])('%s are not called unused', async (_, files) => {
    expect((await checkFiles(files)).findings).toEqual([]);
  });
});

describe('ignore comments', () => {
  const comment = '# cluster-preflight: ignore cluster/etcd-quorum -- a lab';

  test.each([
    ['on the line', EVEN.replace('nodes:', `nodes: ${comment}`)],
    ['above it', `${comment}\n${EVEN}`],
    ['above it, past other comments', `${comment}\n# nodes\n\n${EVEN}`],
    ['with CRLF', `${comment}\n${EVEN}`.replaceAll('\n', '\r\n')],
    ['that names several rules', `${comment.replace('ignore ', 'ignore cluster/no-worker, ')}\n${EVEN}`],
  ])('%s', async (_, text) => {
    expect(await checkFiles({ 'cluster.yml': text })).toMatchObject({
      findings: [],
      suppressed: [{ reason: 'a lab' }],
    });
  });

  test('on another line silences nothing', async () => {
    expect(places(await checkFiles({ 'cluster.yml': `${EVEN}${comment}\ncluster_name: a\n` }))).toEqual([
      'warning cluster/etcd-quorum cluster.yml:1',
      'notice config/unused-ignore cluster.yml:4',
    ]);
  });

  test('with a misspelt rule says which was meant', async () => {
    const { findings } = await checkFiles({ 'cluster.yml': `${comment.replace('quorum', 'qourum')}\n${EVEN}` });
    expect(findings[1]).toMatchObject({ rule: 'config/unused-ignore', help: 'Did you mean "cluster/etcd-quorum"?' });
  });

  test.each([
    [
      'a :vars line is flagged',
      `[web]\nweb1 ansible_host=10.0.0.1\n[web:vars]\nzone=a ${comment}\n`,
      ['warning config/comment-in-value hosts.ini:4'],
    ],
    [
      'a host line is not',
      `[web:vars]\nzone=a\n[web]\nweb1 ansible_host=10.0.0.1 ${comment}\n`,
      ['notice config/unused-ignore hosts.ini:4'],
    ],
  ])('trailing %s', async (_, text, expected) => {
    expect(places(await checkFiles({ 'hosts.ini': text }))).toEqual(expected);
  });
});

test('a declared cluster has its name, sources, extra variables and release', async () => {
  const files = { ...kubespray(), 'vars/prod.yml': 'kube_version: 1.31.4\n' };
  const config =
    'clusters:\n  main:\n    inventory: inventory/prod/hosts.ini\n    extra-vars: [vars/prod.yml]\n    installer: kubespray@2.28.0\n    live: true\n';
  expect((await withConfig(config, files)).clusters).toMatchObject([
    {
      name: 'main',
      installer: 'kubespray',
      version: '2.28.0',
      kubernetesVersion: '1.31.4',
      live: true,
      evidence: { file: CONFIG, line: 5 },
    },
  ]);
});

test.each([
  ['exclde: [a]\n', /yml:1:1: .*"exclude"/],
  ['\nrules:\n  cluster/etcd-qorum: off\n', /yml:3:3: .*Did you mean "cluster\/etcd-quorum"/],
  ['rules:\n  etcd-quorum: off\n', /Did you mean "cluster\/etcd-quorum"/],
  ['rules:\n  cluster/etcd-quorum: warn\n', /yml:2:\d+: .*warning/],
  ['rules: {}\nrules: {}\n', /given twice/],
  ['rules:\n\ta: b\n', /yml:2:/],
  ['- a\n', /yml:1:/],
  ['version: 2\n', /yml:1:/],
  ['extends: recomended\n', /Did you mean "recommended"/],
  [`extends: ./${CONFIG}\n`, /extends itself/],
  ['extends: ../org.yml\n', /outside the repository/],
  ['extends: ./out.yml\n', /leaves the repository/],
  ["exclude: ['/etc/**']\n", /outside the repository/],
  ["exclude: ['*a*a*a*a*a*a*a*b']\n", /too many wildcards/],
  ['ignores: [{ rule: cluster/no-worker }]\n', /reason/],
  ['ignores: [{ rule: cluster/no-worker, reason: r, expires: soon }]\n', /expires/],
  ['clusters:\n  a: { inventory: lab/clustr.yml }\n', /yml:2:\d+: There is no .*Did you mean "lab\/cluster.yml"/],
  ['clusters:\n  a: { inventory: ../hosts }\n', /outside the repository/],
  ["clusters:\n  a: { files: ['x/**'] }\n", /matches no file/],
  ['clusters:\n  a: { live: true }\n', /neither "inventory" nor "files"/],
  ['clusters:\n  a: { files: [lab], installer: kubesprey@2.30.0 }\n', /Did you mean "kubespray"/],
])('the mistake in %j is explained', async (config, message) => {
  const run = withConfig(config, { 'lab/cluster.yml': EVEN, 'out.yml': { link: '../org.yml' } });
  await expect(run).rejects.toMatchObject({ name: 'UsageError', message: expect.stringMatching(message) });
});
