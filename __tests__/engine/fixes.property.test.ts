import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { applyFixes } from '../../src/engine/apply-fixes.js';
import type { Finding } from '../../src/core/finding.js';
import { memoryWorkspace } from '../../src/workspace/overlay.js';
import { corpus, damaged } from '../support/corpus.js';
import { runs } from '../support/properties.js';
import { applyEdits, checkFiles, places } from '../support/rule-tester.js';

const isSyntax = ({ rule }: Finding) => rule.startsWith('syntax/');
const errors = (findings: readonly Finding[]) => findings.filter(({ severity }) => severity === 'error');

test('each example fix removes its finding and adds no error', async () => {
  let fixes = 0;
  for (const { id, files } of corpus) {
    const { findings } = await checkFiles(files);
    for (const finding of findings.filter(({ fix }) => fix)) {
      const after = (await checkFiles({ ...files, ...applyEdits(files, [finding]) })).findings;
      const old = new Set(findings.map(({ fingerprint }) => fingerprint));
      expect([
        id,
        places({ findings: after.filter(({ fingerprint }) => fingerprint === finding.fingerprint) }),
      ]).toEqual([id, []]);
      expect([id, places({ findings: errors(after).filter(({ fingerprint }) => !old.has(fingerprint)) })]).toEqual([
        id,
        [],
      ]);
      fixes += 1;
    }
  }
  expect(fixes).toBeGreaterThan(20);
});

test('on damaged files, fixing breaks no syntax, and a second run changes nothing', async () => {
  await fc.assert(
    fc.asyncProperty(damaged, fc.boolean(), async ({ changed }, unsafe) => {
      const workspace = memoryWorkspace(changed);
      const before = await checkFiles(changed);
      const { report, fixed } = await applyFixes({ workspace, unsafe });
      // A corrected path may lead to a file that was broken all along.
      const broken = errors(report.findings)
        .filter(isSyntax)
        .filter(({ file }) => workspace.read(file)?.text !== changed[file]);
      if (errors(before.findings).length === 0) expect(broken).toEqual([]);
      if (fixed.length === 0) expect(report).toEqual(before);
      expect((await applyFixes({ workspace, unsafe })).fixed).toEqual([]);
    }),
    runs(100),
  );
});
