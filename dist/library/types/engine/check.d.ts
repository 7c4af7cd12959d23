import type { CheckOptions } from './options.js';
import type { Report } from './report.js';
/**
 * Checks a repository. It prints nothing, runs nothing from the repository and reads nothing outside it.
 * @throws UsageError where an option or the configuration is wrong. A fault in a checked file is a finding, never an exception.
 */
export declare function check(options?: CheckOptions): Promise<Report>;
