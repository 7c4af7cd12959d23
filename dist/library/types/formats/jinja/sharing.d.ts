import type { Value } from '../../core/value.js';
import { type Body, type Expression, type Statement } from './syntax.js';
/** Beyond this many, the pieces of a shared result are joined, so that each use of it pays for one. */
export declare const MOST_SHARED_PIECES = 200;
export declare function compacted(value: Value): Value;
/** One key for a node together with the values that the template itself has bound for it. */
export declare function keyOf(node: Statement | Expression, names: ReadonlyMap<string, Value>): object;
/** The opening statements that fill lists and namespaces in place. They are shared as a whole or not at all. */
export declare const setupOf: (key: Body) => Body;
/** A macro belongs to the run that defined it. */
export declare function definesMacro(node: Statement | Expression): boolean;
