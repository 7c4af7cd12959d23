import { join, posix } from 'node:path';
import { expect, test } from '@jest/globals';
import { account, base, definition, FLUX_ROOT, settings, shop, substituting } from '../../scripts/limits/objects.js';
import { lines } from '../../scripts/limits/texts.js';
import { TRIALS, WITNESS } from '../../scripts/limits/trials.js';
import { OUTSIDE, OUTSIDE_MARK, OUTWARD } from '../../scripts/limits/outward.js';
import { check } from '../../src/engine/check.js';
import { UsageError } from '../../src/core/usage-error.js';
import { folderWith } from '../support/disk.js';
import { checkFiles } from '../support/rule-tester.js';

// What becomes of each bad file. scripts/limits.ts measures the time and memory of the same trials, and of the heavy ones.

function trials(outcome: string, name = /./) {
  return TRIALS.filter(
    (trial) => trial.outcome === outcome && name.test(trial.name) && !/^configuration|unreadable$/.test(trial.name),
  );
}

function checkTrial({ write }) {
  const root = join(folderWith(), 'repository');
  write(root);
  return check({ root });
}

async function outcomeOf(trial) {
  const { findings, files } = await checkTrial(trial);
  expect(findings.map(({ file }) => file)).toContain(WITNESS);
  const isOwn = ({ file }) => file === trial.path;
  return { findings: findings.filter(isOwn), checked: [...files.checked, ...(files.scanned ?? [])].some(isOwn) };
}

test.each(trials('checked'))('$name is checked', async (trial) => {
  expect((await outcomeOf(trial)).checked).toBe(true);
});

test.each(trials('limit'))('$name gets one error that names the limit', async (trial) => {
  expect((await outcomeOf(trial)).findings).toMatchObject([
    { rule: 'syntax/limit', severity: 'error', message: expect.stringContaining('limit') },
  ]);
});

test.each(trials('unread', /^(?!unrelated)|letters/))('$name gets no finding', async (trial) => {
  expect((await outcomeOf(trial)).findings).toEqual([]);
});

test.each(trials('inside'))('$name is not followed', async (trial) => {
  const report = await checkTrial(trial);
  expect(report.findings.map(({ file }) => file)).toContain(WITNESS);
  expect(JSON.stringify(report)).not.toContain(OUTSIDE_MARK);
});

test.each(Object.keys(OUTWARD))('%s: the same files are read where they lie inside the repository', async (name) => {
  const moved = Object.entries(OUTSIDE).map(([path, text]) => [posix.join('inner', path), text]);
  const report = await checkFiles({ ...Object.fromEntries(moved), ...OUTWARD[name]!('inner') });
  expect(JSON.stringify(report)).toContain(OUTSIDE_MARK);
});

test.each(
  TRIALS.filter(({ name }) => /^configuration: (file size|nesting|alias exp|binary|a named pipe|a link)/.test(name)),
)('$name stops the run and names the file', async (trial) => {
  const error = await checkTrial(trial).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(UsageError);
  expect(error.message).toContain(trial.path);
});

test('one rule reports at most 10,000 faults in a file, and still those of the next file', async () => {
  const report = await checkFiles({
    ...base(
      'a',
      account('web'),
      lines(10_010, (index) => `k${index}: 1`),
    ),
    ...base('b', account('web'), 'k: 1\n'),
  });
  const countIn = (folder: string) => report.findings.filter(({ file }) => file.startsWith(folder)).length;
  expect([countIn('a/'), countIn('b/')]).toEqual([10_000, 1]);
});

test.each([
  [2000, ['flux/unset-variable']],
  [2001, []],
])('with %i Flux variables, reading another gives %j', async (count, rules) => {
  const { findings } = await checkFiles({
    ...FLUX_ROOT,
    'prod/web.yaml': substituting('web'),
    'prod/settings.yaml': settings(lines(count, (index) => `  V${index}: x`)),
    'web/web.yaml': account('${ZONE}'),
  });
  expect(findings.map(({ rule }) => rule)).toEqual(rules);
});

test('at most 20 required fields are reported for one mapping', async () => {
  const required = Array.from({ length: 30 }, (_, index) => `field${index}`);
  const schema = JSON.stringify({ properties: { spec: { required } } });
  const { findings } = await checkFiles(base('web', `${definition(schema)}---\n${shop('web', '{ open: true }')}`));
  expect(findings).toHaveLength(20);
});
