import type { Value } from '../../core/value.js';
import type { Host, Inventory } from '../inventory.js';
export { cohortsOf, type Cohort } from './cohorts.js';
export { isTemplated, Resolver, wasTextBefore219, type PlayScope, type Reference } from './resolver.js';
export { isCutShort, overrunsOf } from './overruns.js';
export { isSetByAnsible } from './special-variables.js';
/**
 * A value with its templates evaluated for a host, at any depth; a value without any is returned as it is.
 * What cannot be known is an unknown value. A bare `{{ other }}` has the place of the other's value.
 */
export declare function resolveValue(inventory: Inventory, host: Host, value: Value): Value;
/** The effective value of a host's variable, or nothing if no definition reaches the host. */
export declare function resolveVariable(inventory: Inventory, host: Host, name: string): Value | undefined;
