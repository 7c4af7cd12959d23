import { replace } from '../../core/fix.js';
import { quote } from '../../core/wording.js';
import type { Db } from '../../workspace/query.js';
import { detailsOf, type Inventory } from '../index.js';
import { installerGroups } from '../installer-groups.js';
import { patternTerms, playbookIndex } from '../playbooks/index.js';
import type { Refusal } from '../reading/notes.js';

/** An undefined group may be spelled rightly, and the similar header wrongly. What else uses each name tells which. */
export function blamingHeader(refusal: Refusal, inventory: Inventory, db: Db): Refusal {
  const name = refusal.kind === 'undefined-group' ? refusal.identity : undefined;
  const header = inventory.groups.get(refusal.fix?.edits[0]?.text ?? '');
  if (name === undefined || !header) return refusal;
  const isUsed = (group: string): boolean =>
    db.get(installerGroups).read(group) ||
    detailsOf(inventory).folders.some((folder) => folder.kind === 'group_vars' && folder.owners().has(group)) ||
    db.get(playbookIndex).plays.some(({ hosts }) => patternTerms(hosts)?.some((term) => term.name === group));
  if (!isUsed(name) || isUsed(header.name)) return refusal;
  return {
    ...refusal,
    at: header,
    message: `The group ${quote(name)} is used but not defined; did you mean it here, in place of ${quote(header.name)}?`,
    related: [{ at: refusal.at, message: `${quote(name)} is used here` }],
    fix: replace(header.at, name, 'unsafe'),
  };
}
