import type { Severity } from '../../core/finding.js';
export interface IgnoreConfig {
    /** A rule id, or `area/*`. */
    readonly rule: string;
    /** Globs from the root; by default every file. */
    readonly files?: readonly string[];
    readonly reason: string;
    /** `YYYY-MM-DD`: the last day (UTC) on which it holds. */
    readonly expires?: string;
}
export interface ClusterConfig {
    /** Inventory sources, as given to `-i`. */
    readonly inventory?: string | readonly string[];
    /** Files given to `-e @FILE`. */
    readonly 'extra-vars'?: string | readonly string[];
    /** Globs for its other files, with a role where a file does not show its own. */
    readonly files?: readonly (string | {
        readonly glob: string;
        readonly role: 'server' | 'agent';
    })[];
    /** `NAME` or `NAME@VERSION`. */
    readonly installer?: string;
    /** Host patterns, for a cluster that your own playbooks install. */
    readonly roles?: {
        readonly 'control-plane'?: string;
        readonly etcd?: string;
        readonly worker?: string;
    };
    /** Changes that break a running cluster become errors. */
    readonly live?: boolean;
}
/**
 * A rule of the owner's. Select with `hosts`, `clusters`, both, or `files`, and test with any of `schema`, `unique`, `equal` and `spread`.
 * The last three name a variable or a field, with dots between the keys of a mapping.
 */
export interface PolicyConfig {
    /** Reported as `policy/ID`. */
    readonly id: string;
    /** An Ansible host pattern: the schema sees each selected host's effective variables. */
    readonly hosts?: string;
    /** Globs over cluster names: the schema sees each cluster. With `hosts`, it only narrows the hosts. */
    readonly clusters?: string | readonly string[];
    /** Globs over paths: the schema sees each YAML, JSON, TOML or tfvars document. */
    readonly files?: string | readonly string[];
    /** A draft-07 schema, or the path of a file that holds one. */
    readonly schema?: string | Readonly<Record<string, unknown>>;
    /** No two of those selected have the same value. */
    readonly unique?: string;
    /** All of those selected have the same value. */
    readonly equal?: string;
    /** The selected hosts of each inventory, or else all that is selected, have this many different values. */
    readonly spread?: {
        readonly over: string;
        readonly 'at-least': number;
    };
    readonly message?: string;
    /** By default `error`. */
    readonly severity?: Severity;
}
/** The content of `.cluster-preflight.yml`. */
export interface Config {
    readonly version?: 1;
    /** Presets (`recommended`, `strict`) and files; a later one wins. */
    readonly extends?: string | readonly string[];
    /** Globs for files to leave alone. */
    readonly exclude?: readonly string[];
    /** Severities by rule id or `area/*`. */
    readonly rules?: Readonly<Record<string, Severity | 'off'>>;
    readonly ignores?: readonly IgnoreConfig[];
    /** Needed only where discovery cannot know. */
    readonly clusters?: Readonly<Record<string, ClusterConfig>>;
    readonly policies?: readonly PolicyConfig[];
}
/** Gives a configuration its type, for the `config` option of `check`. */
export declare function defineConfig(config: Config): Config;
