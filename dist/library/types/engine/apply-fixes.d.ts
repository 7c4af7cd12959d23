import type { Finding } from '../core/finding.js';
import type { CheckOptions } from './options.js';
import type { Report } from './report.js';
export interface FixOptions extends CheckOptions {
    /** Also apply the fixes that guess at intent. */
    readonly unsafe?: boolean;
}
export interface FixResult {
    /** The findings that were fixed. */
    readonly fixed: readonly Finding[];
    /** A check of the fixed files. */
    readonly report: Report;
}
/** Checks, writes the fixes into the files, and checks again until none is left. Only the faulty bytes change. */
export declare function applyFixes(options?: FixOptions): Promise<FixResult>;
