import type { Report } from '../engine/report.js';
import { listOf } from '../core/wording.js';
import { UsageError } from '../core/usage-error.js';
import { formatCommands } from './commands.js';
import { printJson } from './json.js';
import { fullSummary } from './markdown/summary.js';
import { inertInLogs } from './plain.js';
import { sarifLog } from './sarif.js';
import { formatText, type TextOptions } from './text/index.js';

export { formatFindings } from './text/index.js';

export const FORMATS = ['text', 'json', 'sarif', 'github', 'markdown'] as const;
export type Format = (typeof FORMATS)[number];
export type FormatOptions = TextOptions;

const FORMATTERS: Record<Format, (report: Report, options: FormatOptions) => string> = {
  text: formatText,
  json: printJson,
  sarif: (report) => printJson(sarifLog(report)),
  github: formatCommands,
  markdown: (report) => inertInLogs(fullSummary(report, {})),
};

/** A report as the command line prints it, ending in a line break. */
export function formatReport(report: Report, format: Format, options: FormatOptions = {}): string {
  if (!FORMATS.includes(format)) throw new UsageError(`The format is one of ${listOf(FORMATS, 'or')}.`);
  return FORMATTERS[format](report, options);
}
