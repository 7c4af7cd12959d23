import { groupBy } from '../../core/collections.js';
import { childOf } from '../../core/paths.js';
import { listSkipped } from '../../repo/listing.js';
import { reasonToLeave } from '../../repo/scope.js';
import { defineQuery, type Db } from '../../workspace/query.js';
import type { Inventory } from '../inventory.js';
import { Estate } from '../rules/estate.js';
import { isVariablesPath } from './layout.js';
import { claims, inventories, rejectedInventories } from './registry.js';

const VARIABLES_FILE = /(?:^|\/)(?:group|host)_vars\/(?:[^./][^/]*\/)*(?:[^./]+|[^./][^/]*\.(?:ya?ml|json))$/;

/** Files with no ending, as inventories often have, that Vault has encrypted whole. */
function sealedFilesIn(db: Db, folder: string): string[] {
  return db
    .list(folder)
    .filter((name) => !name.includes('.'))
    .map((name) => childOf(folder, name))
    .filter((path) => {
      const file = db.sniff(path);
      return 'text' in file && file.text.startsWith('$ANSIBLE_VAULT;');
    });
}

function listUnusedVariables(db: Db, all: readonly Inventory[]): void {
  const read = new Set(all.flatMap(({ files }) => [...files]));
  const own = db.files
    .filter(isVariablesPath)
    .filter((path) => VARIABLES_FILE.test(path) && reasonToLeave(db, path) === undefined);
  const isUnused = (path: string): boolean => !read.has(db.realPath(path) ?? path) && db.kind(path) === 'file';
  for (const [home, paths] of groupBy(own, (path) => path.replace(/(^|\/)(group|host)_vars\/.*/, ''))) {
    const sealed = sealedFilesIn(db, home);
    for (const path of sealed) listSkipped(db, path, 'it is encrypted with Ansible Vault, and may be an inventory');
    const inventory = sealed.length > 0 ? 'inventory that can be read' : 'inventory';
    for (const path of paths.filter(isUnused))
      listSkipped(db, path, `no ${inventory} has a host, or a group with hosts, for which Ansible would read it`);
  }
}

/** All the inventories as one, with each installer's view of them; none if Ansible accepts none. */
export const estates = defineQuery('Ansible estates', (db): Estate[] => {
  const [accepted, rejected] = [db.get(inventories), db.get(rejectedInventories)];
  const installed = db.get(claims).map(({ asInstallerSeesIt }) => asInstallerSeesIt);
  // A rejected inventory may have stopped short of the groups that would read them.
  if (accepted.length > 0 || rejected.length === 0) listUnusedVariables(db, [...accepted, ...rejected, ...installed]);
  const isOwn = (path: string): boolean => reasonToLeave(db, path) === undefined;
  return accepted.length === 0 ? [] : [new Estate({ db, accepted, rejected, installed, isOwn })];
});
