import type { Report } from '../../src/engine/report.js';

function linesOf(name: string, value: unknown): string[] {
  if (Array.isArray(value)) return value.map((item) => `${name}: ${JSON.stringify(item)}`);
  if (typeof value !== 'object' || value === null) return value ? [`${name}: ${value}`] : [];
  return Object.entries(value).flatMap(([key, part]) => linesOf(name ? `${name}.${key}` : key, part));
}

/** A line for each finding, file, cluster and change, so that a difference is easy to read. */
export function wholeReport(report: Report): string {
  return linesOf('', report).join('\n');
}
