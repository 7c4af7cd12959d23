import { expect, test } from '@jest/globals';
import { kubespray } from '../support/clusters.js';
import { folderWith, runCli } from '../support/disk.js';

const root = folderWith(kubespray({ release: '2.29.1' }));

test('plan-upgrade prints the steps as text or JSON', () => {
  const args = ['plan-upgrade', 'prod', '--to', 'kubespray@2.30.0'];
  expect(runCli(root, args)).toMatchObject({ status: 0, stdout: expect.stringContaining('- requirements.yml:4: ') });
  expect(JSON.parse(runCli(root, [...args, '--format', 'json']).stdout)).toMatchObject({
    version: 1,
    steps: [{ version: '2.30.0', kubernetesVersion: '1.34.3' }],
  });
});

test('it needs a target', () => {
  expect(runCli(root, ['plan-upgrade'])).toMatchObject({ status: 2, stderr: expect.stringContaining('needs --to') });
});
