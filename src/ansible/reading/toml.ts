import type { MapValue } from '../../source/value.js';
import type { Builder } from './builder.js';
import { addChildItems, addHostEntries, nameFrom, refuseSection, SECTIONS, setGroupVariables } from './shapes.js';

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
      else if (section === 'children' && value.kind === 'list') addChildItems(builder, group, value.items);
      else if (section === 'vars' && value.kind === 'map') setGroupVariables(builder, group, value);
      else if (section === 'hosts' && value.kind === 'map') addHostEntries(builder, group, value, false);
      else refuseSection(builder, group, entry, section === 'children' ? 'a list' : 'a mapping');
    }
  }
}
