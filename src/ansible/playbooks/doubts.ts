import { groupBy, memoizeByText } from '../../core/collections.js';
import { ancestorsOf } from '../../core/paths.js';
import type { Span } from '../../core/source-file.js';
import { declaredClusters } from '../../repo/scope.js';
import { defineQuery, type Db } from '../../workspace/query.js';
import { installerGroups } from '../installer-groups.js';
import type { Inventory } from '../inventory.js';
import { startOf } from '../reading/opening.js';
import { playbookIndex } from './index.js';

/** Why the files do not settle a variable. */
export interface Doubt {
  /**
   * - `task`: a task, loop or prompt somewhere sets it.
   * - `file`: a file that `include_vars`, `-e` or a group made at run time may load sets it.
   * - `fact`: Ansible may set it.
   * - `inventory`: some of the inventory is encrypted or dynamic.
   * - `unfollowed`: the play has a role, include or variables file that could not be read.
   */
  readonly reason: 'task' | 'file' | 'fact' | 'inventory' | 'unfollowed';
  readonly at: Span;
}

const GROUP_VARIABLES = /^(?:(.*)\/)?group_vars\/([^/]+?)(?:\.ya?ml|\.json)?(?:\/|$)/;

const groupFilesByFolder = defineQuery('group files by folder', (db) =>
  groupBy(db.files, (path) => (path.includes('group_vars/') ? (GROUP_VARIABLES.exec(path)?.[1] ?? '') : undefined)),
);

function doubtsInFolder(db: Db, inventory: Inventory, playFolder: string): (name: string) => Doubt | undefined {
  const index = db.get(playbookIndex);
  const declared = new Set(db.get(declaredClusters).flatMap((cluster) => cluster.extraVars));
  const unread = [...new Set([playFolder, inventory.path, ...ancestorsOf(inventory.path).slice(0, 1)])]
    .flatMap((folder) => db.get(groupFilesByFolder).get(folder) ?? [])
    .filter((path) => !inventory.files.has(db.realPath(path) ?? path))
    .filter((path) => {
      const group = GROUP_VARIABLES.exec(path)?.[2] ?? '';
      return (
        inventory.hostsOf(group).length > 0 ||
        db.get(installerGroups).made(group) ||
        index.mayMakeGroup(group) ||
        index.mayLoad(path)
      );
    });
  return memoizeByText((name): Doubt | undefined => {
    const set = index.assignmentsOf(name).find(({ kind }) => kind !== 'default' && kind !== 'vars');
    if (set) return { reason: 'task', at: set.at };
    const path =
      index.looseFilesDefining(name).find((each) => !declared.has(each) && !inventory.files.has(each)) ??
      unread.find((each) => db.read(each)?.text.includes(name));
    return path === undefined ? undefined : { reason: 'file', at: startOf(path) };
  });
}

/** By the folder of a playbook and then by name: what else in the repository may give a variable a value. */
export const doubtsIn = defineQuery('doubts about variables', (db, inventory: Inventory) =>
  memoizeByText((folder) => doubtsInFolder(db, inventory, folder)),
);
