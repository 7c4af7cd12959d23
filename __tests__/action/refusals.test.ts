import { describe, expect, test } from '@jest/globals';
import { rke, TYPO } from '../support/github/clusters.js';
import { scene } from '../support/github/scene.js';

const start = () => scene({ 'cluster.yml': rke() });
const withRoles = (...roles: string[]) => ({ 'cluster.yml': rke(...roles) });

describe("a refusal is told in GitHub's words", () => {
  test.each(['You must authenticate via a GitHub App.', 'Resource not accessible by personal access token'])(
    'and "%s" for a check run asks for no permission',
    async (message) => {
      const { hub, pullRequest, commented } = await start();
      hub.faults.push({ on: /check-runs/, status: 403, message });
      const { log, annotations } = await pullRequest(withRoles(TYPO));
      expect(log).toContain(`(${message}). A personal token cannot create check runs`);
      expect(log).not.toContain(': write');
      expect([annotations, commented()]).toEqual([['error cluster.yml:9'], ['cluster.yml:9']]);
    },
  );

  test('once, where an address allow list refuses everything', async () => {
    const { hub, pullRequest } = await start();
    const message =
      'Although you appear to have the correct authorization credentials, the `acme` organization has an IP allow list enabled, and your IP address is not permitted to access this resource.';
    hub.faults.push({ on: /./, status: 403, message, times: Infinity });
    const { exitCode, commands, log } = await pullRequest(withRoles(TYPO));
    expect(commands.filter(({ file }) => !file)).toEqual([
      { name: 'warning', message: expect.stringContaining(message) },
    ]);
    expect([exitCode, log.includes(': write')]).toEqual([1, false]);
  });

  test('beside the permission that is missing', async () => {
    const { hub, pullRequest } = await start();
    hub.writable.delete('checks');
    expect((await pullRequest(withRoles(TYPO))).log).toMatch(/lacks "checks: write".*not accessible by integration/);
  });
});

test('a comment that was deleted during the run costs only itself', async () => {
  const { hub, pullRequest } = await start();
  await pullRequest(withRoles(TYPO, 'etdc'));
  hub.faults.push({ on: /^PATCH \/pulls\/comments/, status: 404, message: 'Not Found' });
  const { commands } = await pullRequest(withRoles('worker', 'worker'));
  expect(commands).toEqual([]);
  expect(hub.reviewComments.map(({ body }) => body.includes('**Fixed**'))).toEqual([false, true]);
  expect(hub.issueComments[0].body).toContain('No new problems');
});

test('a summary comment that was deleted during the run is written again', async () => {
  const { hub, pullRequest } = await start();
  await pullRequest(withRoles('worker'));
  hub.faults.push({ on: /^PATCH \/issues\/comments/, status: 404, message: 'Not Found' });
  expect((await pullRequest(withRoles('worker', 'worker'))).commands).toEqual([]);
  expect(hub.issueComments.at(-1).body).toContain('adds 2 hosts');
});

test.each([
  ['spans a deleted line is shown without a suggestion', false],
  ['lies below the deleted lines is suggested', true],
])('a fix that %s', async (_, isSuggested) => {
  const inventory = { 'hosts.ini': '[web]\nweb1 ansible_host=10.0.0.1\n' };
  const path = 'group_vars/web.yml';
  const { hub, pullRequest } = await scene({ ...inventory, [path]: isSuggested ? 'a: 1\n' : '---\n# kept\nb: 2\n' });
  await pullRequest({ [path]: '---\na=1\n# kept\nb=2\n' });
  expect(hub.reviewComments.map(({ body }) => body.includes('```suggestion'))).toEqual([isSuggested]);
});

describe('quiet', () => {
  test.each([
    ['a comment', { 'cluster.yml': `# The cluster\n${rke('worker')}` }],
    ['layout', { 'cluster.yml': rke('worker').replace('[worker]', '\n      - "worker"') }],
    ['the layout of an inventory', { 'hosts.ini': '# Ours\n[web]\nweb1   ansible_host=10.1.0.1\n' }],
  ])('a change of %s alone posts nothing', async (_, files) => {
    const { hub, pullRequest } = await scene({
      'cluster.yml': rke('worker'),
      'hosts.ini': '[web]\nweb1 ansible_host=10.1.0.1\n',
      '.cluster-preflight.yml': 'extends: recommended\n',
    });
    await pullRequest(files);
    expect(hub.writes).toEqual(['POST /check-runs']);
  });

  test('a comment whose finding was reworded is edited, and not called fixed or repeated', async () => {
    const { hub, pullRequest } = await start();
    await pullRequest(withRoles(TYPO));
    const [comment] = hub.reviewComments;
    const { body } = comment;
    comment.body = body.replace(/id=\w+/, 'id=0123').replace(/\*\*Error:\*\* .*/, '**Error:** Older words');
    await pullRequest();
    expect(hub.reviewComments.map((each) => each.body)).toEqual([body]);
    expect(hub.reviews).toHaveLength(1);
  });

  test('a comment of another rule on the same line is not taken over', async () => {
    const { hub, pullRequest } = await start();
    await pullRequest(withRoles(TYPO));
    const [comment] = hub.reviewComments;
    comment.body = comment.body.replace(/id=\S+/, 'id=0123&rule=rke%2Fother').replace(TYPO, 'other');
    await pullRequest({ 'README.md': 'New\n' });
    expect(hub.reviewComments.map(({ body }) => body.includes('**Fixed**'))).toEqual([true, false]);
  });
});
