import type { Span } from '../../core/source-file.js';
import type { UnknownValue, Value } from '../../core/value.js';
import type { Inventory } from '../inventory.js';
/** Each completes "the limit of ...". */
export declare const LIMIT_NAMES: {
    readonly value: `${string} for one value`;
    readonly inventory: `${string} for one inventory`;
    readonly nesting: "200 levels of nesting in a template";
    readonly chain: "50 variables that read one another";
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
