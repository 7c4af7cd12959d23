import type { Span } from '../../core/source-file.js';
import { type Entry, type ListValue, type MapValue, type NumberValue, type StringValue, type UnknownValue, type Value } from '../../core/value.js';
import { type Budget } from './budget.js';
/** A stretch of computed text, and where it came from. */
export interface Piece {
    readonly text: string;
    /** `hole`: a value that cannot be known. `gap`: any number of lines that cannot be known. Neither has text. */
    readonly kind: 'literal' | 'value' | 'hole' | 'gap';
    /** The template text, or the value that was printed. */
    readonly from: Span;
    /** The `{{ }}` that printed it. */
    readonly printedAt?: Span;
}
export interface ComputedText extends StringValue {
    readonly pieces: readonly Piece[];
}
export interface Tuple extends ListValue {
    readonly tuple: true;
}
export interface Undefined extends UnknownValue {
    /** What an inline `if` without `else` gives is `lenient`: it prints as nothing. */
    readonly missing: 'strict' | 'lenient';
}
/** Something with members that are worked out when asked for, such as `hostvars` or `loop`. */
export interface Dynamic extends UnknownValue {
    member(name: string): Value;
    assign?(name: string, value: Value): void;
}
export interface Callable extends UnknownValue {
    invoke(call: Call): Value;
}
/** The expression that is being evaluated. */
export interface Site {
    readonly at: Span;
    readonly budget: Budget;
}
export interface Call extends Site {
    readonly positional: readonly Value[];
    readonly keywords: ReadonlyMap<string, Value>;
}
export declare function unknownAt({ file, start, end }: Span): UnknownValue;
export declare function undefinedAt(at: Span, missing?: Undefined['missing']): Undefined;
export declare function dynamicAt(at: Span, member: Dynamic['member']): Dynamic;
export declare function callableAt(at: Span, invoke: Callable['invoke']): Callable;
export declare function isUndefined(value: Value): value is Undefined;
export declare function isDynamic(value: Value): value is Dynamic;
export declare function isCallable(value: Value): value is Callable;
/** Unknown, and nothing more. */
export declare function isOpaque(value: Value): boolean;
export declare function isComputedText(value: Value): value is ComputedText;
export declare function isTuple(value: Value): value is Tuple;
export declare function numberAt({ file, start, end }: Span, value: number, integer: boolean): NumberValue;
export declare function tupleAt(at: Span, items: readonly Value[]): Tuple;
export declare function entryOf(key: Value, value: Value): [string, Entry];
export declare function mapAt({ file, start, end }: Span, pairs: readonly (readonly [Value, Value])[]): MapValue;
export declare function joinPieces({ at, budget }: Site, pieces: readonly Piece[]): ComputedText;
export declare function pieceOf(from: Span, text: string): Piece;
/** What a builtin may return. A number stands for an integer. */
export type Result = Value | string | number | boolean | null | Result[];
/** Text that was made from `input` remembers it as its origin. */
export declare function toValue(site: Site, result: Result, input?: Value): Value;
