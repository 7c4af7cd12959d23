import { readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { parse } from 'yaml';
import { check, clusters, defineRule, formatReport } from '../../src/index.js';
import { rke, roleLine, TYPO, workers } from '../support/github/clusters.js';
import { ACTION } from '../support/github/runner.js';
import { scene } from '../support/github/scene.js';

const BANNER = '# One\n# Two\n# Three\n';
const LINE = roleLine(4);
const inputs = { report: 'report.json' };

/** A fork's pull request, whose own run could post nothing. The base has meanwhile grown at the top of the same file. */
async function forked(checkOut?: 'topic') {
  const stage = await scene({ 'cluster.yml': rke('etdc', ...workers(2)) });
  const { hub, origin, pullRequest, withoutCheckout, workflowRun } = stage;
  hub.headRepository = 'a-visitor/clusters';
  origin.push('topic', { 'cluster.yml': rke('etdc', ...workers(2), TYPO) });
  origin.push('main', { 'cluster.yml': BANNER + rke('etdc', ...workers(2)) });
  const { report } = await pullRequest(undefined, {
    inputs: { token: '' },
    history: true,
    checkOut: checkOut && origin.tip(checkOut),
  });
  const post = (given: unknown = report, { event = workflowRun(), ...options } = {}) =>
    withoutCheckout(
      event,
      { 'report.json': typeof given === 'string' ? given : JSON.stringify(given) },
      { inputs, ...options },
    );
  const withFinding = (fields: object) => ({ ...report, findings: [{ ...report.findings[0], ...fields }] });
  return { ...stage, report, post, withFinding };
}

test.each([
  ['the test merge', undefined],
  ['the head', 'topic'],
] as const)("a fork's report on %s is posted on the head's lines, with its suggestion", async (_, checkOut) => {
  const { hub, origin, report, post, commented, annotated, withSuggestion } = await forked(checkOut);
  const { exitCode, commands } = await post(report, { bundled: checkOut === undefined });
  expect([exitCode, commands]).toEqual([1, []]);
  expect([commented(), annotated()]).toEqual([[`cluster.yml:${LINE}`], [`failure cluster.yml:${LINE}`]]);
  expect(withSuggestion(hub.reviewComments[0])).toBe(rke('etdc', ...workers(3)));
  expect(hub.reviewComments[0].body).toContain(report.findings[0].url);
  expect(hub.checkRuns).toMatchObject([{ head_sha: origin.tip('topic'), conclusion: 'failure' }]);
  expect(hub.issueComments[0].body).toContain('adds 1 host');
});

test('a later report marks the comment as fixed', async () => {
  const { hub, post, pullRequest } = await forked();
  await post();
  const { report } = await pullRequest({ 'cluster.yml': rke('etdc', ...workers(3)) }, { inputs: { token: '' } });
  expect((await post(report)).exitCode).toBe(0);
  expect(hub.reviewComments.map(({ body }) => body.includes('**Fixed**'))).toEqual([true]);
});

test('a report on a test merge that has since been replaced puts nothing on a wrong line', async () => {
  const { hub, origin, post, commented } = await forked();
  origin.push('main', { 'cluster.yml': `# Zero\n${BANNER}${rke('etdc', ...workers(2))}` });
  origin.testMerge();
  await post();
  expect(commented()).toEqual([]);
  expect(hub.issueComments[0].body).toContain(TYPO);
});

describe('the pull request', () => {
  const pullFrom = (full_name: string, sha: string) => ({
    number: 2,
    head: { sha, ref: 'topic', repo: { full_name } },
    base: { sha },
  });

  test('is never taken from the report, nor from another repository with the same commit', async () => {
    const { hub, origin, report, post, commented } = await forked();
    hub.otherPulls.push(
      pullFrom('a-visitor/other', origin.tip('topic')),
      pullFrom('acme/clusters', origin.tip('topic')),
    );
    await post({ ...report, pullNumber: 2, pull_request: { number: 2 } });
    expect(commented()).toHaveLength(1);
  });

  test.each([
    ['is closed', ({ workflowRun }) => workflowRun({ head_branch: 'gone' }), 'no open pull request'],
    [
      'is one of two from its branch',
      ({ hub, origin, workflowRun }) =>
        hub.otherPulls.push(pullFrom(hub.headRepository, origin.tip('topic'))) && workflowRun(),
      'more than one',
    ],
    [
      'has newer commits',
      ({ origin, workflowRun }) => {
        const event = workflowRun();
        origin.push('topic', { 'README.md': 'Newer\n' });
        return event;
      },
      'newer commits',
    ],
  ])('that %s gets no comment', async (_, eventOf, words) => {
    const stage = await forked();
    expect((await stage.post(stage.report, { event: eventOf(stage) })).log).toContain(words);
    expect(stage.hub.writes).toEqual(['POST /check-runs']);
  });
});

describe('an untrusted report', () => {
  test('is refused unless it is a healthy report within the limits', async () => {
    const { hub, report, post, withFinding } = await forked();
    for (const [given, words] of [
      ['{"token": hunter2', 'it is not JSON'],
      [{ ...report, version: 2 }, 'not a report of version 1'],
      [withFinding({ severity: 'fatal' }), '/findings/0/severity'],
      [withFinding({ file: '../../../other/repository' }), 'a place or an id'],
      [withFinding({ endLine: 1e15 }), 'a place or an id'],
      [' '.repeat(17 * 2 ** 20), 'larger than 16 MiB'],
      [{ ...report, findings: Array(600_000).fill({}) }, 'too many values'],
    ]) {
      const { exitCode, commands, log } = await post(given);
      expect([exitCode, commands]).toEqual([1, [{ name: 'error', message: expect.stringContaining(words) }]]);
      expect(log).not.toContain('hunter2');
    }
    expect([hub.reviews, hub.issueComments]).toEqual([[], []]);
  });

  test('is not read through a link', async () => {
    const { report, post } = await forked();
    const before = (folder: string) => symlinkSync('report.json', join(folder, 'link.json'));
    expect((await post(report, { before, inputs: { report: 'link.json' } })).log).toContain('not a regular file');
  });

  test('stays text, and forms no link of its own', async () => {
    const { hub, post, withFinding } = await forked();
    const text = '@octocat <b> [x](https://example.invalid)\n::add-mask::x ##[error]';
    const given = withFinding({
      rule: 'own/@octocat',
      message: text,
      help: text,
      url: 'https://example.invalid',
      fingerprint: '--> @octocat',
    });
    const { commands, summary } = await post({ ...given, failedRules: [{ rule: text, error: text }] });
    expect(commands).toEqual([]);
    for (const body of [
      summary,
      hub.reviewComments[0].body,
      hub.issueComments[0].body,
      hub.checkRuns[0].output.summary,
    ])
      expect(body.replace(/(`+)[^]*?\1/g, '')).not.toMatch(/@|<b>|example\.invalid/);
  });

  test('stays text in every field that the schema leaves free', async () => {
    const { hub, report, post } = await forked();
    const text = 'a/@octocat <b> | [x](https://example.invalid) ` \ud800\r\n\n```\n::add-mask::x ##[error]';
    const [finding] = report.findings;
    const related = [{ file: 'x', line: 1, message: '' }];
    const full = { ...finding, related, rendered: finding.excerpt };
    const silenced = [{ ...full, reason: '', editedBy: { program: '', file: '', line: 1 } }];
    const change = { host: '', name: '', before: '', after: '', hosts: [''] };
    const rich = {
      ...report,
      findings: [full],
      suppressed: silenced,
      configuration: { changed: true, silenced },
      files: { checked: [{ file: '', kind: '' }], skipped: [{ file: '', reason: '' }] },
      clusters: [{ ...report.clusters[0], version: '', evidence: { description: '', file: '' } }],
      changes: [
        { ...report.changes[0], hosts: { ...report.changes[0].hosts, readdressed: [change] }, variables: [change] },
      ],
    };
    const given = JSON.parse(JSON.stringify(rich), (key, value) => {
      if (typeof value !== 'string' || /^(error|cluster|changed)$/.test(value)) return value;
      return key === 'rule' ? text.replace(/[\r\n]/g, '') : text;
    });
    given.findings.push({ ...given.findings[0], file: finding.file, excerpt: undefined, fix: undefined });
    const { commands, summary } = await post(given);
    expect([commands, hub.reviewComments.length]).toEqual([[], 1]);
    for (const { body } of [{ body: summary }, ...hub.reviewComments, ...hub.issueComments]) {
      const outsideCode = body
        .replace(/^(?:> )?(`{3,})\w+\n[^]*?^(?:> )?\1$/gm, '')
        .replace(/(?<!`)(`+)(?!`).*?(?<!`)\1(?!`)/g, '')
        .replaceAll(/\]\(http:\/\/127[^)]*\)|^<!-- .* -->/g, '');
      expect(outsideCode).not.toMatch(/@|<b>|example\.invalid/);
    }
  });

  test('keeps no link of its own after a run that was no pull request', async () => {
    const { post, withFinding, workflowRun } = await forked();
    const given = withFinding({ url: 'https://example.invalid' });
    const { summary } = await post(given, { event: workflowRun({ event: 'issue_comment' }) });
    expect(summary).toContain(given.findings[0].rule);
    expect(summary).not.toContain('example.invalid');
  });

  test('cannot lose the review through one long finding', async () => {
    const { post, withFinding, commented } = await forked();
    await post(withFinding({ related: Array(2000).fill({ file: 'cluster.yml', line: 1, message: 'Here too' }) }));
    expect(commented()).toEqual([`cluster.yml:${LINE}`]);
  });

  test('gives no SARIF that would close standing alerts', async () => {
    const { report, post } = await forked();
    const { log } = await post(report, { inputs: { ...inputs, 'sarif-file': 'out.sarif' } });
    expect(log).toContain('Could not write the SARIF file');
  });
});

test("a report that the library made with the owner's rules is posted in the same job", async () => {
  const { hub, origin, pullRequest, commented } = await scene({ 'cluster.yml': rke() });
  const rule = defineRule({
    id: 'acme/one-worker',
    on: clusters,
    severity: 'error',
    summary: 'A cluster has one worker.',
    check: ({ nodes }, report) => nodes.slice(1).forEach(({ at }) => report({ at, message: 'One node is enough' })),
  });
  origin.push('topic', { 'cluster.yml': rke('worker') });
  const root = origin.checkOut(origin.testMerge(), { history: true });
  const json = formatReport(await check({ root, base: 'origin/main', rules: [rule] }), 'json');
  const before = (folder: string) => writeFileSync(join(folder, 'report.json'), json);
  expect((await pullRequest(undefined, { before, inputs })).exitCode).toBe(1);
  expect(commented()).toEqual([expect.stringMatching(/^cluster.yml:[67]$/)]);
  expect(hub.reviewComments[0].body).toContain('acme/one-worker');
});

test('the example workflows for forks fit each other and the action, and the second checks out nothing', () => {
  const [first, second] = ['check', 'review'].map((name) => parse(readFileSync(`examples/forks/${name}.yml`, 'utf8')));
  const step = ({ jobs }, uses: string) => Object.values(jobs)[0].steps.find((each) => each.uses.startsWith(uses));
  expect(second.on.workflow_run.workflows).toEqual([first.name]);
  expect(step(second, 'actions/download-artifact').with.name).toBe(step(first, 'actions/upload-artifact').with.name);
  expect(step(second, 'actions/checkout')).toBeUndefined();
  for (const workflow of [first, second])
    expect(Object.keys(ACTION.inputs)).toEqual(
      expect.arrayContaining(Object.keys(step(workflow, 'cluster-preflight').with)),
    );
});
