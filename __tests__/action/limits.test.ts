import { describe, expect, test } from '@jest/globals';
import { fleet, rke, TYPO, typos } from '../support/github/clusters.js';
import { scene } from '../support/github/scene.js';

test.each(['git', 'the API'])(
  '130 findings in 130 files take at most 25 requests, with the base from %s',
  async (source) => {
    const { hub, pullRequest, annotated, withoutRemote } = await scene(fleet(130, rke()));
    const { outputs, seconds } = await pullRequest(fleet(130, rke(TYPO)), {
      before: source === 'git' ? undefined : withoutRemote,
    });
    expect(outputs.errors).toBe('130');
    expect(hub.requests.length).toBeLessThanOrEqual(25);
    expect(seconds).toBeGreaterThanOrEqual(hub.writes.length - 1);
    expect(new Set(annotated()).size).toBe(130);
    expect(hub.checkRuns).toMatchObject([{ status: 'completed', conclusion: 'failure' }]);
    expect(hub.reviewComments).toHaveLength(25);
    expect(hub.issueComments[0].body.match(/`site\d+\/cluster.yml:9`/g)).toHaveLength(105);
  },
);

test('later pages of files, comments and threads are read', async () => {
  const { hub, origin, pullRequest, commented } = await scene({ 'zone/cluster.yml': rke() });
  const notes = Object.fromEntries(Array.from({ length: 110 }, (_, index) => [`notes/${index}.md`, 'x\n']));
  const commit_id = origin.push('topic', { ...notes, 'zone/cluster.yml': rke(TYPO) });
  for (let index = 0; index < 110; index += 1)
    for (const list of [hub.reviewComments, hub.issueComments])
      hub.add(list, { body: 'Hm', commit_id, user: { login: 'a-reviewer' } });
  hub.writable.add('contents');

  await pullRequest();
  await pullRequest({ 'zone/cluster.yml': rke('worker') }, { inputs: { 'resolve-threads': 'true' } });
  expect(commented().slice(110)).toEqual(['zone/cluster.yml:9']);
  expect(hub.reviewComments[110]).toMatchObject({ isResolved: true, body: expect.stringContaining('**Fixed**') });
  expect(hub.issueComments).toHaveLength(111);
});

test('3,000 findings fit every body, and what is cut is counted', async () => {
  const { hub, pullRequest, annotated } = await scene({ 'cluster.yml': rke() });
  const { report, summary, annotations } = await pullRequest({ 'cluster.yml': rke(...typos(3000)) });
  expect(annotated()).toHaveLength(1000);
  expect(annotations).toHaveLength(report.findings.length - 1000);
  expect(summary).toContain(`annotates the worst 1000 of ${report.findings.length}`);
  expect(hub.issueComments[0].body).toMatch(/No room for \d+ more[^]*### Plan/);
});

test('a file without a patch has its findings in the summary comment', async () => {
  const { hub, pullRequest, commented } = await scene({});
  hub.withoutPatch.add('site0/cluster.yml');
  await pullRequest(fleet(2, rke(TYPO)));
  expect(commented()).toEqual(['site1/cluster.yml:9']);
  expect(hub.issueComments[0].body).toContain('`site0/cluster.yml:9`');
});

describe('a batch of annotations', () => {
  test.each([true, false])('is there once after a 502 (written: %s)', async (afterWrite) => {
    const { hub, audit, annotated } = await scene({ 'cluster.yml': rke(...typos(120)) });
    hub.faults.push({ on: /^PATCH/, status: 502, afterWrite });
    await audit();
    expect([annotated().length, new Set(annotated()).size]).toEqual([120, 120]);
    expect(hub.checkRuns[0].conclusion).toBe('failure');
  });

  test('that is refused leaves a completed run, and the rest as workflow commands', async () => {
    const { hub, audit, annotated } = await scene({ 'cluster.yml': rke(...typos(120)) });
    hub.faults.push({ on: /^PATCH/, status: 422 });
    const { annotations } = await audit();
    expect([annotated().length, annotations.length]).toEqual([50, 70]);
    expect(hub.checkRuns).toMatchObject([{ status: 'completed', conclusion: 'failure' }]);
  });
});

describe('rate limits', () => {
  const secondary = 'You have exceeded a secondary rate limit.';
  const resetIn = (seconds: number) => ({
    'x-ratelimit-remaining': '0',
    'x-ratelimit-reset': String(Math.ceil(Date.now() / 1000) + seconds),
  });

  test.each([
    ['retry-after', () => ({ status: 403, message: secondary, headers: { 'retry-after': '30' } }), 30],
    [
      'retry-after, in other words',
      () => ({ status: 429, message: 'Too many requests', headers: { 'retry-after': '30' } }),
      30,
    ],
    ['no header', () => ({ status: 403, message: secondary }), 60],
    ['a reset time', () => ({ status: 403, message: 'API rate limit exceeded', headers: resetIn(100) }), 40],
  ])('with %s are waited out', async (_, fault, wait) => {
    const { hub, pullRequest, commented } = await scene({ 'cluster.yml': rke() });
    hub.faults.push({ on: /^POST .*reviews/, ...fault() });
    const { seconds, commands } = await pullRequest({ 'cluster.yml': rke(TYPO) });
    expect(seconds).toBeGreaterThanOrEqual(wait);
    expect(commented()).toEqual(['cluster.yml:9']);
    expect(commands).toEqual([]);
  });

  test.each([
    ['for an hour', () => ({ message: 'API rate limit exceeded', headers: resetIn(3600) }), 1],
    ['again and again', () => ({ message: secondary, headers: { 'retry-after': '50' } }), 3],
  ])('that hold %s end all requests, and are not taken for a missing permission', async (_, fault, requests) => {
    const { hub, pullRequest } = await scene({ 'cluster.yml': rke() });
    hub.faults.push({ on: /./, status: 403, times: Infinity, ...fault() });
    const { exitCode, annotations, log } = await pullRequest({ 'cluster.yml': rke(TYPO) });
    expect([exitCode, annotations]).toEqual([1, ['error cluster.yml:9']]);
    expect(hub.requests).toHaveLength(requests);
    expect(log).toContain('rate limit');
    expect(log).not.toContain(': write');
  });
});

test.each([
  [500, 'worker', 0],
  [0, TYPO, 1],
  [401, 'worker', 0],
])('an API that answers %d to everything does not change the verdict', async (status, role, exitCode) => {
  const { hub, pullRequest } = await scene({ 'cluster.yml': rke() });
  hub.faults.push({ on: /./, status, times: Infinity });
  const run = await pullRequest({ 'cluster.yml': rke(role) });
  expect(run.exitCode).toBe(exitCode);
  expect(run.annotations).toHaveLength(exitCode);
  expect(run.summary).toContain('Could not post the check run');
});

test('a read that fails once is repeated', async () => {
  const { hub, pullRequest, commented } = await scene({ 'cluster.yml': rke() });
  hub.faults.push({ on: /^GET .*files/, status: 503 });
  await pullRequest({ 'cluster.yml': rke(TYPO) });
  expect(commented()).toEqual(['cluster.yml:9']);
});

test('GitHub Enterprise Server is reached under its own paths', async () => {
  const { hub, pullRequest } = await scene({ 'cluster.yml': rke() });
  hub.enterprise = true;
  hub.writable.add('contents');
  await pullRequest({ 'cluster.yml': rke(TYPO) });
  await pullRequest({ 'cluster.yml': rke('worker') }, { inputs: { 'resolve-threads': 'true' } });
  expect(hub.reviewComments).toMatchObject([{ isResolved: true }]);
});
