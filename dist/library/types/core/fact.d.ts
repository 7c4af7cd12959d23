import type { Span } from './source-file.js';
import type { UnknownReason, Value } from './value.js';
/** A setting after defaults and precedence, with the place that decided it. */
export type Fact<T> = Known<T> | Unknown;
export interface Known<T> {
    readonly known: true;
    readonly value: T;
    /** The setting as the user would write it, such as `kube_pods_subnet`. */
    readonly name: string;
    /** Where it is written or, for a default, the nearest place where it could be. */
    readonly at: Span;
    readonly isDefault: boolean;
}
export interface Unknown {
    readonly known: false;
    /** Why and where, if a written value is the cause. */
    readonly reason?: UnknownReason;
    readonly at?: Span;
}
export declare const UNKNOWN: Unknown;
/** The fact for a value that cannot be used, with the reason if it is unknown or not literal. */
export declare function unknownFrom(value: Value | undefined): Unknown;
export declare function written<T>(name: string, value: T, at: Span): Known<T>;
export declare function defaulted<T>(name: string, value: T, at: Span): Known<T>;
export declare function isKnown<T>(fact: Fact<T> | undefined): fact is Known<T>;
/** The same setting read as something else; unknown where `convert` cannot. */
export declare function mapFact<T, U>(fact: Fact<T>, convert: (value: T) => U | undefined): Fact<U>;
