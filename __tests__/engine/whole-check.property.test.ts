import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { FORMATS, formatReport } from '../../src/report/index.js';
import { damaged } from '../support/corpus.js';
import { expectSound, runs } from '../support/properties.js';
import { checkFiles, checkScenario } from '../support/rule-tester.js';

test('damaged files never crash a check, findings lie inside their files, and two runs agree', async () => {
  await fc.assert(
    fc.asyncProperty(damaged, async ({ original, changed }) => {
      const report = await checkFiles(changed);
      expect(await checkFiles(changed)).toEqual(report);
      expectSound(report, changed);
      const compared = await checkScenario({ before: original, files: changed });
      expect(compared.failedRules).toBeUndefined();
      for (const format of FORMATS) expect(formatReport(compared, format)).toMatch(/\n$/);
    }),
    runs(150),
  );
});
