import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { rke, roleLine, TYPO, workers } from '../support/github/clusters.js';
import { git, writeFiles } from '../support/github/origin.js';
import { scene } from '../support/github/scene.js';

const BANNER = '# One\n# Two\n# Three\n';
const LINE = roleLine(4);

/** A pull request that adds a fault to a file with an old one. Meanwhile the base has grown at its top, and gained a faulty file. */
async function movedBase() {
  const stage = await scene({ 'cluster.yml': rke('etdc', ...workers(2)), 'old.yml': 'kept: true\n' });
  stage.origin.push('topic', { 'cluster.yml': rke('etdc', ...workers(2), TYPO), 'old.yml': null });
  stage.origin.push('main', { 'cluster.yml': BANNER + rke('etdc', ...workers(2)), 'lab/cluster.yml': rke(TYPO) });
  return stage;
}

describe('when the base has moved', () => {
  const withoutGit = (workspace: string) => rmSync(join(workspace, '.git'), { recursive: true });

  test.each([
    ['the test merge', () => ({}), 3],
    ['the test merge with all history', () => ({ history: true }), 3],
    ['the test merge, where git cannot fetch', ({ withoutRemote }) => ({ before: withoutRemote }), 3],
    ['the test merge without git', () => ({ before: withoutGit }), 3],
    ['the head', ({ origin }) => ({ checkOut: origin.tip('topic') }), 0],
    ['the head with all history', ({ origin }) => ({ checkOut: origin.tip('topic'), history: true }), 0],
    [
      'the head, where git cannot fetch',
      ({ origin, withoutRemote }) => ({ checkOut: origin.tip('topic'), before: withoutRemote }),
      0,
    ],
  ])('a checkout of %s puts the new finding alone on the line of the head', async (_, options, shift) => {
    const stage = await movedBase();
    const { hub, origin, pullRequest, commented, annotated, withSuggestion } = stage;
    const { report, summary, commands } = await pullRequest(undefined, options(stage));
    expect(commands).toEqual([]);
    expect(report.findings.map(({ line }) => line)).toEqual([LINE + shift]);
    expect(commented()).toEqual([`cluster.yml:${LINE}`]);
    expect(annotated()).toEqual([`failure cluster.yml:${LINE}`]);
    expect(summary).toContain(`/blob/${origin.tip('topic')}/cluster.yml#L${LINE})`);
    expect(withSuggestion(hub.reviewComments[0])).toBe(rke('etdc', ...workers(3)));
  });

  test('workflow annotations use the line of the head too', async () => {
    const { hub, pullRequest } = await movedBase();
    hub.writable.clear();
    expect((await pullRequest()).annotations).toEqual([`error cluster.yml:${LINE}`]);
  });

  test.each([false, true])('the work tree and the depth of history stay as they are (history: %s)', async (history) => {
    const { origin, pullRequest } = await movedBase();
    const { workspace } = await pullRequest(undefined, { history });
    expect(git(workspace, 'status', '--porcelain', '--ignored')).toBe('');
    expect(git(workspace, 'rev-parse', 'HEAD')).toBe(origin.tip('refs/pull/1/merge'));
    expect(git(workspace, 'rev-parse', '--is-shallow-repository')).toBe(String(!history));
  });

  test('a clash on a line that only the test merge has goes to the summaries', async () => {
    const { hub, origin, pullRequest, commented, annotated } = await scene({ 'cluster.yml': rke(...workers(3)) });
    origin.push('topic', { 'cluster.yml': rke(...workers(3)).replace('10.0.0.12', '10.0.0.15') });
    origin.push('main', { 'cluster.yml': rke(...workers(4)) });
    const { exitCode, commands } = await pullRequest();
    expect(exitCode).toBe(1);
    expect([...commented(), ...annotated()].filter((place) => place.endsWith(':18'))).toEqual([]);
    expect(hub.issueComments[0].body).toContain(`/blob/${origin.tip('refs/pull/1/merge')}/cluster.yml#L18)`);
    expect(commands.map(({ name, file, line }) => [name, file, line])).toEqual([['error', 'cluster.yml', undefined]]);
  });
});

describe('without a base, every finding is new and the summary says why', () => {
  test('neither git nor the API gives it', async () => {
    const { hub, pullRequest, withoutRemote, commented } = await movedBase();
    hub.faults.push({ on: /^GET \/git\//, status: 500, times: Infinity });
    const { outputs, summary, exitCode } = await pullRequest(undefined, { before: withoutRemote });
    expect([exitCode, outputs.errors]).toEqual([1, '3']);
    expect(summary).toContain('Could not compare with the base, so every finding counts as new');
    // The head is out of reach too, and a line of the merge must not pass for one of its own.
    expect(commented()).toEqual([]);
  });

  test('some other commit is checked out', async () => {
    const { origin, pullRequest, commented } = await movedBase();
    const { outputs, summary } = await pullRequest(undefined, { checkOut: origin.tip('main') });
    expect(outputs.errors).toBe('2');
    expect(summary).toContain('neither the head of the pull request nor its test merge');
    expect(commented()).toEqual([]);
  });

  test('an earlier step changed a checked file, which another file does not bring about', async () => {
    const { pullRequest, commented } = await scene({ 'cluster.yml': rke('etdc', ...workers(2)) });
    const faulty = rke('etdc', ...workers(2), TYPO);
    const edited = await pullRequest(
      { 'cluster.yml': faulty },
      { before: (folder) => writeFiles(folder, { 'cluster.yml': BANNER + faulty }) },
    );
    expect(edited.outputs.errors).toBe('2');
    expect(edited.summary).toContain('an earlier step changed `cluster.yml`');
    expect(commented()).toEqual([`cluster.yml:${LINE}`]);
    expect(
      (await pullRequest(undefined, { before: (folder) => writeFiles(folder, { 'README.md': 'x' }) })).outputs.errors,
    ).toBe('1');
  });
});

test('a renamed file keeps its old findings, and is commented on under its new name', async () => {
  const { pullRequest, commented, withoutRemote, hub } = await scene({ 'a/cluster.yml': rke('etdc', ...workers(8)) });
  const files = { 'a/cluster.yml': null, 'b/cluster.yml': rke('etdc', ...workers(8), TYPO) };
  expect((await pullRequest(files, { before: withoutRemote })).outputs.errors).toBe('1');
  expect(commented()).toEqual([`b/cluster.yml:${roleLine(10)}`]);
  expect(hub.requests.filter((request) => request.includes('/blobs/'))).toEqual([]);
});

test('a file with Windows line endings gets a suggestion without them', async () => {
  const windows = (text: string) => `\ufeff${text.replaceAll('\n', '\r\n')}`;
  const { hub, pullRequest } = await scene({ 'cluster.yml': windows(rke()) });
  await pullRequest({ 'cluster.yml': windows(rke(TYPO)) });
  expect(hub.reviewComments[0].body).toContain('```suggestion\n    role: [worker]\n```');
});

test('a merge group is compared with its base, and gets a check run but no comment', async () => {
  const { hub, origin, run, annotated } = await movedBase();
  const sha = origin.testMerge();
  const payload = { merge_group: { head_sha: sha, base_ref: 'refs/heads/main' } };
  expect((await run({ eventName: 'merge_group', payload, sha })).exitCode).toBe(1);
  expect(annotated()).toEqual([`failure cluster.yml:${LINE + 3}`]);
  expect(hub.checkRuns[0].head_sha).toBe(sha);
  expect(hub.requests).toEqual(['POST /check-runs']);
});

test('a push is compared with the commit before it, and the first with nothing', async () => {
  const { hub, origin, run, annotated } = await scene({ 'cluster.yml': rke('etdc') });
  const before = origin.tip('main');
  origin.push('main', { 'cluster.yml': rke('etdc', TYPO) });
  const sha = origin.push('main', { 'README.md': 'A second commit of the same push\n' });
  await run({ eventName: 'push', payload: { before }, sha });
  expect(annotated()).toEqual([`failure cluster.yml:${roleLine(2)}`]);
  expect(hub.requests).toEqual(['POST /check-runs']);
  expect((await run({ eventName: 'push', payload: { before: '0'.repeat(40) }, sha })).outputs.errors).toBe('2');
});

test('pull_request_target fails with an explanation, whatever fail-on says', async () => {
  const { hub, origin, run, pullPayload } = await scene({ 'cluster.yml': rke() });
  origin.push('topic', { 'cluster.yml': rke(TYPO) });
  const event = { eventName: 'pull_request_target', payload: pullPayload(), sha: origin.tip('main') };
  const { exitCode, commands } = await run(event, { inputs: { 'fail-on': 'never' } });
  expect(exitCode).toBe(1);
  expect(commands).toEqual([{ name: 'error', message: expect.stringContaining('Use the pull_request event') }]);
  expect(hub.requests).toEqual([]);
});

test('a job without a checkout fails', async () => {
  const { audit } = await scene({ 'cluster.yml': rke() });
  const before = (folder: string) =>
    readdirSync(folder).forEach((name) => rmSync(join(folder, name), { recursive: true }));
  expect(await audit({ before })).toMatchObject({ exitCode: 1, log: expect.stringContaining('actions/checkout') });
});
