import { cpSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { folderWith, runCli } from '../support/disk.js';

const root = folderWith();
cpSync('examples/fleet', root, { recursive: true });
const LATE = { CLUSTER_PREFLIGHT_TODAY: '2026-11-01' };

test.each([
  ['text', /prod +kubespray 2.30.0 +1.34.3 +2026-10-27 \(ended\) +\d+ +3 +3 +1\n[^]*kubernetes_audit: /],
  ['markdown', /\| 🔴 `prod` \| `kubespray 2.30.0` \|[^]*\| `kubernetes_audit` \|/],
  ['json', /"support": "ended"[^]*"name": "kubernetes_audit"/],
])('fleet-report prints %s', (format, expected) => {
  const { status, stdout } = runCli(root, ['fleet-report', '--format', format], LATE);
  expect([status, stdout]).toEqual([0, expect.stringMatching(expected)]);
});

test('a check without a base warns of the end of support, and passes', () => {
  expect(runCli(root, [], LATE)).toMatchObject({ status: 0, stdout: expect.stringContaining('fleet/end-of-support') });
  expect(runCli(root, [], { CLUSTER_PREFLIGHT_TODAY: 'soon' }).status).toBe(2);
});
