import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { rke, roleLine, TYPO } from '../support/github/clusters.js';
import { scene } from '../support/github/scene.js';

const NO_COMMIT = '0'.repeat(40);
const WAYS = [
  ['git', () => ({})],
  ['git with all history and no token', () => ({ history: true, inputs: { token: '' } })],
  ['the API', ({ withoutRemote }) => ({ before: withoutRemote })],
] as const;
const filesOf = ({ report }) => report.findings.map(({ file }) => file);

test.each(WAYS)('the last entry of a merge queue answers for those before it, through %s', async (_, options) => {
  const stage = await scene({ 'old/cluster.yml': rke('etdc') });
  const base_sha = stage.origin.push('queue', { 'first/cluster.yml': rke(TYPO) });
  const sha = stage.origin.push('queue', { 'README.md': 'A harmless second entry\n' });
  const payload = { merge_group: { head_sha: sha, base_sha, base_ref: 'refs/heads/main' } };
  const result = await stage.run({ eventName: 'merge_group', payload, sha }, options(stage));
  expect([result.exitCode, filesOf(result)]).toEqual([1, ['first/cluster.yml']]);
});

test.each(WAYS)('a branch answers for all that it changed, and no more, through %s', async (_, options) => {
  const stage = await scene({ 'old/cluster.yml': rke('etdc') });
  const { origin } = stage;
  const push = (before: string, sha: string) =>
    stage.run({ eventName: 'push', payload: { before }, sha }, { ...options(stage), ref: 'refs/heads/fix/a' });

  const first = origin.push('fix/a', { 'README.md': 'New\n' });
  origin.push('main', { 'old/cluster.yml': rke('etcd') });
  expect((await push(NO_COMMIT, first)).exitCode).toBe(0);
  const faulty = origin.push('fix/a', { 'new/cluster.yml': rke(TYPO) });
  const later = await push(faulty, origin.push('fix/a', { 'README.md': 'Newer\n' }));
  expect([later.exitCode, filesOf(later)]).toEqual([1, ['new/cluster.yml']]);
});

describe.each(['issue_comment', 'workflow_run'])('%s for a pull request', (eventName) => {
  async function start() {
    const stage = await scene({ 'cluster.yml': rke('etdc') });
    stage.origin.push('topic', { 'cluster.yml': rke('etdc', TYPO) });
    const comment = { eventName, sha: stage.origin.tip('main'), payload: { issue: { number: 1, pull_request: {} } } };
    return { ...stage, event: eventName === 'workflow_run' ? stage.workflowRun() : comment };
  }

  test('fails on the default checkout, whatever fail-on says', async () => {
    const { hub, run, event } = await start();
    expect(await run(event, { inputs: { 'fail-on': 'never' } })).toMatchObject({
      exitCode: 1,
      commands: [{ name: 'error', message: expect.stringContaining(`The ${eventName} event checks out the default`) }],
    });
    expect(hub.writes).toEqual([]);
  });

  test.each(['head', 'test merge'])('reviews a checkout of its %s', async (what) => {
    const { hub, origin, run, event, commented } = await start();
    const { outputs } = await run(event, { checkOut: what === 'head' ? origin.tip('topic') : origin.testMerge() });
    expect([outputs.errors, commented()]).toEqual(['1', [`cluster.yml:${roleLine(2)}`]]);
    expect(hub.checkRuns).toMatchObject([{ head_sha: origin.tip('topic'), conclusion: 'failure' }]);
  });
});

test.each([
  ['issue_comment', { issue: { number: 7 } }],
  ['workflow_run', { workflow_run: { event: 'push' } }],
])('%s that is about no pull request checks the default branch', async (eventName, payload) => {
  const { origin, run } = await scene({ 'cluster.yml': rke() });
  expect(await run({ eventName, payload, sha: origin.tip('main') })).toMatchObject({ exitCode: 0, commands: [] });
});

describe('SARIF', () => {
  const inputs = { 'sarif-file': 'out.sarif' };
  const resultsOf = ({ workspace }) => JSON.parse(readFileSync(join(workspace, 'out.sarif'), 'utf8')).runs[0].results;

  test('holds the old findings too, as an audit gives them, while the verdict is on the new', async () => {
    const { origin, run, audit, pullRequest } = await scene({ 'cluster.yml': rke('etdc') });
    const before = origin.tip('main');
    const sha = origin.push('main', { 'README.md': 'New\n' });
    const pushed = await run({ eventName: 'push', payload: { before }, sha }, { inputs });
    expect([pushed.exitCode, pushed.report.findings]).toEqual([0, []]);
    expect(resultsOf(pushed)).toHaveLength(1);
    expect(resultsOf(pushed)).toEqual(resultsOf(await audit({ inputs })));
    expect(resultsOf(await pullRequest({ 'cluster.yml': rke('etdc', TYPO) }, { inputs }))).toHaveLength(2);
  });

  test('links each related place from the message', async () => {
    const { audit } = await scene({ 'a[1]/cluster.yml': rke('worker').replace('10.0.0.12', '10.0.0.11') });
    const [{ message, relatedLocations }] = resultsOf(await audit({ inputs }));
    expect(relatedLocations).toMatchObject([{ id: 1, physicalLocation: { region: { startLine: 2 } } }]);
    expect(message.text).toContain('[a\\[1\\]/cluster.yml:2](1)');
  });
});
