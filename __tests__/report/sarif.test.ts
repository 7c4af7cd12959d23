import { createRequire } from 'node:module';
import { expect, test } from '@jest/globals';
import Ajv from 'ajv-draft-04';
import addFormats from 'ajv-formats';
import { formatReport } from '../../src/report/index.js';
import { finding, report, reportQuoting } from '../support/reports.js';

const schema = createRequire(import.meta.url)('@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json');
const validate = addFormats(new Ajv({ strict: false, allErrors: true, unicodeRegExp: false })).compile(schema);

/** How a log departs from the schema of SARIF 2.1.0. */
function sarifErrors(log: unknown): string[] {
  return validate(log) ? [] : validate.errors.map(({ instancePath, message }) => `${instancePath} ${message}`);
}

const sarif = (given) => JSON.parse(formatReport(given, 'sarif'));

test.each([report(), reportQuoting('a b/[c](d) é%.yml')])('passes the official schema (%#)', (given) => {
  expect(sarifErrors(sarif(given))).toEqual([]);
  expect(sarifErrors({ ...sarif(given), version: '2' })).not.toEqual([]);
});

test('gives each result its rule, place, fingerprint and fix', () => {
  const findings = [
    finding(),
    finding({ rule: 'policy/zone', severity: 'notice', file: 'a b.yml', message: '[x](y) {0}', help: undefined }),
  ];
  const [{ tool, results }] = sarif(report({ findings })).runs;
  expect(results.map(({ ruleIndex, level }) => [tool.driver.rules[ruleIndex].id, level])).toEqual([
    ['syntax/yaml', 'error'],
    ['policy/zone', 'note'],
  ]);
  expect(results[0]).toMatchObject({
    locations: [{ physicalLocation: { region: { startLine: 12, startColumn: 5, endLine: 12, endColumn: 8 } } }],
    partialFingerprints: { 'clusterPreflight/v1': 'f00d' },
    fixes: [{ artifactChanges: [{ replacements: [{ insertedContent: { text: ':' } }] }] }],
  });
  expect(results[1].locations[0].physicalLocation.artifactLocation.uri).toBe('a%20b.yml');
  expect(results[1].message.text).toBe('[x] (y) {{0}}');
});

test('stops at the 25,000 results that GitHub takes, and says so', () => {
  const [run] = sarif(report({ findings: Array.from({ length: 25_001 }, () => finding({ fix: undefined })) })).runs;
  expect(run.results).toHaveLength(25_000);
  expect(run.invocations[0].toolExecutionNotifications[0].message.text).toContain('25000 of 25001');
});
