import { replaceWithin } from '../../../core/fix.js';
import { defineRule } from '../../../core/rule.js';
import { didYouMean } from '../../../core/suggest.js';
import { listOf, quote } from '../../../core/wording.js';
import { estates } from '../../discovery/estate.js';
import { installerGroups } from '../../installer-groups.js';
import type { Inventory } from '../../inventory.js';
import { patternTerms } from '../../playbooks/host-patterns.js';
import type { Estate } from '../estate.js';
import { changing, play } from '../example.js';
import { variableFolders } from '../variable-folders.js';
import { inventoriesFor, inventoriesRunBy, inventoryReads, type InventoryRead } from './inventory-reads.js';
import { groupLosses } from './lost-names.js';

/** The environments that lack the group, where a play for named groups also runs in one that has it. */
function environmentsWithout({ db }: Estate, { plays, name }: InventoryRead): Inventory[] {
  return plays.flatMap((each) => {
    if (patternTerms(each.hosts)?.some((term) => term.name === 'all' || term.kind !== 'name')) return [];
    const run = db.get(inventoriesRunBy, each);
    const having = run.filter(({ groups }) => groups.has(name));
    const isApart = ({ hosts }: Inventory): boolean =>
      having.every((other) => [...hosts.keys()].every((host) => !other.hosts.has(host)));
    return having.length > 0 ? run.filter((inventory) => !inventory.groups.has(name) && isApart(inventory)) : [];
  });
}

export default defineRule({
  id: 'ansible/unknown-group',
  on: estates,
  severity: 'warning',
  summary: 'Each group that a task, template or variable names through groups or group_names exists.',
  example: changing(
    'site.yml',
    play('web', `debug: { msg: "{{ groups['webs'] }}" }`),
    play('web', `debug: { msg: "{{ groups['web'] }}" }`),
  ),
  check(estate, report) {
    const { db, playbooks, views } = estate;
    if (views.some(({ hostsKnown, rejected }) => !hostsKnown || rejected)) return;
    if (playbooks.assignmentsOf('groups').some(({ kind }) => kind === 'loop')) return;
    for (const read of db.get(inventoryReads)) {
      const { name, at, through, need, plays } = read;
      const near = inventoriesFor(db, at.file.path);
      if (through === 'hostvars' || near.every(({ groups }) => groups.has(name))) continue;
      if (playbooks.mayMakeGroup(name) || db.get(installerGroups).made(name)) continue;
      const running = new Set(plays.flatMap((each) => db.get(inventoriesRunBy, each)));
      const isKnown = estate.groupNames().has(name);
      const loss = db
        .get(groupLosses, name)
        .find(
          ({ inventory, renamedTo }) =>
            running.has(inventory) || (near.includes(inventory) && (renamedTo ?? (!isKnown && need !== 'guarded'))),
        );
      const lacking = isKnown && !loss ? [...new Set(environmentsWithout(estate, read))] : [];
      const meant = loss?.renamedTo ?? (isKnown ? undefined : didYouMean(name, estate.groupNames(), 'host-or-group'));
      // Variables for the name show that it is a group of an inventory that is kept elsewhere.
      const isKeptElsewhere = (): boolean => variableFolders(estate).some(({ folder }) => folder.owners().has(name));
      const isAbsent = !isKnown && (meant !== undefined || running.size > 0) && !isKeptElsewhere();
      // Roles name both spellings of a group that was renamed upstream.
      const namesBoth =
        need === 'guarded' &&
        meant !== undefined &&
        new RegExp(`['".]${meant.replace(/\W/g, '\\$&')}\\b`).test(at.file.text);
      if ((!loss && !isAbsent && lacking.length === 0) || (!loss && namesBoth)) continue;
      const fault = loss
        ? `This change removes the group ${quote(name)} from ${quote(loss.inventory.name)}, but it is still used here`
        : lacking.length > 0
          ? `This play also runs on ${listOf(lacking.map((each) => quote(each.name)))}, where there is no group ${quote(name)}`
          : `No inventory has a group ${quote(name)}`;
      report({
        at,
        severity: (loss ? running.has(loss.inventory) : running.size > 0 && meant !== undefined) ? 'error' : 'warning',
        message: meant === undefined ? fault : `${fault}; did you mean ${quote(meant)}?`,
        help:
          need === 'guarded'
            ? 'Ansible reports no error here: it silently acts as if no host were in the group.'
            : `Ansible would fail with "'dict object' has no attribute" or "object of type 'dict' has no attribute". Add the group, even if empty, or write | default([]).`,
        fix: meant === undefined || !/^\w+$/.test(meant) ? undefined : replaceWithin(at, name, meant, 'unsafe'),
        identity: `${through} ${name}`,
      });
    }
  },
});
