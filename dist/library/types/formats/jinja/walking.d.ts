import { type Body, type Expression } from './syntax.js';
/** Each statement, with those inside it. A branch under a literal `false` is left out. */
export declare function statementsIn(body: Body): Body;
/** Each expression that a template evaluates, with its parts. */
export declare function expressionsIn(body: Body): Expression[];
