import { detailsOf, inventories, rejectedInventories, type Inventory } from '../../ansible/index.js';
import { refusals } from '../../ansible/reading/notes.js';
import { spanOf, type Diagnostic } from '../../finding/diagnostic.js';
import { judged } from '../../finding/release.js';
import { defineSubject } from '../../finding/subject.js';
import { problems } from '../../formats/problem.js';
import type { Context } from '../system.js';
import { blamingHeader } from './misspelt-header.js';

/** An installer's use of an inventory. */
export interface Claim {
  readonly inventory: Inventory;
  /** With the installer's groups, defaults and extra variables. */
  readonly asInstallerSeesIt: Inventory;
}

export const claims = defineSubject<Claim>('claimed inventories');

/** Lists an inventory's files, and hands on what is wrong with them. What `known` has already said is left out. */
function account(context: Context, inventory: Inventory, known?: Inventory): void {
  const { notes, ingredients, variablesFiles } = detailsOf(inventory);
  const { problems: oldProblems = [], refusals: oldRefusals = [] } = known ? detailsOf(known).notes : {};
  const byRelease = <T extends Diagnostic>(fault: T): T => {
    const verdict = notes.doubted.get(spanOf(fault.at).file);
    return verdict ? { ...fault, ...judged(fault, verdict) } : fault;
  };
  for (const problem of notes.problems) if (!oldProblems.includes(problem)) context.add(problems, byRelease(problem));
  for (const refusal of notes.refusals)
    if (!oldRefusals.includes(refusal))
      context.add(refusals, byRelease(blamingHeader(refusal, inventory, context.workspace)));
  for (const { file } of ingredients.sources) if (!file.derivation) context.checked(file.path, 'inventory');
  for (const { file } of variablesFiles) context.checked(file.path, 'variables');
  for (const oddity of notes.oddities)
    if (oddity.kind === 'ignored-ini' && !oddity.isAlone)
      context.skipped(oddity.file.path, 'the pinned ansible-core skips .ini files in an inventory folder');
  for (const [path, reason] of notes.unseen) context.skipped(path, reason);
}

/** Adds an inventory, its problems and its files. */
export function addInventory(context: Context, inventory: Inventory): void {
  account(context, inventory);
  context.add(inventory.rejected ? rejectedInventories : inventories, inventory);
}

/** Says that an installer describes the inventory's machines, in `load` or `derive`. Its groups may open further variables files. */
export function claimInventory(context: Context, inventory: Inventory, asInstallerSeesIt = inventory): void {
  if (asInstallerSeesIt !== inventory) account(context, asInstallerSeesIt, inventory);
  context.add(claims, { inventory, asInstallerSeesIt });
}
