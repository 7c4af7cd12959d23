import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { Ajv } from 'ajv';
import { formatReport } from '../../src/report/index.js';
import { rke, roleLine, TYPO, typos, workers } from '../support/github/clusters.js';
import { writeFiles } from '../support/github/origin.js';
import { ACTION } from '../support/github/runner.js';
import { scene } from '../support/github/scene.js';

const hostsConfigMap = (workerLines: string) => `apiVersion: v1
kind: ConfigMap
metadata:
  name: harbour-hosts-conf
  namespace: kubean-system
data:
  hosts.yml: |
    all:
      hosts:
        quay:
          ansible_host: 10.40.0.11
        pier:
          ansible_host: 10.40.0.12
        dock:
          ansible_host: 10.40.0.13
      children:
        kube_control_plane:
          hosts:
            quay:
        etcd:
          hosts:
            quay:
        kube_node:
          hosts:
${workerLines}
        k8s_cluster:
          children:
            kube_control_plane:
            kube_node:
`;

test('a missing colon in a kubean ConfigMap gets one error on its line, with a suggestion that fixes it', async () => {
  const path = 'harbour/HostsConfCM.yml';
  const { hub, origin, pullRequest, commented, annotated, withSuggestion } = await scene({
    [path]: hostsConfigMap('            pier:'),
  });

  const broken = await pullRequest(
    { [path]: hostsConfigMap('            pier:\n            dock') },
    { bundled: true },
  );
  expect(broken).toMatchObject({ exitCode: 1, outputs: { errors: '1', warnings: '0', notices: '0' }, commands: [] });
  expect(commented()).toEqual([`${path}:26`]);
  expect(annotated()).toEqual([`failure ${path}:26`]);
  expect(hub.checkRuns).toMatchObject([
    { name: 'cluster-preflight', head_sha: origin.tip('topic'), conclusion: 'failure' },
  ]);
  expect(hub.reviews).toMatchObject([{ commit_id: origin.tip('topic') }]);
  expect(hub.issueComments).toEqual([]);
  expect(broken.summary).toContain(`(${hub.url}/acme/clusters/blob/${origin.tip('topic')}/${path}#L26)`);

  const corrected = withSuggestion(hub.reviewComments[0]);
  expect(corrected).toBe(hostsConfigMap('            pier:\n            dock:'));
  expect(await pullRequest({ [path]: corrected }, { bundled: true })).toMatchObject({
    exitCode: 0,
    outputs: { errors: '0' },
  });
  expect(hub.checkRuns[1].conclusion).toBe('success');
});

test('a pull request that touches no cluster gets a green check run and no comment', async () => {
  const { hub, pullRequest } = await scene({ 'cluster.yml': rke(TYPO) });
  const { exitCode, summary } = await pullRequest({ 'README.md': 'New words\n' });
  expect(exitCode).toBe(0);
  expect(hub.writes).toEqual(['POST /check-runs']);
  expect(summary).toContain('No new problems\n\nThe base already had 1 error.');
});

test('the summary comment carries the plan, and the job summary the cluster', async () => {
  const { hub, pullRequest } = await scene({ 'cluster.yml': rke('worker') });
  const { summary, report } = await pullRequest({ 'cluster.yml': rke(...workers(2)) });
  expect(hub.reviews).toEqual([]);
  expect(hub.issueComments.map(({ body }) => body)).toEqual([expect.stringContaining('adds 1 host: `node2`')]);
  expect(summary).toContain('| Workers | 3: `node0`, `node1` and `node2` |');
  expect(summary).toContain('```mermaid');
  const schema = JSON.parse(readFileSync('schemas/report.schema.json', 'utf8'));
  expect(new Ajv({ allowUnionTypes: true }).validate(schema, report)).toBe(true);
});

test.each([
  ['warning', 'error', 0, 1],
  ['warning', 'warning', 1, 1],
  ['notice', 'notice', 1, 0],
  ['error', 'never', 0, 1],
])('a %s under fail-on %s exits %d and gets %d comments', async (severity, failOn, exitCode, comments) => {
  const { hub, pullRequest, annotated } = await scene({
    '.cluster-preflight.yml': `rules:\n  rke/*: ${severity}\n`,
    'cluster.yml': rke('worker'),
  });
  const run = await pullRequest({ 'cluster.yml': rke(TYPO) }, { inputs: { 'fail-on': failOn } });
  expect(run.exitCode).toBe(exitCode);
  expect(hub.checkRuns[0].conclusion).toBe(exitCode ? 'failure' : 'success');
  expect(annotated()).toContain(`${severity.replace('error', 'failure')} cluster.yml:9`);
  expect(hub.reviewComments).toHaveLength(comments);
});

test('scope "all" repeats old findings, and those outside the diff go to the summary comment', async () => {
  const { hub, pullRequest, commented } = await scene({ 'cluster.yml': rke(TYPO, ...workers(3)) });
  await pullRequest({ 'cluster.yml': rke(TYPO, ...workers(3), TYPO) }, { inputs: { scope: 'all' } });
  expect(commented()).toEqual([`cluster.yml:${roleLine(5)}`]);
  expect(hub.issueComments[0].body).toContain('[`cluster.yml:9`]');
  expect(hub.issueComments[0].body).not.toContain(`cluster.yml:${roleLine(5)}`);
});

test.each([403, 404])(
  'a read-only token (%d) gives annotations, the summary, and one line on permissions',
  async (status) => {
    const { hub, pullRequest } = await scene({ 'cluster.yml': rke() });
    hub.writable.clear();
    hub.denialStatus = status;
    const { exitCode, annotations, log, summary } = await pullRequest({ 'cluster.yml': rke(...typos(12)) });
    expect(exitCode).toBe(1);
    expect(annotations).toEqual(typos(12).map((_, index) => `error cluster.yml:${roleLine(index + 1)}`));
    expect(log).toContain('leaves out 2 findings');
    expect(log.split('\n').filter((line) => line.includes(': write'))).toEqual([
      expect.stringContaining('lacks "checks: write" and "pull-requests: write"'),
    ]);
    expect(summary).toContain(`cluster.yml:${roleLine(12)}`);
    expect(hub.writes).toHaveLength(2);
  },
);

test.each([[{ 'review-comments': 'false', 'check-run': 'false', 'summary-comment': 'false' }], [{ token: '' }]])(
  'with %j nothing is sent, and findings become annotations',
  async (inputs) => {
    const { hub, pullRequest } = await scene({ 'cluster.yml': rke() });
    const run = await pullRequest({ 'cluster.yml': rke(TYPO) }, { inputs });
    expect(run).toMatchObject({ exitCode: 1, annotations: ['error cluster.yml:9'] });
    expect(hub.requests).toEqual([]);
  },
);

describe('what the repository says', () => {
  test('never includes a secret, so its line gets no suggestion', async () => {
    const inventory = (separator: string) =>
      `all:\n  hosts:\n    web1:\n      ansible_host: 10.0.0.1\n      ansible_password${separator}correct-horse-9\n      ansible_user: deploy\n`;
    const { hub, pullRequest, commented } = await scene({ 'hosts.yml': inventory(': ').replace('correct', 'earlier') });
    const broken = await pullRequest({ 'hosts.yml': inventory(':') }, { inputs: { 'sarif-file': 'out.sarif' } });
    expect(commented()).toEqual(['hosts.yml:5']);
    expect(hub.reviewComments[0].body).not.toContain('```suggestion');
    const changed = await pullRequest({ 'hosts.yml': inventory(': ') });
    expect(hub.issueComments[0].body).toContain('changes `ansible_password`');

    const sarif = readFileSync(join(broken.workspace, 'out.sarif'), 'utf8');
    expect(sarif).toBe(formatReport(broken.report, 'sarif'));
    expect(
      JSON.stringify([broken, changed, sarif, hub.reviewComments, hub.issueComments, hub.checkRuns]),
    ).not.toContain('horse');
  });

  test('stays text in comments and in the log', async () => {
    const path = '@acme ##[error]x/a,b:(c).yml';
    const { hub, pullRequest, commented } = await scene({});
    const files = { [path]: `${rke()}"@octocat <b>\\n::add-mask::x": 1\n` };
    const { commands, summary } = await pullRequest(files, { inputs: { 'check-run': 'false' } });
    expect(commands.map(({ file }) => file !== undefined)).toEqual([true]);
    expect(commented()).toEqual([`${path}:6`]);
    for (const text of [summary, hub.reviewComments[0].body, hub.issueComments[0].body]) {
      expect(text).toMatch(/@acme|<b>/);
      expect(text.replace(/(`+)[^]*?\1/g, '')).not.toMatch(/@|<b>/);
    }
  });
});

describe('the configuration', () => {
  const ignore = "ignores:\n  - { rule: rke/*, files: ['cluster.yml'], reason: it will do }\n";
  const comment = `${TYPO}] # cluster-preflight: ignore rke/* -- it will do [`;

  test.each([
    ['an ignore', { '.cluster-preflight.yml': ignore, 'cluster.yml': rke(TYPO) }, 'edits the configuration'],
    ['an ignore comment', { 'cluster.yml': rke(comment) }, 'This change newly silences'],
  ])(
    'of the head can silence a finding by %s, which the summary says; that of the base does not',
    async (_, files, words) => {
      const { hub, pullRequest, commented } = await scene({ 'cluster.yml': rke() });
      const lenient = await pullRequest(files);
      expect(lenient.exitCode).toBe(0);
      for (const text of [lenient.summary, hub.issueComments[0].body]) {
        expect(text).toContain(words);
        expect(text).toMatch(/newly silences 1 finding:\n\n- .*`cluster.yml:9`.*it will do/);
      }
      expect((await pullRequest(undefined, { inputs: { 'config-from': 'base' } })).exitCode).toBe(1);
      expect(commented()).toEqual(['cluster.yml:9']);
    },
  );

  test('of the head is not used in place of a base that cannot be had', async () => {
    const { hub, pullRequest, withoutRemote } = await scene({ 'cluster.yml': rke() });
    hub.truncatesTrees = true;
    const files = { '.cluster-preflight.yml': ignore, 'cluster.yml': rke(comment) };
    const { exitCode, summary } = await pullRequest(files, {
      before: withoutRemote,
      inputs: { 'config-from': 'base' },
    });
    expect(exitCode).toBe(1);
    expect(summary).toContain('the default rules apply');
  });

  test('may lie in a folder that git ignores, as the reusable workflow has it', async () => {
    const { pullRequest } = await scene({ 'cluster.yml': rke() });
    const before = (workspace: string) =>
      writeFiles(workspace, { '.git/info/exclude': '/.policy\n', '.policy/policy.yml': 'rules:\n  rke/*: warning\n' });
    const inputs = { config: '.policy/policy.yml', 'config-from': 'base' };
    const { outputs, report } = await pullRequest({ 'cluster.yml': rke(TYPO) }, { before, inputs });
    expect(outputs).toMatchObject({ errors: '0', warnings: '1' });
    expect(report.configuration).toEqual({ changed: false, silenced: [] });
  });

  test('with a mistake fails the job and the check run, and names its line', async () => {
    const { hub, pullRequest } = await scene({ 'cluster.yml': rke() });
    const { exitCode, commands, summary } = await pullRequest({ '.cluster-preflight.yml': 'exclued: [old]\n' });
    expect(exitCode).toBe(1);
    expect(commands).toEqual([{ name: 'error', message: expect.stringContaining('.cluster-preflight.yml:1') }]);
    expect(summary).toContain('The check could not run');
    expect(hub.checkRuns).toMatchObject([{ conclusion: 'failure' }]);
  });
});

describe('inputs', () => {
  test.each([
    [{ 'fail-on': 'errors' }, 'takes error, warning, notice or never, not "errors"'],
    [{ 'check-run': 'yes' }, 'takes true or false'],
    [{ 'max-comments': '-1' }, 'takes a whole number'],
    [{ paths: '../elsewhere' }, 'is outside the repository'],
    [{ paths: 'missing' }, 'missing'],
  ])('%j is refused plainly', async (inputs, words) => {
    const { audit } = await scene({ 'cluster.yml': rke() });
    expect(await audit({ inputs })).toMatchObject({
      exitCode: 1,
      commands: [{ name: 'error', message: expect.stringContaining(words) }],
    });
  });

  test('that are empty mean the defaults of action.yml', async () => {
    const empty = Object.fromEntries(
      Object.keys(ACTION.inputs).flatMap((name) => (name === 'token' ? [] : [[name, '']])),
    );
    const results = [];
    for (const inputs of [{}, empty]) {
      const { hub, pullRequest, commented } = await scene({ 'cluster.yml': rke(TYPO) });
      const { outputs } = await pullRequest({ 'cluster.yml': rke(...typos(28)) }, { inputs });
      results.push([outputs.errors, hub.writes, hub.checkRuns[0].name, commented().length]);
    }
    expect(results[1]).toEqual(results[0]);
    expect(results[0][3]).toBe(25);
  });

  test('and outputs are all in the manual', () => {
    const manual = readFileSync('docs/action.md', 'utf8');
    expect(
      Object.keys({ ...ACTION.inputs, ...ACTION.outputs }).filter((name) => !manual.includes(`\`${name}\``)),
    ).toEqual([]);
  });

  test('find a repository that is checked out in a folder, and narrow the report', async () => {
    const { pullRequest, commented } = await scene({});
    const files = { 'a b/cluster.yml': rke(TYPO), 'c/cluster.yml': rke(TYPO), 'd/cluster.yml': rke(TYPO) };
    await pullRequest(files, { into: 'infra', inputs: { paths: 'infra/a b\ninfra/d' } });
    expect(commented()).toEqual(['a b/cluster.yml:9', 'd/cluster.yml:9']);
  });
});
