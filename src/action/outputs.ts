import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import * as core from '@actions/core';
import { formatReport } from '../report/index.js';
import { countFindings } from '../engine/summarise.js';
import { fromWorkspace } from './folders.js';
import type { Outcome } from './run.js';
import type { Troubles } from './troubles.js';

/** Hands the results to later steps. Their line numbers are the checkout's, which is what those steps see. */
export async function writeOutputs({ inputs: { sarifFile }, report, wholeReport, troubles }: Outcome): Promise<void> {
  for (const [name, amount] of Object.entries(countFindings(report.findings))) core.setOutput(name, amount);

  await troubles.attempt('write the JSON report', () => {
    const path = join(mkdtempSync(join(process.env.RUNNER_TEMP ?? tmpdir(), 'cluster-preflight-')), 'report.json');
    writeFileSync(path, formatReport(report, 'json'));
    core.setOutput('report', path);
  });
  if (sarifFile === undefined) return;
  await troubles.attempt('write the SARIF file', async () => {
    const path = fromWorkspace(sarifFile);
    mkdirSync(dirname(path), { recursive: true });
    // The repository may hold a link of this name, which must not be followed.
    rmSync(path, { force: true });
    // Code scanning closes every alert that an upload lacks.
    writeFileSync(path, formatReport(await wholeReport(), 'sarif'), { flag: 'wx' });
  });
}

export async function writeJobSummary(text: string, troubles: Troubles): Promise<void> {
  if (process.env.GITHUB_STEP_SUMMARY)
    await troubles.attempt('write the job summary', () => core.summary.addRaw(text).write());
}
