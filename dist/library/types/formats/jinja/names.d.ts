import { type Extent, type Template } from './syntax.js';
/** One place where a template reads a variable that it does not bind itself. */
export interface NameUse extends Extent {
    readonly name: string;
    /** It has a `default`, or the template asks whether it is defined. */
    readonly optional: boolean;
    /** Its own truth decides something, with no `| bool` between. */
    readonly testedForTruth: boolean;
    /** It is read as `hostvars[host].name`, so maybe for another host. */
    readonly throughHostvars: boolean;
}
/** Every read of a variable, in order. In a `condition`, the whole expression is tested for truth. */
export declare function nameUses(template: Template, role?: 'template' | 'condition'): NameUse[];
/** The variables that a template or a bare expression reads. */
export declare function freeNames(template: Template): Set<string>;
