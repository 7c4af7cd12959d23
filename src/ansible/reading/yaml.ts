import { kindOf, quote } from '../../core/wording.js';
import type { Entry, MapValue, StringValue } from '../../core/value.js';
import type { Builder } from './builder.js';
import type { GroupNode } from './graph.js';
import { addHostEntries, nameFrom, refuseSection, SECTIONS, setGroupVariables } from './shapes.js';

export function readYaml(root: MapValue, builder: Builder): void {
  for (const entry of root.entries.values()) {
    if (isGroup(entry)) readGroup(entry, builder);
    else builder.notes.oddities.push({ kind: 'dropped-group', entry });
  }
}

function isGroup({ value }: Entry): boolean {
  return value.kind === 'map' || value.kind === 'null';
}

/** Text in place of a section is its only key. */
function asOnlyKey(key: StringValue): MapValue {
  const { file, start, end } = key;
  const entry: Entry = { key, value: { kind: 'null', value: null, file, start: end, end } };
  return { kind: 'map', entries: new Map([[key.value, entry]]), file, start, end };
}

function readGroup(groupEntry: Entry, builder: Builder): GroupNode | undefined {
  const { key, value } = groupEntry;
  const name = nameFrom(builder, key, 'group');
  if (name === undefined) return undefined;
  const group = builder.addGroup(name, key);
  if (value.kind !== 'map') return group;
  if (SECTIONS.includes(name) && [...value.entries.keys()].some((section) => !SECTIONS.includes(section)))
    builder.notes.oddities.push({ kind: 'section-as-group', entry: groupEntry });
  // A group is often named bare as a child before the entry that fills it.
  if (group.hosts.size + group.children.size + group.inline.size === 0 && value.entries.size > 0) group.at = key;
  for (const [section, entry] of value.entries) {
    const content = entry.value.kind === 'string' ? asOnlyKey(entry.value) : entry.value;
    if (!SECTIONS.includes(section)) {
      // A mapping with an anchor and no sections is there to be copied, and a section taken for a group is one typo.
      const isExplained =
        SECTIONS.includes(name) || (groupEntry.anchored && !SECTIONS.some((each) => value.entries.has(each)));
      if (!isExplained) builder.notes.oddities.push({ kind: 'dropped-key', entry, group: group.name, siblings: value });
    } else if (content.kind === 'null') continue;
    else if (content.kind !== 'map') refuseSection(builder, group, entry, 'a mapping');
    else if (section === 'vars') setGroupVariables(builder, group, content);
    else if (section === 'hosts') addHostEntries(builder, group, content, true);
    else for (const child of content.entries.values()) readChild(child, group, builder);
  }
  return group;
}

function readChild(entry: Entry, parent: GroupNode, builder: Builder): void {
  const { key, value } = entry;
  const name = String(key.value);
  const { groups, hosts } = builder.graph;
  const child = isGroup(entry) ? readGroup(entry, builder) : groups.get(name);
  if (child) builder.addChild(parent, child, key);
  if (isGroup(entry)) return;
  if (!child && hosts.has(name)) builder.addHost(name, key, parent);
  if (child || hosts.has(name)) builder.notes.oddities.push({ kind: 'dropped-group', entry });
  else
    builder.refuse({
      kind: 'invalid-structure',
      at: key,
      message: `The child group ${quote(name)} of ${quote(parent.name)} is ${kindOf(value)}, but must be a mapping`,
      help: 'It reports "is not a known host nor group". A group holds "hosts", "children" and "vars"; its hosts go under "hosts", each ending in a colon.',
    });
}
