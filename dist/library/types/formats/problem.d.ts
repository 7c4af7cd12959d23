import type { Diagnostic } from '../core/diagnostic.js';
import type { Value } from '../core/value.js';
/** Why text cannot be read. Each kind has a rule, `syntax/KIND`, that reports it. */
export interface Problem extends Diagnostic {
    readonly kind: 'yaml' | 'json' | 'toml' | 'ini' | 'hcl' | 'heredoc' | 'encoding' | 'limit';
}
/** What a parser makes of a file. Parsers never throw. */
export interface Parsed {
    /** The documents that could be read, in order. One with a syntax error is left out, so that nothing follows from it. */
    readonly documents: readonly Value[];
    readonly problems: readonly Problem[];
}
/** The problems of files that a system has recognised as its own. */
export declare const problems: import("../workspace/query.js").Notes<Problem>;
