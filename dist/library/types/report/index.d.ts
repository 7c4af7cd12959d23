import type { Report } from '../engine/report.js';
import { type TextOptions } from './text/index.js';
export { formatFindings } from './text/index.js';
export declare const FORMATS: readonly ["text", "json", "sarif", "github", "markdown"];
export type Format = (typeof FORMATS)[number];
export type FormatOptions = TextOptions;
/** A report as the command line prints it, ending in a line break. */
export declare function formatReport(report: Report, format: Format, options?: FormatOptions): string;
