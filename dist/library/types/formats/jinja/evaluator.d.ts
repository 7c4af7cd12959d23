import type { Value } from '../../core/value.js';
import { type Budget } from './budget.js';
import type { Expression, Template } from './syntax.js';
/** The value of a variable, with its own templates evaluated; nothing if it is undefined. */
export type Variables = (name: string) => Value | undefined;
/** The names that a template has bound, inside those of an enclosing loop or macro. */
export interface Frame {
    readonly names: Map<string, Value>;
    readonly parent: Frame | undefined;
    /** Set on the outermost frame once nothing more is changed in place, so that results can be shared. */
    isSettled?: boolean;
}
/** Evaluates the expressions of one run of one template. */
export declare class Evaluator {
    private readonly template;
    private readonly variables;
    private readonly budget;
    private readonly owned;
    constructor(template: Template, variables: Variables, budget: Budget);
    evaluate(node: Expression, frame: Frame): Value;
    private evaluateAfresh;
    /** Nothing, if it cannot be known. The commonest causes are tested for, since giving up is slow. */
    private compute;
    /** Whether a condition holds. `fact and false` is false, though the value of the expression is unknown. */
    truth(node: Expression, frame: Frame): boolean | undefined;
    private lookUp;
    private call;
    private arguments;
    /** A builtin may scan or copy all of its input, however little it returns. */
    private paidFor;
}
