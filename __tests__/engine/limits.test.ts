import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { TRIALS, WITNESS } from '../../scripts/limits/trials.mjs';
import { check } from '../../src/engine/check.js';
import { UsageError } from '../../src/core/usage-error.js';
import { folderWith } from '../support/disk.js';

// What becomes of each bad file. scripts/limits.mjs measures the time and memory of the same trials, and of the heavy ones.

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

test.each(trials('limit'))('$name draws one error that names the limit', async (trial) => {
  expect((await outcomeOf(trial)).findings).toMatchObject([
    { rule: 'syntax/limit', severity: 'error', message: expect.stringContaining('limit') },
  ]);
});

test.each(trials('unread', /^(?!unrelated)|letters/))('$name draws no finding', async (trial) => {
  expect((await outcomeOf(trial)).findings).toEqual([]);
});

test.each(
  TRIALS.filter(({ name }) => /^configuration: (file size|nesting|alias exp|binary|a named pipe|a link)/.test(name)),
)('$name stops the run and names the file', async (trial) => {
  const error = await checkTrial(trial).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(UsageError);
  expect(error.message).toContain(trial.path);
});
