import type { Value } from '../../core/value.js';
import type { Problem } from '../problem.js';
import { Budget } from './budget.js';
import { type Variables } from './evaluator.js';
import { type LoopFault } from './renderer.js';
import type { Template } from './syntax.js';
import { type Piece } from './values.js';
export interface Rendering {
    /** The output in order; absent if nothing of it can be known. */
    readonly pieces?: readonly Piece[];
    readonly fault?: LoopFault;
    /** The limit that left it without output, if one did. */
    readonly limit?: Problem;
}
/** Renders a template to text, as the `template` task does. */
export declare function renderTemplate(template: Template, variables: Variables, budget?: Budget): Rendering;
/** The value of a template in a variable. One that prints a single value has that value, with its type and place. */
export declare function evaluateTemplate(template: Template, variables: Variables, budget?: Budget): Value;
/** Whether a condition from `parseCondition` holds, if that can be known. */
export declare function evaluateCondition(condition: Template, variables: Variables, budget?: Budget): boolean | undefined;
