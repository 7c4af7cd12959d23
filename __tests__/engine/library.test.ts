import { expect, test } from '@jest/globals';
import { applyFixes, clusters, defineRule, formatReport, memoryWorkspace, UsageError } from '../../src/index.js';
import { rke } from '../support/clusters.js';
import { checkFiles, places } from '../support/rule-tester.js';

const FILES = { 'cluster.yml': rke(['10.0.0.1']) };
const rule = defineRule({
  id: 'acme/named',
  on: clusters,
  severity: 'warning',
  summary: 'Every cluster is reported.',
  check: (cluster, report) => report({ at: cluster, message: 'here' }),
});

test('a rule of the caller is configured like a built-in one', async () => {
  const config = { rules: { 'acme/named': 'error' } };
  expect(places(await checkFiles(FILES, { rules: [rule], config }))).toEqual(['error acme/named cluster.yml:1']);
});

test.each([
  [{ id: 'named' }, /area\/name/],
  [{ id: 'cluster/etcd-quorum' }, /two rules/],
  [{ on: 'clusters' }, /must be "on"/],
  [{ severity: 'warn' }, /severity error, warning or notice/],
  [{ check: (at, report) => report({ at, message: 'here', severity: 'warn' }) }, /severity/],
  [{ check: () => Promise.resolve() }, /async/],
])('a rule with %j is refused', async (fault, message) => {
  const checking = checkFiles(FILES, { rules: [{ ...rule, ...fault }] });
  await expect(checking).rejects.toThrow(UsageError);
  await expect(checking).rejects.toThrow(message);
});

test('an unknown format is refused', async () => {
  const report = await checkFiles(FILES);
  expect(() => formatReport(report, 'xml')).toThrow(UsageError);
});

test.each([
  [{ path: ['a'] }, /Did you mean "paths"/],
  [{ paths: 'a' }, /"paths" takes a list/],
  [{ scope: 'bad' }, /new or all/],
  [{ configFrom: 'bse' }, /head or base/],
  [{ workspace: {} }, /memoryWorkspace/],
])('the options %j are refused', async (options, message) => {
  await expect(checkFiles(FILES, options)).rejects.toThrow(message);
});

test('fixes that undo each other have fixed nothing', async () => {
  const swap = defineRule({
    ...rule,
    check({ nodes: [{ address }] }, report) {
      const text = address.value === '10.0.0.1' ? "'10.0.0.2'" : "'10.0.0.1'";
      report({ at: address, message: `not ${text}`, fix: { safe: true, edits: [{ at: address.at, text }] } });
    },
  });
  const { fixed, report } = await applyFixes({ workspace: memoryWorkspace(FILES), rules: [swap] });
  expect([fixed, report.findings[0].message]).toEqual([[], "not '10.0.0.2'"]);
});
