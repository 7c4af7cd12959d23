import type { Workspace } from '../workspace/workspace.js';
import type { Inventory } from './inventory.js';
export interface LoadInventoryOptions {
    /** The repository's root folder; by default the current one. Nothing outside it is read. */
    readonly root?: string;
    /** Read in place of the files under `root`. */
    readonly workspace?: Workspace;
    /** Files or folders, from the root, in the order of `-i`. With none, those that `ansible.cfg` names. */
    readonly sources: readonly string[];
    /** Files, from the root, as given to `-e @FILE`. */
    readonly extraVars?: readonly string[];
}
/** How Ansible was started. Paths are from the root. */
export interface Invocation {
    readonly sources: readonly string[];
    readonly extraVars?: readonly string[];
    /** Absent if it lies outside the root. */
    readonly workingFolder: string | undefined;
    /** In place of the working folder's `ansible.cfg`. */
    readonly config?: string;
    readonly playbookFolder?: string;
    /** With `--graph`, Ansible opens no variables file. */
    readonly graphOnly?: boolean;
    /** With `--export`, it opens those of empty groups too, but none in the working folder. */
    readonly exported?: boolean;
}
export declare function inventoryFor(workspace: Workspace, invocation: Invocation): Inventory;
/** The inventory that Ansible sees when it is run from the root. If Ansible would reject it, `rejected` says so. */
export declare function loadInventory({ root, workspace, sources, extraVars }: LoadInventoryOptions): Promise<Inventory>;
