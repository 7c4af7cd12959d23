import type { Span } from './source-file.js';
/** The one positioned tree that every format is read into. Each node is its own span. */
export type Value = Scalar | ListValue | MapValue | UnknownValue;
export type Scalar = StringValue | NumberValue | BooleanValue | NullValue | DateValue;
export interface StringValue extends Span {
    readonly kind: 'string';
    readonly value: string;
    /** How it is written. The span of a quoted string includes the quotes. */
    readonly style: 'plain' | 'quoted' | 'block';
    /** Ansible's `!unsafe`: the text is never evaluated as a template. */
    readonly unsafe?: boolean;
}
export interface NumberValue extends Span {
    readonly kind: 'number';
    readonly value: number;
    /** False for `1.0`, which Python keeps apart from `1`. */
    readonly integer: boolean;
    /** Set where `value` has lost digits. */
    readonly exact?: bigint;
}
export interface BooleanValue extends Span {
    readonly kind: 'boolean';
    readonly value: boolean;
}
export interface NullValue extends Span {
    readonly kind: 'null';
    readonly value: null;
}
export interface DateValue extends Span {
    readonly kind: 'date';
    /** ISO 8601, with the offset as written. */
    readonly value: string;
}
export interface ListValue extends Span {
    readonly kind: 'list';
    readonly items: readonly Value[];
}
export interface Entry {
    readonly key: Scalar;
    readonly value: Value;
    /** The value carries a YAML anchor, so the key may exist only to hold it. */
    readonly anchored?: boolean;
}
export interface MapValue extends Span {
    readonly kind: 'map';
    /** In written order, by the key's text. */
    readonly entries: ReadonlyMap<string, Entry>;
    /** Entries that a later one with the same key replaced. */
    readonly replaced?: readonly Entry[];
}
/** A `token` is a word that a script replaces, such as `__IP__`; a `placeholder` is left for a person. */
export type UnknownReason = 'vault' | 'encrypted' | 'template' | 'environment' | 'expression' | 'token' | 'placeholder' | 'redacted';
/** A value that only the real run can see. It silences the rules that need it. */
export interface UnknownValue extends Span {
    readonly kind: 'unknown';
    readonly reason: UnknownReason;
    /** The ciphertext or expression as written. */
    readonly text?: string;
}
/** The entry at the end of a path of keys, if every step is a mapping that has the key. */
export declare function entryAt(root: Value | undefined, ...path: readonly string[]): Entry | undefined;
/** The value at the end of a path of keys. An unknown value on the way stands for all that lies beneath it. */
export declare function valueAt(root: Value | undefined, ...path: readonly string[]): Value | undefined;
export declare function stringAt(root: Value | undefined, ...path: readonly string[]): StringValue | undefined;
export declare function itemsAt(root: Value | undefined, ...path: readonly string[]): readonly Value[];
export declare function entriesAt(root: Value | undefined, ...path: readonly string[]): ReadonlyMap<string, Entry>;
export declare function isScalar(value: Value): value is Scalar;
/** Absent, null, or an empty string, list or mapping. */
export declare function isEmpty(value: Value | undefined): boolean;
/** Visits a value and all beneath it, each with the entry that it, or the list that holds it, belongs to. */
export declare function walk(value: Value, visit: (value: Value, entry: Entry | undefined) => void, entry?: Entry): void;
export type Plain = string | number | boolean | null | Plain[] | {
    [key: string]: Plain;
};
/** Ordinary data without positions. An unknown value becomes null. */
export declare function toPlain(value: Value): Plain;
/** Gives data that no file spells out, such as an installer's default, the position `at`. */
export declare function fromPlain(data: Plain, { file, start, end }: Span): Value;
export interface RepeatedKey {
    readonly name: string;
    readonly earlier: Entry;
    readonly last: Entry;
    readonly map: MapValue;
}
/** Every entry beneath `root` that a later one with the same key replaced. */
export declare function repeatedKeysIn(root: Value): RepeatedKey[];
