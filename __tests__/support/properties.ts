import { expect } from '@jest/globals';
import type { Report } from '../../src/engine/report.js';

/** fast-check parameters: seeded and quick by default. `npm run fuzz` multiplies the runs and picks a new seed. */
export function runs(count: number) {
  const { FUZZ_FACTOR, FUZZ_SEED } = process.env;
  return { numRuns: count * Number(FUZZ_FACTOR ?? 1), seed: Number(FUZZ_SEED ?? 1) };
}

/** No rule failed, and every finding and fix lies inside its file. */
export function expectSound({ findings, failedRules }: Report, files: Record<string, string>) {
  expect(failedRules).toBeUndefined();
  for (const range of findings.flatMap((finding) => [finding, ...(finding.fix?.edits ?? [])])) {
    const lines = files[range.file]!.split('\n');
    expect(range.column).toBeLessThanOrEqual(lines[range.line - 1]!.length + 1);
    expect(range.endColumn).toBeLessThanOrEqual(lines[range.endLine - 1]!.length + 1);
  }
}
