import type { Span } from '../../core/source-file.js';
import type { Value } from '../../core/value.js';
import { type Budget } from './budget.js';
import { type Variables } from './evaluator.js';
import { type Template } from './syntax.js';
import { type Piece, type Site } from './values.js';
/** A loop over a value that has no items, on which Ansible fails. */
export interface LoopFault {
    readonly value: Value;
    /** The expression that the loop runs over. */
    readonly loopAt: Span;
}
/** What a template wrote: text as it stands, or a value that keeps its type if nothing else is written. */
export type Output = Piece | {
    readonly value: Value;
    readonly printedAt: Span;
};
/** Runs the statements of one template, once. */
export declare class Renderer {
    fault: LoopFault | undefined;
    private readonly template;
    private readonly budget;
    private readonly evaluator;
    constructor(template: Template, variables: Variables, budget: Budget);
    /** Runs the whole template. With `joins`, the parts of a long loop lose their own origins. */
    runAll(joins?: boolean): Output[];
    private run;
    pieces(outputs: readonly Output[]): Piece[];
    private execute;
    private step;
    /** Stands in for a statement whose course cannot be known. */
    private skip;
    private loop;
    private assign;
    private expand;
    textOf(site: Site, outputs: readonly Output[]): Value;
    private siteOf;
}
