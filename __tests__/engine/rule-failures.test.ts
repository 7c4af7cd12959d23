import { afterEach, expect, jest, test } from '@jest/globals';
import { builtInRules } from '../../src/engine/rule-list.js';
import { defineRule, formatReport, inventories, UsageError } from '../../src/index.js';
import { exitCodeOf, fails } from '../../src/report/totals.js';
import { ranges, rke } from '../support/clusters.js';
import { checkFiles, places } from '../support/rule-tester.js';

const FILES = { 'cluster.yml': rke(['192.168.1.11'], ranges({ pods: '10.42.0.0/99' })), 'hosts.ini': '[web]\nweb1\n' };
const BROKEN = 'ansible/retyped-ini-value';

function breakRule(id: string) {
  const rule = builtInRules.find((each) => each.id === id)!;
  jest.spyOn(rule, 'check').mockImplementation(() => {
    throw new TypeError('cannot read hunter2');
  });
}

afterEach(() => {
  jest.restoreAllMocks();
});

test('a built-in rule that throws costs its own findings and exit code 2', async () => {
  breakRule(BROKEN);
  const report = await checkFiles(FILES);
  expect(places(report)).toEqual(['error cluster/invalid-address cluster.yml:7']);
  expect(report.failedRules).toEqual([
    { rule: BROKEN, error: expect.stringMatching(/^TypeError at [\w.-]+:\d+:\d+$/) },
  ]);
  expect([exitCodeOf(report, 'never'), fails(report, 'never')]).toEqual([2, true]);
  for (const format of ['text', 'json', 'markdown'] as const) {
    expect(formatReport(report, format)).toContain('retyped-ini-value');
    expect(formatReport(report, format)).not.toContain('hunter2');
  }
});

test('the ignores of a rule that threw are not called unused', async () => {
  breakRule(BROKEN);
  const hosts = `[web]\n# cluster-preflight: ignore ${BROKEN} -- wanted\nweb1 app_version=1.20\n`;
  const report = await checkFiles({ 'hosts.ini': hosts });
  expect(places(report)).toEqual([]);
  expect(formatReport(report, 'text')).toContain('The check is incomplete.');
});

test("a caller's rule that throws is named, with its error as the cause", async () => {
  const cause = new RangeError('too far');
  const check = () => {
    throw cause;
  };
  const rule = defineRule({ id: 'team/broken', on: inventories, severity: 'error', summary: 'It holds.', check });
  const checking = checkFiles(FILES, { rules: [rule] });
  await expect(checking).rejects.toThrow(UsageError);
  await expect(checking).rejects.toMatchObject({ message: 'The rule "team/broken" threw RangeError: too far', cause });
});
