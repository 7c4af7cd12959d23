import { folderOf } from '../../core/paths.js';
import type { Span } from '../../core/source-file.js';
import { stringAt } from '../../core/value.js';
import { matchesIn } from '../../repo/files.js';
import type { Mention } from '../../repo/names.js';
import { byNearness } from '../../repo/nearness.js';
import { defineQuery, type Db } from '../../workspace/query.js';
import { effectiveInventories, inventories, rejectedInventories } from '../discovery/registry.js';
import type { Inventory } from '../inventory.js';
import { patternTerms } from '../playbooks/host-patterns.js';
import { ownPlays } from '../playbooks/run-files.js';
import { detailsOf } from '../resolved.js';
import { inventoryReads } from '../rules/references/inventory-reads.js';

const INI_HEADER = /^[ \t]*\[([^\]:\s]+)(?::\w+)?\]/dgm;

/** The inventories that read a file or else lie nearest to it. One that is being typed may be rejected, and counts. */
export function inventoriesAround(db: Db, path: string): readonly Inventory[] {
  const all = [...db.get(effectiveInventories), ...db.get(rejectedInventories)];
  const reading = all.filter(({ files }) => files.has(path));
  return reading.length > 0 ? reading : byNearness(all, (inventory) => inventory.path)(folderOf(path)).near;
}

const group = (key: string, at: Span, defines = false): Mention => ({ kind: 'group', key, at, defines });
const host = (key: string, at: Span, defines = false): Mention => ({ kind: 'host', key, at, defines });

function mentionsIn(inventory: Inventory): Mention[] {
  const { groups, hosts, entries, ingredients } = detailsOf(inventory);
  const declared = [...groups.values()].filter((each) => each.declared);
  const headers = ingredients.sources.flatMap(({ file }) => matchesIn(file, INI_HEADER));
  return [
    ...[...hosts.values()].map(({ name, at }) => host(name, at, true)),
    ...declared.map(({ name, at }) => group(name, at, true)),
    ...declared.flatMap((each) => [
      ...[...each.hosts].map(([{ name }, at]) => host(name, at)),
      ...[...each.children].flatMap(([child, at]) => (child.declared ? group(child.name, at) : [])),
    ]),
    ...headers.flatMap(({ text, at }) => (groups.has(text) ? group(text, at) : [])),
    ...[...entries].flatMap(({ kind, owner, files }) =>
      files.map(({ file }) => (kind === 'group_vars' ? group : host)(owner, file.span(0, 0))),
    ),
  ];
}

export const inventoryMentions = defineQuery('mentions of groups and hosts', (db): Mention[] => {
  const all = [...db.get(inventories), ...db.get(rejectedInventories)];
  const inPlays = db
    .get(ownPlays)
    .flatMap(({ hosts, run }) => [
      ...(patternTerms(hosts) ?? [])
        .filter(({ kind }) => kind === 'name')
        .map(({ name, at }) => (all.some((inventory) => inventory.hosts.has(name)) ? host : group)(name, at)),
      ...run.tasks.flatMap(({ node }) => stringAt(node, 'delegate_to') ?? []).map((at) => host(at.value, at)),
    ]);
  const inExpressions = db
    .get(inventoryReads)
    .map(({ through, name, at }) => (through === 'hostvars' ? host : group)(name, at));
  return [...all.flatMap(mentionsIn), ...inPlays, ...inExpressions];
});
