import { quote } from '../../core/wording.js';
import type { MapValue, Value } from '../../core/value.js';
import type { Builder } from './builder.js';
import type { GroupNode } from './graph.js';
import { addChildItems, addHostEntries, nameFrom, refuseSection, SECTIONS, setGroupVariables } from './shapes.js';

/** This reader looks a child up by its written name, and so misses one that was renamed. */
function addChildren(builder: Builder, group: GroupNode, children: readonly Value[]): void {
  addChildItems(builder, group, children);
  for (const child of children)
    if (child.kind === 'string' && builder.groupName(child.value) !== child.value)
      builder.refuse({
        kind: 'undefined-group',
        at: child,
        message: `The child group ${quote(child.value)} is not found, because force_valid_group_names renames it`,
        help: `It reports "is not a known host nor group". Write ${quote(builder.groupName(child.value))}.`,
      });
}

export function readToml(root: MapValue, builder: Builder): void {
  for (const groupEntry of root.entries.values()) {
    const { key, value: table } = groupEntry;
    if (table.kind !== 'map') {
      builder.notes.oddities.push({ kind: 'dropped-group', entry: groupEntry });
      continue;
    }
    const name = nameFrom(builder, key, 'group');
    if (name === undefined) continue;
    const group = builder.addGroup(name, key);
    for (const [section, entry] of table.entries) {
      const { value } = entry;
      if (!SECTIONS.includes(section))
        builder.notes.oddities.push({ kind: 'dropped-key', entry, group: group.name, siblings: table });
      else if (section === 'children' && value.kind === 'list') addChildren(builder, group, value.items);
      else if (section === 'vars' && value.kind === 'map') setGroupVariables(builder, group, value);
      else if (section === 'hosts' && value.kind === 'map') addHostEntries(builder, group, value, false);
      else refuseSection(builder, group, entry, section === 'children' ? 'a list' : 'a mapping');
    }
  }
}
