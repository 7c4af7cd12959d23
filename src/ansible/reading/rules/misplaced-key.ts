import { groupBy } from '../../../core/collections.js';
import type { Diagnostic } from '../../../core/diagnostic.js';
import { replaceWithin } from '../../../core/fix.js';
import { defineRule } from '../../../core/rule.js';
import { didYouMean } from '../../../core/suggest.js';
import { isEmpty, type Entry, type MapValue } from '../../../core/value.js';
import { kindOf, listOf, quote } from '../../../core/wording.js';
import { inventories } from '../../discovery/registry.js';
import type { Inventory } from '../../inventory.js';
import { SECTIONS } from '../shapes.js';
import { formatAt, odditiesOf } from './observed.js';

const SKIPPED = 'Ansible at most warns "Skipping unexpected key", and continues without it.';
const OTHER_WORDS = new Map([
  ['child', 'children'],
  ['childs', 'children'],
  ['groups', 'children'],
  ['var', 'vars'],
  ['variables', 'vars'],
  ['group_vars', 'vars'],
]);

function nameOf({ key }: Entry): string {
  return String(key.value);
}

/** It holds an anchor, or is switched off or marked as not for Ansible. */
function isOnPurpose(entry: Entry): boolean {
  return entry.anchored === true || /^(?:[._]|x-)/.test(nameOf(entry));
}

function sectionMeant(entry: Entry): string | undefined {
  const name = nameOf(entry);
  return OTHER_WORDS.get(name) ?? (/\d/.test(name) ? undefined : didYouMean(name, SECTIONS, 1));
}

function belongsUnder({ key, value }: Entry): string {
  if (value.kind === 'null') return '"hosts" or "children"';
  if (value.kind !== 'map' || String(key.value).startsWith('ansible_')) return '"vars"';
  const keys = [...value.entries.keys()];
  if (keys.some((name) => SECTIONS.includes(name))) return '"children"';
  return keys.some((name) => name.startsWith('ansible_')) ? '"hosts"' : '"hosts", "children" or "vars"';
}

function* droppedKeys(group: string, entries: readonly Entry[], siblings: MapValue): Generator<Diagnostic> {
  const misplaced: Entry[] = [];
  for (const entry of entries) {
    const meant = sectionMeant(entry);
    if (meant === undefined) misplaced.push(entry);
    else if (!isEmpty(entry.value))
      yield {
        at: entry.key,
        message: `${quote(nameOf(entry))} in the group ${quote(group)} is ignored; did you mean ${quote(meant)}?`,
        help: `${SKIPPED} A group holds only "hosts", "children" and "vars".`,
        fix: siblings.entries.has(meant) ? undefined : replaceWithin(entry.key, nameOf(entry), meant, 'unsafe'),
      };
  }
  const [first] = misplaced;
  if (first)
    yield {
      at: first.key,
      message: `${listOf(misplaced.map((entry) => quote(nameOf(entry))))} ${misplaced.length > 1 ? 'are' : 'is'} ignored directly under the group ${quote(group)}`,
      help: `${SKIPPED} A group holds only "hosts", "children" and "vars": move ${quote(nameOf(first))} under ${belongsUnder(first)}.`,
      identity: `${group} ${nameOf(first)}`,
      instances: misplaced.map(nameOf),
    };
}

function* droppedGroups(inventory: Inventory): Generator<Diagnostic> {
  const entries = odditiesOf(inventory, 'dropped-group')
    .map(({ entry }) => entry)
    .filter((entry) => !isOnPurpose(entry));
  for (const entry of entries)
    yield {
      at: entry.key,
      message: `${quote(nameOf(entry))} stands where a group does but is ${kindOf(entry.value)}, so its content is ignored`,
      help: 'Ansible warns "Skipping ... as this is not a valid group definition". Hosts go under a group\'s "hosts", each ending in a colon, and variables under its "vars".',
    };
  for (const { entry } of odditiesOf(inventory, 'section-as-group'))
    yield {
      at: entry.key,
      message: `${quote(nameOf(entry))} is read as the name of a group here, so what is under it is ignored`,
      help: `${SKIPPED} Indent it directly under the group that it belongs to, such as "all".`,
    };
}

function* sectionsAsHosts(inventory: Inventory): Generator<Diagnostic> {
  const hosts = SECTIONS.flatMap((section) => inventory.hosts.get(section) ?? []);
  for (const group of hosts.length > 0 ? inventory.groups.values() : [])
    for (const host of hosts) {
      const at = group.name === 'ungrouped' ? undefined : group.hosts.get(host);
      if (at && formatAt(inventory, at) === 'yaml')
        yield {
          at,
          severity: 'error',
          message: `${quote(host.name)} is indented under "hosts" of ${quote(group.name)}, so it is read as a host`,
          help: `Ansible would try to reach a machine called "${host.name}", and what is beneath it would apply to that alone. Indent it level with "hosts".`,
        };
    }
}

export default defineRule({
  id: 'ansible/misplaced-key',
  on: inventories,
  severity: 'warning',
  summary: 'Every key of a YAML or TOML inventory has the right spelling and indentation.',
  example: {
    wrong: { 'hosts.yml': 'all:\n  hosts:\n    web1:\n  var:\n    ansible_user: deploy\n' },
    right: { 'hosts.yml': 'all:\n  hosts:\n    web1:\n  vars:\n    ansible_user: deploy\n' },
  },
  check(inventory, report) {
    const dropped = odditiesOf(inventory, 'dropped-key').filter(({ entry }) => !isOnPurpose(entry));
    for (const [siblings, keys] of groupBy(dropped, (oddity) => oddity.siblings))
      for (const diagnostic of droppedKeys(keys[0].group, [...new Set(keys.map(({ entry }) => entry))], siblings))
        report(diagnostic);
    for (const diagnostic of [...droppedGroups(inventory), ...sectionsAsHosts(inventory)]) report(diagnostic);
  },
});
