import type { Span } from './source-file.js';
import type { Severity } from './finding.js';
/** A span, or anything that has one: a fact, a host, a node. */
export type Located = Span | {
    readonly at: Span;
};
export declare function spanOf(located: Located): Span;
export interface ProposedEdit {
    readonly at: Span;
    readonly text: string;
}
export interface FixProposal {
    readonly safe: boolean;
    readonly edits: readonly ProposedEdit[];
}
/** What a rule reports. The engine turns it into a finding: it climbs out of derived text, masks secrets and fingerprints it. */
export interface Diagnostic {
    /** What a person must edit. */
    readonly at: Located;
    /** What is wrong, in the user's own names and values. No line numbers: they go stale. */
    readonly message: string;
    /** What would have happened, in the words that the user would search for, and what to do. */
    readonly help?: string;
    readonly related?: readonly {
        readonly at: Located;
        readonly message: string;
    }[];
    readonly fix?: FixProposal;
    /** Where this case is more or less certain than the rule's own severity says. */
    readonly severity?: Severity;
    /** The other findings on this line, or in this file, only follow from this one, and are left out. */
    readonly explains?: 'line' | 'file';
    /**
     * What makes this the same fault in another revision; by default the message.
     * Give one if the message holds something that changes while the fault stays, such as a count or a file name.
     */
    readonly identity?: string;
    /** Where one finding stands for a fault that is written several times: a key for each. With a base, another key makes it new. */
    readonly instances?: readonly string[];
}
