import type { Role } from '../cluster/cluster.js';
import type { Finding } from '../core/finding.js';
import type { UnknownReason } from '../core/value.js';
import type { FleetSummary } from './fleet/summary.js';
export interface Counts {
    readonly errors: number;
    readonly warnings: number;
    readonly notices: number;
}
export interface ClusterSummary {
    readonly name: string;
    readonly path: string;
    readonly installer: string;
    /** The installer's version, or null where the repository does not show it. */
    readonly version: string | null;
    /** How the version was learnt. */
    readonly evidence: {
        readonly description: string;
        readonly file?: string;
        readonly line?: number;
    } | null;
    readonly kubernetesVersion: string | null;
    readonly live: boolean;
    /** Node names by role. */
    readonly nodes: Readonly<Record<Role, readonly string[]>>;
    readonly network: {
        readonly plugin: string | null;
        readonly apiEndpoint: string | null;
        readonly pods: readonly string[];
        readonly services: readonly string[];
        readonly nodes: readonly string[];
        readonly pools: readonly {
            readonly name: string;
            readonly addresses: readonly string[];
        }[];
    };
}
export interface SuppressedFinding extends Finding {
    readonly reason: string;
    /** The command that replaces the value, where that and no ignore is the reason. */
    readonly editedBy?: {
        readonly program: string;
        readonly file: string;
        readonly line: number;
    };
}
export interface VariableChange {
    readonly name: string;
    /** The value as text, or null where it is not set. Both are absent if the value may be secret or cannot be seen. */
    readonly before?: string | null;
    readonly after?: string | null;
    /** The hosts that it changes on; none for a setting of the whole cluster. */
    readonly hosts: readonly string[];
    /** The sibling environments that keep the old value. Absent if there are none, or if the value is not shown. */
    readonly keptBy?: readonly string[];
}
export interface AddedHost {
    readonly host: string;
    /** Its roles or, in a plain inventory, its groups. */
    readonly roles: readonly string[];
    /** Absent if it is unknown, or is the host's name. */
    readonly address?: string;
}
/** What a change does to one cluster or inventory. */
export interface PlanEntry {
    readonly name: string;
    readonly path: string;
    readonly kind: 'cluster' | 'inventory';
    /** `unchanged`: its files changed, and no effective value did. `unreadable`: one side cannot be read. */
    readonly status: 'added' | 'removed' | 'changed' | 'unchanged' | 'unreadable';
    readonly hosts: {
        readonly added: readonly string[];
        /** More about each added host. Absent if there are none. */
        readonly addedAs?: readonly AddedHost[];
        readonly removed: readonly string[];
        readonly readdressed: readonly {
            readonly host: string;
            readonly before: string;
            readonly after: string;
        }[];
        /** Between roles or, in a plain inventory, between groups. */
        readonly moved: readonly {
            readonly host: string;
            readonly before: readonly string[];
            readonly after: readonly string[];
        }[];
    };
    readonly variables: readonly VariableChange[];
    /** Only in the entry of a Kustomize, Flux or Argo CD root. Each object is `Kind namespace/name`. */
    readonly objects?: {
        readonly added: readonly string[];
        readonly removed: readonly string[];
        readonly renamed: readonly {
            readonly before: string;
            readonly after: string;
        }[];
        readonly changed: readonly string[];
    };
}
/** What a change does to the check itself. */
export interface ConfigurationChange {
    /** Whether the configuration file, or one that it extends, differs from the base. */
    readonly changed: boolean;
    /** The base's configuration was asked for but is invalid, so the default rules applied, with no policies. */
    readonly defaultsUsed?: boolean;
    /** Findings that the base's configuration and ignore comments report, and the head's silence or lower. */
    readonly silenced: readonly SuppressedFinding[];
}
/** A built-in rule that threw, so that some of its findings may be missing. */
export interface FailedRule {
    readonly rule: string;
    /** The kind of error, and where in our code it was thrown. */
    readonly error: string;
}
/** A value that silenced the rules that need it. */
export interface UnknownEntry {
    readonly file: string;
    readonly line: number;
    readonly reason: Exclude<UnknownReason, 'expression'>;
    /** The setting of the cluster that it leaves unchecked across files, such as `pod range`. */
    readonly setting?: string;
}
/** The result of a check. schemas/report.schema.json describes it too. */
export interface Report {
    readonly version: 1;
    /** Worst first, then by place. With a base: only those that the change brought. */
    readonly findings: readonly Finding[];
    readonly files: {
        readonly checked: readonly {
            readonly file: string;
            readonly kind: string;
        }[];
        /** Application manifests and rendered templates that had no finding. Absent if there are none. */
        readonly scanned?: readonly {
            readonly file: string;
            readonly kind: string;
        }[];
        readonly skipped: readonly {
            readonly file: string;
            readonly reason: string;
        }[];
        /** With a base: the changed configuration files that were not checked. Absent if there are none. */
        readonly changedUnchecked?: readonly string[];
    };
    readonly clusters: readonly ClusterSummary[];
    readonly suppressed: readonly SuppressedFinding[];
    /** Absent if there are none. */
    readonly unknowns?: readonly UnknownEntry[];
    /** With a base: the plan. */
    readonly changes: readonly PlanEntry[];
    /** With a base: the findings that it already had. */
    readonly existing: Counts;
    /** Absent if there are none. A report that has any is incomplete, and does not pass. */
    readonly failedRules?: readonly FailedRule[];
    /** Present only where the `fleet` option asks for it, as an audit does. */
    readonly fleet?: FleetSummary;
    /** Present only with a base. */
    readonly configuration?: ConfigurationChange;
}
