import type { Span } from '../../core/source-file.js';
import type { UnknownValue, Value } from '../../core/value.js';
import type { Inventory } from '../inventory.js';
/** Each completes "the limit of ...". On demand, since the first number that Node formats costs 10 ms. */
export declare const limitNames: () => {
    value: string;
    inventory: string;
    nesting: string;
    chain: string;
};
/** A value that the files do show, but that a limit kept from being worked out. */
export interface CutShort extends UnknownValue {
    readonly limit: string;
}
export declare function isCutShort(value: Value): value is CutShort;
/** A text whose evaluation ran into a limit. */
export interface Overrun {
    readonly at: Span;
    /** The variable that holds it, if one does. */
    readonly name: string | undefined;
    readonly limit: string;
}
/** Values are evaluated on demand, so this grows while rules run. An installer's view shares it with the inventory. */
export declare function overrunsOf(inventory: Inventory): Map<Span, Overrun>;
