import { entryAt, valueAt, type Entry, type MapValue, type Value } from '../../core/value.js';
import type { Builder } from './builder.js';
import type { GroupNode, HostNode } from './graph.js';
import {
  addChildItems,
  assignmentsOf,
  nameFrom,
  refuseHostValue,
  refuseSection,
  SECTIONS,
  setGroupVariables,
} from './shapes.js';

/** Whether a JSON document is what an inventory script prints, and not a YAML inventory written as JSON. */
export function isScriptOutput(root: Value | undefined): root is MapValue {
  if (root?.kind !== 'map') return false;
  const groups = [...root.entries.values()].map(({ value }) => value);
  return (
    entryAt(root, '_meta', 'hostvars') !== undefined ||
    groups.some((group) => valueAt(group, 'hosts')?.kind === 'list' || valueAt(group, 'children')?.kind === 'list')
  );
}

/** Ansible never evaluates the variables of a group in the oldest form as templates. */
function untrusted(value: Value): Value {
  if (value.kind === 'list') return { ...value, items: value.items.map(untrusted) };
  if (value.kind !== 'map') return value.kind === 'string' ? { ...value, unsafe: true } : value;
  const entries = [...value.entries].map(([name, entry]): [string, Entry] => [
    name,
    { ...entry, value: untrusted(entry.value) },
  ]);
  return { ...value, entries: new Map(entries) };
}

/** Reads saved output as if a script had printed it. */
export function readScriptOutput(root: MapValue, builder: Builder): void {
  const listed = new Map<string, HostNode>();

  function addHosts(group: GroupNode, names: readonly Value[]): void {
    for (const item of names) {
      const name = nameFrom(builder, item, 'host');
      if (name !== undefined) listed.set(name, builder.addHost(name, item, group));
    }
  }

  function readSections(group: GroupNode, sections: MapValue): void {
    for (const section of SECTIONS) {
      const part = sections.entries.get(section);
      if (!part) continue;
      if (section === 'vars' && part.value.kind === 'map') setGroupVariables(builder, group, part.value);
      else if (section === 'hosts' && part.value.kind === 'list') addHosts(group, part.value.items);
      else if (section === 'children' && part.value.kind === 'list') addChildItems(builder, group, part.value.items);
      else refuseSection(builder, group, part, section === 'vars' ? 'a mapping' : 'a list');
    }
  }

  for (const [written, entry] of root.entries) {
    const { key, value } = entry;
    const name = written === '_meta' ? undefined : nameFrom(builder, key, 'group');
    if (name === undefined) continue;
    const group = builder.addGroup(name, key);
    if (value.kind === 'list') addHosts(group, value.items);
    else if (value.kind !== 'map') refuseSection(builder, group, entry, 'a list');
    else if (SECTIONS.some((section) => value.entries.has(section))) readSections(group, value);
    else {
      builder.notes.oddities.push({ kind: 'group-as-host', entry });
      listed.set(group.name, builder.addHost(group.name, key, group));
      for (const variable of assignmentsOf(value))
        builder.setGroupVariable(group, { ...variable, value: untrusted(variable.value) });
    }
  }
  const meta = root.entries.get('_meta');
  if (meta) readHostVariables(meta, listed, builder);
}

function readHostVariables(meta: Entry, listed: ReadonlyMap<string, HostNode>, builder: Builder): void {
  const hostvars = valueAt(meta.value, 'hostvars');
  if (hostvars?.kind !== 'map') {
    builder.refuse({
      kind: 'invalid-structure',
      at: meta.key,
      message: '"_meta" has no "hostvars" object',
      help: 'Give it one, even if it is empty: "_meta": { "hostvars": {} }.',
    });
    return;
  }
  for (const [name, entry] of hostvars.entries) {
    const host = listed.get(name);
    if (!host) builder.notes.oddities.push({ kind: 'dropped-hostvars', entry });
    else if (entry.value.kind === 'map') builder.setHostVariables(host, assignmentsOf(entry.value));
    else refuseHostValue(builder, name, entry);
  }
}
