import { groupBy } from '../../core/collections.js';
import { spanOf, type Diagnostic } from '../../core/diagnostic.js';
import { judged } from '../../core/release.js';
import { problems } from '../../formats/problem.js';
import { findFiles } from '../../repo/documents.js';
import { listChecked, listSkipped, rejectedTogether } from '../../repo/listing.js';
import { defineCollection, defineQuery, type Db } from '../../workspace/query.js';
import { detailsOf, type Inventory } from '../index.js';
import { refusals } from '../reading/notes.js';
import { discoverInventories } from './discovery.js';
import { ansibleLayout } from './layout.js';
import { blamingHeader } from './misspelt-header.js';
import { recognise } from './recognition.js';

/** An installer's use of an inventory. */
export interface Claim {
  readonly inventory: Inventory;
  /** With the installer's groups, defaults and extra variables. */
  readonly asInstallerSeesIt: Inventory;
}

/** Lists an inventory's files, and hands on what is wrong with them. What `known` has already said is left out. */
function account(db: Db, inventory: Inventory, known?: Inventory): void {
  const { notes, ingredients, variablesFiles } = detailsOf(inventory);
  const { problems: oldProblems = [], refusals: oldRefusals = [] } = known ? detailsOf(known).notes : {};
  const byRelease = <T extends Diagnostic>(fault: T): T => {
    const verdict = notes.doubted.get(spanOf(fault.at).file);
    return verdict ? { ...fault, ...judged(fault, verdict) } : fault;
  };
  for (const problem of notes.problems) if (!oldProblems.includes(problem)) db.note(problems, byRelease(problem));
  for (const refusal of notes.refusals)
    if (!oldRefusals.includes(refusal)) db.note(refusals, byRelease(blamingHeader(refusal, inventory, db)));
  for (const { file } of ingredients.sources) if (!file.derivation) listChecked(db, file.path, 'inventory');
  for (const { file } of variablesFiles) listChecked(db, file.path, 'variables');
  for (const oddity of notes.oddities)
    if (oddity.kind === 'ignored-ini' && !oddity.isAlone)
      listSkipped(db, oddity.file.path, 'the pinned ansible-core skips .ini files in an inventory folder');
  for (const [path, reason] of notes.unseen) listSkipped(db, path, reason);
}

/** Lists an inventory's files and notes its problems. */
export function accounted(db: Db, inventory: Inventory): Inventory {
  account(db, inventory);
  if (inventory.rejected) db.note(rejectedTogether, inventory.files);
  return inventory;
}

const inventoryFiles = defineQuery('inventory files', (db) => {
  const layout = db.get(ansibleLayout);
  return findFiles(db, (file) => recognise(file, file.path, layout) !== undefined);
});

/** Those that the repository holds as files, rejected ones included. */
export const discovered = defineQuery('discovered inventories', (db) =>
  discoverInventories(db.get(inventoryFiles), db).map((inventory) => accounted(db, inventory)),
);

/** Those that another tool writes to a file, as far as its template shows them. */
export const generatedInventories = defineCollection<Inventory>('generated inventories');

/** Those in files of their own that Ansible accepts, as they are written. */
export const fileInventories = defineQuery('inventories in files', (db) =>
  [...db.get(discovered), ...db.get(generatedInventories)].filter(({ rejected }) => !rejected),
);

/** Those inside other documents, from the system that knows the container. */
export const embeddedInventories = defineCollection<Inventory>('embedded inventories');

/** Every inventory that Ansible accepts, as it is written. */
export const inventories = defineQuery('inventories', (db) => [
  ...db.get(fileInventories),
  ...db.get(embeddedInventories).filter(({ rejected }) => !rejected),
]);

export const rejectedInventories = defineQuery('rejected inventories', (db) =>
  [...db.get(discovered), ...db.get(generatedInventories), ...db.get(embeddedInventories)].filter(
    ({ rejected }) => rejected,
  ),
);

/** Claims by installers that know an inventory by its groups. */
export const firmClaims = defineCollection<Claim>('firm claims');

/** Claims by installers that take an inventory only if it has no firm claim. */
export const weakClaims = defineCollection<Claim>('weak claims');

/** An installer's groups may open further variables files, which are listed here. */
export const claims = defineQuery('claims', (db) => {
  const all = [...db.get(firmClaims), ...db.get(weakClaims)];
  for (const { inventory, asInstallerSeesIt } of all)
    if (asInstallerSeesIt !== inventory) account(db, asInstallerSeesIt, inventory);
  return all;
});

/** Every inventory that Ansible accepts, with the groups, defaults and extra variables of the installer that reads it. */
export const effectiveInventories = defineQuery('effective inventories', (db): Inventory[] => {
  const claimed = groupBy(db.get(claims), ({ inventory }) => inventory);
  return db
    .get(inventories)
    .flatMap((inventory) => [
      ...new Set(claimed.get(inventory)?.map(({ asInstallerSeesIt }) => asInstallerSeesIt) ?? [inventory]),
    ]);
});
