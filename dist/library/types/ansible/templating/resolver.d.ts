import { Budget, type Variables } from '../../formats/jinja/index.js';
import { type StringValue, type Value } from '../../core/value.js';
import type { Definition, Host, Inventory } from '../inventory.js';
/** Before ansible-core 2.19, a null or a number that comes from anything but a bare `{{ name }}` becomes text. */
export declare function wasTextBefore219(value: Value): boolean;
/** What a play adds to the inventory's variables for one task. */
export interface PlayScope {
    /** The value that wins, as written, given the inventory's best. */
    winner(name: string, fromInventory: Definition | undefined): Value | undefined;
    /** Whether a task may set it, so that no file has the last word. */
    isSetAtRunTime(name: string): boolean;
}
/** A variable that is being evaluated, and the text in it that reads the next. */
export interface Reference {
    readonly name: string | undefined;
    readonly text: StringValue;
}
/** Whether a value holds a template, or text that another tool fills in. */
export declare function isTemplated(value: Value): boolean;
/** Evaluates the variables of an inventory's hosts. Hosts for which the same definitions win share one result. */
export declare class Resolver {
    /** Each chain of references that was found to lead back to its start. */
    readonly cycles: (readonly Reference[])[];
    private readonly inventory;
    private readonly scope;
    private readonly results;
    private readonly underWay;
    private readonly unknown;
    private outsidePlays;
    private steps;
    /** The inputs of the innermost evaluation. */
    private current;
    constructor(inventory: Inventory, scope?: PlayScope);
    /** `name` is the variable that holds the value, if one does. */
    value(host: Host, value: Value, name?: string): Value;
    /** Computes something from a host's variables, unless it has been for a host with the same inputs. Their names are added to `read`. */
    once<T>(key: object, host: Host, read: Map<string, unknown>, compute: (variables: Variables, budget: Budget, resolve: (value: Value) => Value) => T): T;
    private resolve;
    private evaluate;
    private metered;
    /** What `work` reads counts for the enclosing evaluation too, even if it is abandoned. */
    private recording;
    private noteLimit;
    private cached;
    private isForOneHost;
    private hasInputs;
    private read;
    private written;
    /** `hostvars[name]`, which holds nothing of the play's. */
    private variablesOf;
}
