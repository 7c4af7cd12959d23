import { childOf, resolveInside } from '../core/paths.js';
import { UsageError } from '../core/usage-error.js';
import { Database } from '../workspace/database.js';
import { diskWorkspace } from '../workspace/disk.js';
import type { Workspace } from '../workspace/workspace.js';
import type { Inventory } from './inventory.js';
import { readInventory } from './read.js';
import { readSettings } from './settings.js';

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

export function inventoryFor(workspace: Workspace, invocation: Invocation): Inventory {
  const {
    workingFolder,
    playbookFolder,
    config = workingFolder === undefined ? undefined : childOf(workingFolder, 'ansible.cfg'),
  } = invocation;
  const configured = readSettings(config === undefined ? undefined : workspace.read(config));
  const exportsGroups = invocation.exported ?? configured.exportsGroups;
  const fallback = configured.playbookFolder ?? (exportsGroups ? undefined : workingFolder);
  const settings = {
    ...configured,
    exportsGroups,
    playbookFolder: playbookFolder ?? fallback,
    readsVariablesAtStart: configured.readsVariablesAtStart || exportsGroups,
    readsVariableFiles: configured.readsVariableFiles && (!invocation.graphOnly || configured.readsVariablesAtStart),
  };
  const existing = (given: string): string => {
    const path = resolveInside('', given);
    if (path !== undefined && workspace.kind(path)) return path;
    throw new UsageError(`There is no file or folder "${given}" in the repository.`);
  };
  const sources = (invocation.sources.length > 0 ? invocation.sources : settings.inventory).map((source) =>
    source.includes(',') ? source : existing(source),
  );
  if (sources.length === 0) throw new UsageError('Name an inventory file or folder: no ansible.cfg here names one.');
  return readInventory(new Database(workspace), sources, { settings, extraVars: invocation.extraVars?.map(existing) });
}

/** The inventory that Ansible sees when it is run from the root. If Ansible would reject it, `rejected` says so. */
export function loadInventory({ root = '.', workspace, sources, extraVars }: LoadInventoryOptions): Promise<Inventory> {
  return Promise.resolve().then(() =>
    inventoryFor(workspace ?? diskWorkspace(root), { sources, extraVars, workingFolder: '' }),
  );
}
