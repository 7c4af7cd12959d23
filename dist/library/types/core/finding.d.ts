/** An error is what the installer will reject or silently misread. Doubt makes it a warning, advice a notice. */
export type Severity = 'error' | 'warning' | 'notice';
/** Worst first. */
export declare const SEVERITIES: readonly Severity[];
export declare function isAtLeast(severity: Severity, threshold: Severity): boolean;
/** A place in a file. Lines and columns count from 1, columns in UTF-16 units; the end is exclusive. */
export interface Range {
    /** From the root, with forward slashes. */
    readonly file: string;
    readonly line: number;
    readonly column: number;
    readonly endLine: number;
    readonly endColumn: number;
}
export interface Edit extends Range {
    /** What replaces the range. */
    readonly text: string;
}
export interface Fix {
    /** True when only one reading is possible; false when the fix guesses at intent. */
    readonly safe: boolean;
    readonly edits: readonly Edit[];
}
export interface RelatedPlace {
    readonly file: string;
    readonly line: number;
    readonly message: string;
}
/** A few lines of text with secrets masked. */
export interface Excerpt {
    /** The number of the first line. */
    readonly line: number;
    readonly lines: readonly string[];
}
export interface Finding extends Range {
    readonly rule: string;
    readonly severity: Severity;
    readonly message: string;
    /** What would have happened, and what to do. */
    readonly help?: string;
    /** The rule's entry in the manual. */
    readonly url?: string;
    readonly related: readonly RelatedPlace[];
    readonly fix?: Fix;
    /** The faulty line and the one before it. */
    readonly excerpt?: Excerpt;
    /** Where the fault shows only in a template's output: the lines of that output that matter. */
    readonly rendered?: Excerpt;
    /** Of the rule, the file and what is wrong. It survives moved lines. */
    readonly fingerprint: string;
}
