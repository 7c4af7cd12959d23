import type { Value } from '../../core/value.js';
import type { Host, Inventory } from '../inventory.js';
/** A variable that Ansible works out from the inventory. */
export interface SpecialVariable {
    /** Hosts with the same identity have the same value. */
    identity(inventory: Inventory, host: Host): unknown;
    value(inventory: Inventory, host: Host): Value;
}
/** Whether Ansible itself may give this name a value, as a fact or a magic variable. */
export declare function isSetByAnsible(name: string): boolean;
export declare const SPECIAL_VARIABLES: ReadonlyMap<string, SpecialVariable>;
