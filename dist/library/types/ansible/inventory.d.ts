import type { Span } from '../core/source-file.js';
import type { MapValue, Value } from '../core/value.js';
export interface Host {
    readonly name: string;
    /** Where it is first named. */
    readonly at: Span;
}
export interface Group {
    readonly name: string;
    /** Where it is declared; for `all` and `ungrouped`, if they are not, the start of the inventory. */
    readonly at: Span;
    /** Its direct hosts in written order, each with the place that lists it here. */
    readonly hosts: ReadonlyMap<Host, Span>;
    readonly children: ReadonlyMap<Group, Span>;
}
/** Where a variable can be set, weakest first. */
export type Layer = 'default' | 'inline-group' | 'group-vars' | 'inline-host' | 'host-vars' | 'extra-vars';
/** One place that sets one variable. */
export interface Definition {
    readonly name: string;
    /** The name where it is written. */
    readonly at: Span;
    /** As written: templates are not evaluated. */
    readonly value: Value;
    readonly layer: Layer;
    /** The group or host that it is set for. */
    readonly owner: string | undefined;
}
/** Hosts, groups and variables as Ansible resolves them from a set of sources. */
export interface Inventory {
    readonly name: string;
    /** Its first source or, where there are only variables, the folder that holds `group_vars`. */
    readonly path: string;
    readonly at: Span;
    /** Every file that was read for it, variables included. */
    readonly files: ReadonlySet<string>;
    /** Ansible would reject a source or a variables file. Rules about what it means stay silent. */
    readonly rejected: boolean;
    /** False if a script, a plugin or an encrypted source may add hosts, or there are only variables. */
    readonly hostsKnown: boolean;
    readonly hosts: ReadonlyMap<string, Host>;
    readonly groups: ReadonlyMap<string, Group>;
    /** The hosts of a group and of its descendants, in Ansible's order; none if there is no such group. */
    hostsOf(group: string): readonly Host[];
    /** A host's groups, ancestors included, weakest first. Hosts with the same groups get the same array. */
    groupsOf(host: Host): readonly Group[];
    /** The definition that wins for a host. */
    variable(host: Host, name: string): Definition | undefined;
    /** Every definition that reaches a host, the winner first. */
    definitions(host: Host, name: string): readonly Definition[];
    /** The winning definition of each of a host's variables. */
    variables(host: Host): ReadonlyMap<string, Definition>;
    /** Whether a variables file of this host is encrypted, so that it may set what seems unset. */
    hasHiddenVariables(host: Host): boolean;
}
/** What an installer adds to an inventory when it runs. */
export interface RunTime {
    /** Hosts that join a group as by `group_by`: a new group hangs under `all`, and its `group_vars` apply. */
    readonly groups?: ReadonlyMap<string, readonly Host[]>;
    /** Role defaults, which every other layer beats. */
    readonly defaults?: (name: string) => Value | undefined;
    /** Whether the installer may give a variable a default, beyond those that `defaults` has. */
    readonly mayDefault?: (name: string) => boolean;
    /** They beat every other layer; a later mapping beats an earlier one. */
    readonly extraVars?: readonly MapValue[];
    /** There are further extra variables, which cannot be seen. */
    readonly extraVarsHidden?: boolean;
}
