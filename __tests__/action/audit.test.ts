import { readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { formatReport } from '../../src/report/index.js';
import { rke, TYPO } from '../support/github/clusters.js';
import { scene } from '../support/github/scene.js';

const inputs = { 'audit-issue': 'true' };

test.each(['schedule', 'workflow_dispatch'])(
  'a run on %s checks everything, and opens no issue unasked',
  async (eventName) => {
    const { hub, audit, annotated } = await scene({ 'a/cluster.yml': rke(TYPO), 'b/cluster.yml': rke('etdc') });
    expect((await audit({}, eventName)).exitCode).toBe(1);
    expect(annotated()).toEqual(['failure a/cluster.yml:9', 'failure b/cluster.yml:9']);
    expect(hub.requests).toEqual(['POST /check-runs']);
  },
);

test('one tracking issue is opened, kept current, closed when clean and reopened', async () => {
  const { hub, origin, audit } = await scene({ 'cluster.yml': rke() });
  const after = async (...roles: string[]) => {
    origin.push('main', { 'cluster.yml': rke(...roles) });
    await audit({ inputs });
    return hub.issues.map(({ state, title }) => `${state}: ${title}`);
  };
  expect(await after()).toEqual([]);
  expect(await after(TYPO)).toEqual(['open: cluster-preflight audit: 1 error']);
  await audit({ inputs });
  expect(hub.writes).toEqual(['POST /check-runs']);
  expect(await after(TYPO, 'etdc')).toEqual(['open: cluster-preflight audit: 2 errors']);
  expect(hub.issues[0].body).toContain(`${hub.url}/acme/clusters/blob/${origin.tip('main')}/cluster.yml#L13`);
  expect(await after('worker')).toEqual(['closed: cluster-preflight audit: No problems']);
  expect(await after(TYPO)).toEqual(['open: cluster-preflight audit: 1 error']);
});

test('look-alikes of the issue are left alone, and a 502 does not double it', async () => {
  const { hub, audit } = await scene({ 'cluster.yml': rke(TYPO) });
  const body = (name: string) => `<!-- cluster-preflight:v1 audit name=${name} -->\n`;
  hub.add(hub.issues, { state: 'open', body: body('cluster-preflight'), user: { login: 'a-visitor' } });
  hub.add(hub.issues, { state: 'open', body: body('cluster-preflight'), pull_request: {} });
  hub.add(hub.issues, { state: 'open', body: body('another-job') });
  hub.faults.push({ on: /^POST \/issues/, status: 502, afterWrite: true });
  await audit({ inputs });
  expect(hub.issues.map(({ title }) => title)).toEqual([
    undefined,
    undefined,
    undefined,
    'cluster-preflight audit: 1 error',
  ]);
});

test('a clean pull request or side branch does not close the issue', async () => {
  const { hub, origin, audit, pullRequest } = await scene({ 'cluster.yml': rke(TYPO) });
  await audit({ inputs });
  await pullRequest({ 'cluster.yml': rke() }, { inputs });
  await audit({ inputs, ref: 'refs/heads/topic', checkOut: origin.tip('topic') }, 'workflow_dispatch');
  expect(hub.issues).toMatchObject([{ state: 'open' }]);
});

test.each([
  ['issues are switched off', (hub) => (hub.hasIssues = false), 'Issues are disabled'],
  ['the token may not write them', (hub) => hub.writable.delete('issues'), '"issues: write"'],
])('where %s, the run says so and keeps its verdict', async (_, arrange, words) => {
  const { hub, audit } = await scene({ 'cluster.yml': rke(TYPO) });
  arrange(hub);
  expect(await audit({ inputs: { ...inputs, 'fail-on': 'never' } })).toMatchObject({
    exitCode: 0,
    log: expect.stringContaining(words),
  });
});

test('another repository gets its own issue and links', async () => {
  const { hub, origin, run } = await scene({ 'cluster.yml': rke(TYPO) });
  hub.repository = 'acme/edge';
  const event = { eventName: 'schedule', payload: {}, sha: 'a'.repeat(40) };
  await run(event, { checkOut: origin.tip('main'), inputs: { ...inputs, repository: 'acme/edge' } });
  expect(hub.issues[0].body).toContain(`/acme/edge/blob/${origin.tip('main')}/cluster.yml#L9`);
  expect(hub.issues[0].body).toContain('/acme/clusters/actions/runs/77');
});

test.each(['results/preflight.sarif', 'link.sarif'])('SARIF is written to %s, and through no link', async (path) => {
  const { audit } = await scene({ 'cluster.yml': rke(TYPO) });
  const before = (folder: string) => symlinkSync('cluster.yml', join(folder, 'link.sarif'));
  const { workspace, report } = await audit({ before, inputs: { 'sarif-file': path } });
  expect(report.findings).toHaveLength(1);
  expect(readFileSync(join(workspace, path), 'utf8')).toBe(formatReport(report, 'sarif'));
  expect(readFileSync(join(workspace, 'cluster.yml'), 'utf8')).toBe(rke(TYPO));
});

test('a repository with nothing to check is told so', async () => {
  const { exitCode, commands, summary } = await (await scene({})).audit();
  expect(exitCode).toBe(0);
  expect(commands).toEqual([{ name: 'warning', message: expect.stringContaining('Found no Ansible, Kubernetes') }]);
  expect(summary).toContain('⚠️ cluster-preflight: Nothing to check');
});

test('the fleet opens the tracking issue and the job summary, and the end of support is a warning', async () => {
  const { hub, audit } = await scene({ 'cluster.yml': `${rke()}kubernetes_version: v1.30.14-rancher1-1\n` });
  const { exitCode, summary } = await audit({ inputs, env: { CLUSTER_PREFLIGHT_TODAY: '2026-01-01' } });
  expect(exitCode).toBe(0);
  for (const text of [hub.issues[0].body, summary])
    expect(text).toMatch(/### Fleet[^]*2025-07-15 \(ended\)[^]*### Findings[^]*end-of-support/);
});
