import type { FixProposal } from '../../core/diagnostic.js';
import { replace } from '../../core/fix.js';
import { kindOf, quote } from '../../core/wording.js';
import type { Assignment } from '../../formats/ini/index.js';
import { textOf } from '../../core/source-file.js';
import { isEmpty, type Entry, type ListValue, type MapValue, type Value } from '../../core/value.js';
import type { Builder } from './builder.js';
import type { GroupNode } from './graph.js';

// What the readers of YAML, TOML and dynamic JSON have in common.

export const SECTIONS = ['hosts', 'children', 'vars'];

/** As Python judges it. */
export function isFalsy(value: Value | undefined): boolean {
  return isEmpty(value) || ((value?.kind === 'number' || value?.kind === 'boolean') && !value.value);
}

export function assignmentsOf({ entries }: MapValue): Assignment[] {
  const assignments: Assignment[] = [];
  for (const [name, { key, value }] of entries) assignments.push({ name, at: key, value });
  return assignments;
}

export function setGroupVariables(builder: Builder, group: GroupNode, variables: MapValue): void {
  for (const variable of assignmentsOf(variables)) builder.setGroupVariable(group, variable);
}

/** The name of a host or group, which must be text that is not empty. */
export function nameFrom(builder: Builder, key: Value, what: 'host' | 'group'): string | undefined {
  if (key.kind === 'string' && key.value !== '') return key.value;
  const written = textOf(key);
  const quotable = key.kind !== 'string' && /^[\w.:+-]+$/.test(written);
  builder.refuse({
    kind: 'invalid-structure',
    at: key,
    message: quotable
      ? `The ${what} name ${written} is read as ${kindOf(key)}, not as text`
      : `The name of a ${what} must be text that is not empty`,
    help: quotable ? 'Put the name in quotes.' : `Give the ${what} a name.`,
    fix: quotable ? replace(key, `"${written}"`, 'safe') : undefined,
  });
  return undefined;
}

/** Turns a block list of plain names into keys. */
function keysInsteadOfItems({ key }: Entry, { items }: ListValue): FixProposal | undefined {
  const { column } = key.file.position(key.start);
  const edits = [];
  for (const item of items) {
    const line = item.file.lineSpan(item.file.position(item.start).line);
    const indent = /^( *)- +$/.exec(item.file.text.slice(line.start, item.start))?.[1];
    if (indent === undefined || item.kind !== 'string' || item.style === 'block' || item.end > line.end)
      return undefined;
    const text = `${indent.length < column ? `${indent}  ` : indent}${textOf(item)}:`;
    edits.push({ at: item.file.span(line.start, item.end), text });
  }
  const safe = items.every((item) => !/[\s,=]/.test(textOf(item)));
  return edits.length > 0 ? { safe, edits } : undefined;
}

export function refuseSection(builder: Builder, group: GroupNode, entry: Entry, wanted: 'a mapping' | 'a list'): void {
  const { key, value } = entry;
  const section = String(key.value);
  const form = section === 'vars' ? '"name: value"' : '"name:"';
  builder.refuse({
    kind: 'invalid-structure',
    at: key,
    message: `${quote(section)} of the group ${quote(group.name)} is ${kindOf(value)}, but must be ${wanted}`,
    help:
      wanted === 'a mapping'
        ? `It reports 'Invalid "${section}" entry, requires a dictionary'. Each entry is a key, such as ${form} in YAML, with no dash before it.`
        : 'In this format it is a list of names.',
    fix: value.kind === 'list' && section !== 'vars' ? keysInsteadOfItems(entry, value) : undefined,
  });
}

/** Turns `name: ADDRESS` into a host with `ansible_host`. */
function addressAsVariable({ key, value }: Entry): FixProposal | undefined {
  const { file } = key;
  const line = file.lineText(file.position(key.start).line);
  const indent = /^( +)[\w.-]+: +\d{1,3}(?:\.\d{1,3}){3}\s*(?:#|$)/.exec(line)?.[1];
  return indent === undefined
    ? undefined
    : replace(file.span(key.end, value.start), `:\n${indent}  ansible_host: `, 'unsafe');
}

export function refuseHostValue(builder: Builder, host: string, entry: Entry): void {
  const isVariable = /^(?:ansible_\w+|ip|access_ip)$/.test(host);
  const advice = isVariable
    ? 'Indent it under its host, or move it to "vars".'
    : 'Write each variable on its own line under the host, as "name: value" with a space after the colon.';
  builder.refuse({
    kind: 'invalid-structure',
    at: !isVariable && entry.value.kind === 'string' ? entry.value : entry.key,
    message: isVariable
      ? `${quote(host)} is indented like a host, so it is read as one and not as a variable`
      : `The host ${quote(host)} is followed by ${kindOf(entry.value)}, not by a mapping of variables`,
    help: `It reports "Invalid data from file, expected dictionary". ${advice}`,
    fix: isVariable ? undefined : addressAsVariable(entry),
  });
}

/** The `hosts` mapping of a YAML or TOML group. */
export function addHostEntries(builder: Builder, group: GroupNode, hosts: MapValue, falsyWillDo: boolean): void {
  for (const entry of hosts.entries.values()) {
    const { key, value } = entry;
    const pattern = nameFrom(builder, key, 'host');
    if (pattern === undefined) continue;
    if (value.kind === 'map') builder.addHosts(pattern, key, group, assignmentsOf(value));
    else if (falsyWillDo && isFalsy(value)) builder.addHosts(pattern, key, group, []);
    else refuseHostValue(builder, pattern, entry);
  }
}

/** The `children` list of a TOML or dynamic group, whose groups need no declaration. */
export function addChildItems(builder: Builder, group: GroupNode, children: readonly Value[]): void {
  for (const item of children) {
    const name = nameFrom(builder, item, 'group');
    if (name !== undefined) builder.addChild(group, builder.addGroup(name, item), item);
  }
}
