import { describe, expect, test } from '@jest/globals';
import { rke, roleLine, TYPO, typos } from '../support/github/clusters.js';
import { scene } from '../support/github/scene.js';

const start = () => scene({ 'cluster.yml': rke() });
const withRoles = (...roles: string[]) => ({ 'cluster.yml': rke(...roles) });

test('a comment is posted once, follows its line, says when it is fixed, and speaks again if the fault returns', async () => {
  const { hub, origin, pullRequest } = await start();
  await pullRequest(withRoles(TYPO));
  const [comment] = hub.reviewComments;

  await pullRequest();
  expect(hub.writes).toEqual(['POST /check-runs']);
  await pullRequest({ 'cluster.yml': `# Moved down\n${rke(TYPO)}` });
  expect(hub.writes.filter((write) => write.includes('/pulls/'))).toEqual([]);

  await pullRequest(withRoles('worker'));
  expect(comment.body).toContain(`**Fixed** as of ${origin.tip('topic')}`);
  expect(comment.body).toContain(TYPO);
  expect(comment.body).not.toContain('suggestion');
  await pullRequest();
  expect(hub.writes).toEqual(['POST /check-runs']);

  await pullRequest(withRoles(TYPO));
  expect(comment.body).not.toContain('Fixed');
  expect(hub.issueComments[0].body).toContain('`cluster.yml:9`');
  expect([hub.reviews.length, hub.reviewComments.length, hub.issueComments.length]).toEqual([1, 1, 1]);
});

test('a later fault gets a review of its own', async () => {
  const { hub, pullRequest, commented } = await start();
  await pullRequest(withRoles(TYPO));
  await pullRequest(withRoles(TYPO, 'etdc'));
  expect(commented()).toEqual(['cluster.yml:9', 'cluster.yml:13']);
  expect(hub.reviews).toHaveLength(2);
});

test('of two findings that read the same, the one that was corrected is called fixed', async () => {
  const { hub, pullRequest } = await start();
  await pullRequest(withRoles(TYPO, TYPO));
  await pullRequest(withRoles('worker', TYPO));
  expect(hub.reviewComments.map(({ body }) => body.includes('**Fixed**'))).toEqual([true, false]);
});

test('a finding that a syntax error hides, or an ignore silences, is not called fixed', async () => {
  const { hub, pullRequest } = await start();
  await pullRequest(withRoles(TYPO));
  await pullRequest({ 'cluster.yml': rke(TYPO, 'worker').replace('node2\n    user: ', 'node2\n    user:') });
  expect(hub.reviewComments.map(({ body }) => body.includes('**Error:**'))).toEqual([true, true]);

  await pullRequest({
    ...withRoles(TYPO),
    '.cluster-preflight.yml': 'ignores:\n  - { rule: rke/*, reason: a fork of RKE }\n',
  });
  expect(hub.reviewComments.map(({ body }) => /\*\*(\w+)\*\*/.exec(body)![1])).toEqual(['Silenced', 'Fixed']);
});

test('max-comments holds over all runs, and the rest are in the one summary comment', async () => {
  const { hub, pullRequest, commented } = await start();
  const inputs = { 'max-comments': '2' };
  await pullRequest(withRoles(...typos(5)), { inputs });
  await pullRequest(undefined, { inputs });
  expect(commented()).toEqual(['cluster.yml:9', 'cluster.yml:13']);
  expect(hub.issueComments[0].body.match(/(?<=`cluster.yml:)\d+/g).map(Number)).toEqual([3, 4, 5].map(roleLine));

  await pullRequest(withRoles(), { inputs });
  expect(hub.issueComments.map(({ body }) => body)).toEqual([expect.stringContaining('No new problems')]);
});

test('jobs with different names leave each other alone', async () => {
  const { hub, pullRequest, commented } = await scene({});
  const job = (name: string) => ({ inputs: { name: `check ${name}`, paths: name } });
  await pullRequest({ 'eu/cluster.yml': rke(TYPO), 'us/cluster.yml': rke(TYPO) }, job('eu'));
  await pullRequest(undefined, job('us'));
  expect(hub.writes.filter((write) => write.startsWith('PATCH'))).toEqual([]);
  expect(commented()).toEqual(['eu/cluster.yml:9', 'us/cluster.yml:9']);
  expect(hub.issueComments).toHaveLength(2);
  expect(hub.checkRuns.map(({ name }) => name)).toEqual(['check eu', 'check us']);
});

describe('authors', () => {
  test("a marker in someone else's comment counts for nothing", async () => {
    const { hub, pullRequest } = await start();
    await pullRequest(withRoles(TYPO));
    for (const post of [...hub.reviews, ...hub.reviewComments, ...hub.issueComments])
      post.user = { login: 'a-contributor' };
    await pullRequest();
    expect([hub.reviewComments.length, hub.issueComments.length]).toEqual([2, 2]);
    expect(hub.writes.filter((write) => write.startsWith('PATCH'))).toEqual([]);
  });

  test.each(['a-machine-user', 'an-app[bot]'])('the token of %s recognises its own comments', async (login) => {
    const { hub, pullRequest } = await start();
    hub.login = login;
    await pullRequest(withRoles(TYPO));
    await pullRequest();
    expect([hub.reviewComments.length, hub.issueComments.length]).toEqual([1, 1]);
  });
});

describe('when a write fails', () => {
  const creations = [/^POST .*reviews/, /^POST .*comments/, /^POST \/check-runs/];

  test.each([
    ['a 502 after it succeeded', { status: 502, afterWrite: true }],
    ['a dropped connection after it succeeded', { status: 0, afterWrite: true }],
    ['a 502 before it took effect', { status: 502 }],
  ])('with %s, everything is there once', async (_, fault) => {
    const { hub, pullRequest } = await start();
    hub.faults.push(...creations.map((on) => ({ on, ...fault })));
    const { commands } = await pullRequest(withRoles(TYPO));
    expect([hub.checkRuns, hub.reviews, hub.reviewComments, hub.issueComments].map(({ length }) => length)).toEqual([
      1, 1, 1, 1,
    ]);
    expect(hub.issueComments[0].body).not.toContain(TYPO);
    expect(commands).toEqual([]);
  });

  test('with a 422, the findings go to the summary comment', async () => {
    const { hub, pullRequest } = await start();
    hub.faults.push({ on: /^POST .*reviews/, status: 422, message: 'Unprocessable Entity' });
    expect((await pullRequest(withRoles(TYPO, 'etdc'))).exitCode).toBe(1);
    expect(hub.reviews).toEqual([]);
    expect(hub.issueComments[0].body).toMatch(/Could not post the review[^]*`cluster.yml:9`[^]*`cluster.yml:13`/);
  });

  test('with a 422 that leaves the body of the review, the body says so and is not repeated', async () => {
    const { hub, pullRequest } = await start();
    hub.faults.push({ on: /^POST .*reviews/, status: 422, afterWrite: true });
    await pullRequest(withRoles(TYPO));
    hub.reviewComments.length = 0;
    await pullRequest();
    expect(hub.reviews.map(({ body }) => body)).toEqual([expect.stringContaining('the summary lists them')]);
    expect(hub.issueComments[0].body).toContain('`cluster.yml:9`');
  });

  test.each([
    ['our own is deleted', '<!-- cluster-preflight:v1 review name=cluster-preflight&id=0 -->\n', 'COMMENTED', 1],
    ["another workflow's is left", 'Some other review', 'PENDING', 0],
  ])('for a pending review, %s', async (_, body, state, comments) => {
    const { hub, pullRequest } = await start();
    hub.add(hub.reviews, { body, state: 'PENDING' });
    await pullRequest(withRoles(TYPO));
    expect(hub.reviews).toMatchObject([{ state }]);
    expect(hub.reviewComments).toHaveLength(comments);
    expect(hub.issueComments[0].body.includes(TYPO)).toBe(comments === 0);
  });
});

test('a run that a newer push has overtaken does not comment', async () => {
  const { hub, origin, pullRequest } = await start();
  const { exitCode, summary } = await pullRequest(withRoles(TYPO), {
    before: () => origin.push('topic', { 'README.md': 'Newer\n' }),
  });
  expect(exitCode).toBe(1);
  expect(hub.writes).toEqual(['POST /check-runs']);
  expect(summary).toContain('newer commits');
});

describe('resolve-threads', () => {
  const inputs = { 'resolve-threads': 'true' };

  test('resolves what is corrected, reopens what returns, and leaves what a person resolved', async () => {
    const { hub, pullRequest } = await start();
    hub.writable.add('contents');
    await pullRequest(withRoles(TYPO, 'etdc', 'controlplan'), { inputs });
    const resolved = () => hub.reviewComments.map(({ isResolved = false }) => isResolved);
    hub.reviewComments[2].isResolved = true;
    await pullRequest(withRoles('worker', 'etdc', 'controlplan'), { inputs });
    expect(resolved()).toEqual([true, false, true]);
    await pullRequest(withRoles(TYPO, 'etdc', 'controlplan'), { inputs });
    expect(resolved()).toEqual([false, false, true]);
  });

  test('is off by default', async () => {
    const { hub, pullRequest } = await start();
    await pullRequest(withRoles(TYPO));
    await pullRequest(withRoles('worker'));
    expect(hub.requests).not.toContain('POST /graphql');
  });

  test('names the permission that it lacks, and still edits the comment', async () => {
    const { hub, pullRequest } = await start();
    await pullRequest(withRoles(TYPO), { inputs });
    expect(await pullRequest(withRoles('worker'), { inputs })).toMatchObject({
      exitCode: 0,
      log: expect.stringContaining('"contents: write"'),
    });
    expect(hub.reviewComments[0].body).toContain('**Fixed**');
  });
});
