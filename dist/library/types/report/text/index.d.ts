import type { Report } from '../../engine/report.js';
import type { Finding } from '../../core/finding.js';
export interface TextOptions {
    /** Colour the text format for a terminal. */
    readonly colour?: boolean;
}
/** Findings with their code frames, and nothing about the run. */
export declare function formatFindings(findings: readonly Finding[], { colour }?: TextOptions): string;
export declare function formatText(report: Report, { colour }?: TextOptions): string;
