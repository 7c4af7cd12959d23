import type { Host, Inventory } from '../inventory.js';
/** Hosts whose variables differ only in the values of `ownNames`. What reads none of those holds for them all. */
export interface Cohort {
    readonly hosts: readonly Host[];
    readonly ownNames: readonly string[];
}
export declare const HOST_NAMES: readonly string[];
export declare function cohortsOf(inventory: Inventory, hosts: readonly Host[]): Cohort[];
