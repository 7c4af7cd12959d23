import { readdirSync } from 'node:fs';
import { describe, expect, test } from '@jest/globals';
import { check as checkFolder } from '../../src/engine/check.js';
import { builtInRules } from '../../src/engine/rule-list.js';
import type { ExampleFiles } from '../../src/core/rule.js';
import { checkScenario, places } from '../support/rule-tester.js';
import { wholeReport } from '../support/snapshot.js';

test('rule ids are unique and well formed, and a rule supersedes only rules that exist', () => {
  const ids = builtInRules.map(({ id }) => id);
  expect(ids.filter((id, index) => ids.indexOf(id) !== index || !/^[a-z\d-]+\/[a-z\d-]+$/.test(id))).toEqual([]);
  expect(builtInRules.flatMap(({ supersedes = [] }) => supersedes).filter((id) => !ids.includes(id))).toEqual([]);
});

test.each(readdirSync('examples'))('the report on examples/%s', async (name) => {
  expect(wholeReport(await checkFolder({ root: `examples/${name}` }))).toMatchSnapshot();
});

describe.each(builtInRules.map((rule) => [rule.id, rule] as const))(
  'the example of %s',
  (id, { example, optIn, severity }) => {
    function check(files: ExampleFiles | undefined) {
      const before = example?.before && { ...example.given, ...example.before };
      return checkScenario({
        files: { ...example?.given, ...files },
        before,
        options: { today: example?.today, ...(optIn && { config: { rules: { [id]: severity } } }) },
      });
    }

    test('is flagged where it is wrong', async () => {
      const report = await check(example?.wrong);
      expect(report.findings.map(({ rule }) => rule)).toContain(id);
      expect(wholeReport(report)).toMatchSnapshot();
    });

    test('is accepted where it is right', async () => {
      const report = await check(example?.right);
      expect(places(report).filter((place) => place.startsWith('error') || place.includes(` ${id} `))).toEqual([]);
      expect(wholeReport(report)).toMatchSnapshot();
    });
  },
);
