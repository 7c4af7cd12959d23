import type { Report } from '../engine/report.js';
import { SEVERITIES, type Finding, type Range } from '../core/finding.js';
import { count } from '../core/wording.js';
import { fixPreview } from './edited-lines.js';
import { inertInLogs, truncate, visible } from './plain.js';
import { coverage, headline } from './totals.js';

/** Of each severity, the runner turns this many commands a step into annotations. */
const ANNOTATIONS_PER_STEP = 10;
const LONGEST_MESSAGE = 4096;

/** A finding as the plain text of an annotation. */
export function annotationText(finding: Finding): string {
  const { message, help, related, fix, url } = finding;
  const fixed = fixPreview(finding) ?? [];
  return [
    message,
    ...related.map((place) => `${place.file}:${place.line}: ${place.message}`),
    ...(help ? ['', help] : []),
    ...(fixed.length > 0 ? ['', fix?.safe ? 'Fix:' : 'Possible fix:', ...fixed] : []),
    ...(url ? ['', url] : []),
  ]
    .map(visible)
    .join('\n');
}

function escapeData(text: string): string {
  return inertInLogs(text).replace(/[%\r\n]/g, encodeURIComponent);
}

/** The first and last column, as GitHub takes them: inclusive, and for a single line only. */
export function annotationColumns({ line, endLine, column, endColumn }: Range): [number, number] | undefined {
  return line === endLine ? [column, Math.max(endColumn - 1, column)] : undefined;
}

function command(finding: Finding, hasLine: boolean): string {
  const { severity, file, line, endLine, rule } = finding;
  const [col, endColumn] = annotationColumns(finding) ?? [];
  const numbers = Object.entries(hasLine ? { line, endLine, ...(col && { col, endColumn }) } : {});
  const text = (value: string): string => escapeData(visible(value)).replace(/[:,]/g, encodeURIComponent);
  const properties = [`file=${text(file)}`, ...numbers.map((pair) => pair.join('=')), `title=${text(rule)}`];
  return `::${severity} ${properties.join(',')}::${escapeData(truncate(annotationText(finding), LONGEST_MESSAGE))}`;
}

/** A workflow command for each finding, worst first, and a word on those that GitHub will show in the log only. */
export function workflowCommands(
  findings: readonly Finding[],
  hasLine: (finding: Finding) => boolean = () => true,
): string[] {
  const bySeverity = SEVERITIES.map((severity) => findings.filter((finding) => finding.severity === severity));
  const beyond = bySeverity.reduce((sum, { length }) => sum + Math.max(length - ANNOTATIONS_PER_STEP, 0), 0);
  const overflow = `GitHub annotates ${ANNOTATIONS_PER_STEP} findings of each severity, which leaves out ${count(beyond, 'finding')}.`;
  return [...bySeverity.flat().map((finding) => command(finding, hasLine(finding))), ...(beyond > 0 ? [overflow] : [])];
}

export function formatCommands(report: Report): string {
  return `${[...workflowCommands(report.findings), `${headline(report)}. ${coverage(report)}`].join('\n')}\n`;
}
