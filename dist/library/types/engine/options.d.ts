import type { Rule } from '../core/rule.js';
import type { Workspace } from '../workspace/workspace.js';
import type { Config } from './config/config.js';
export interface CheckOptions {
    /** The repository's root folder; by default the current one. */
    readonly root?: string;
    /** Checked in place of the files under `root`. */
    readonly workspace?: Workspace;
    /** Files or folders, from the root, to report on. The rest is still read for context. */
    readonly paths?: readonly string[];
    /** A configuration file, from the root, or a configuration. By default `.cluster-preflight.yml`, if there is one. */
    readonly config?: string | Config;
    /** Report only what is new since this git revision's merge base with HEAD, or since this workspace. */
    readonly base?: string | Workspace;
    /** With `base`, the configuration and ignore comments of the base judge both sides. */
    readonly configFrom?: 'head' | 'base';
    /** With `all`, old findings are reported too, beside the plan and the dangerous changes. */
    readonly scope?: 'new' | 'all';
    /** `NAME@VERSION`, or several, in place of the version that the repository shows. */
    readonly installer?: string | readonly string[];
    /** `YYYY-MM-DD`. Without a base, a Kubernetes release whose support ended before this day is a warning. */
    readonly today?: string;
    /** Without a base, adds `fleet` to the report: a row for each cluster, and what differs between environments. */
    readonly fleet?: boolean;
    /** Rules of your own, run beside the built-in ones. */
    readonly rules?: readonly Rule[];
    /** Told of each stage as it starts. */
    readonly onProgress?: (stage: string) => void;
}
