import { pythonFloat } from '../formats/python-float.js';
import { compareText } from '../core/collections.js';
import { fromPlain, type NumberValue, type Value } from '../core/value.js';
import type { Definition, Group, Host, Inventory } from './inventory.js';
import { mergedValue } from './layers.js';
import { define, type GroupNode, type Scope } from './reading/graph.js';
import { detailsOf, type ResolvedInventory } from './resolved.js';

// What `ansible-inventory` prints, to the byte.

/** Ansible sets these itself, and leaves them out even where an inventory does. */
const INTERNAL = new Set(
  `groups group_names hostvars play_hosts playbook_dir inventory_dir inventory_file inventory_hostname inventory_hostname_short
  role_name role_names role_path role_uuid ansible_async_path ansible_collection_name ansible_config_file ansible_dependent_role_names
  ansible_diff_mode ansible_facts ansible_forks ansible_inventory_sources ansible_limit ansible_play_batch ansible_play_hosts
  ansible_play_hosts_all ansible_play_role_names ansible_playbook_python ansible_role_name ansible_role_names ansible_run_tags
  ansible_skip_tags ansible_verbosity ansible_version`.split(/\s+/),
);

type Json = string | Value | Json[] | Map<string, Json>;

function numberText({ value, integer, exact }: NumberValue): string {
  return integer ? String(exact ?? value) : pythonFloat(value);
}

function marked(marker: string, text: string): Json {
  return new Map([[marker, text]]);
}

/** `step` is one level of indentation; with none, all stands on one line. */
function print(data: Json, step: string, indent = ''): string {
  const inner = indent + step;
  const enclose = (open: string, items: readonly string[], close: string): string =>
    step === '' || items.length === 0
      ? open + items.join(', ') + close
      : `${open}\n${inner}${items.join(`,\n${inner}`)}\n${indent}${close}`;
  if (typeof data === 'string') return JSON.stringify(data);
  if (Array.isArray(data))
    return enclose(
      '[',
      data.map((item) => print(item, step, inner)),
      ']',
    );
  if (data instanceof Map) {
    const entries = [...data].sort(([left], [right]) => compareText(left, right));
    return enclose(
      '{',
      entries.map(([key, item]) => `${JSON.stringify(key)}: ${print(item, step, inner)}`),
      '}',
    );
  }
  if (data.kind === 'number') return numberText(data);
  return data.kind === 'boolean' || data.kind === 'null' ? String(data.value) : print(jsonOf(data), step, indent);
}

function jsonOf(value: Exclude<Value, { kind: 'number' | 'boolean' | 'null' }>): Json {
  if (value.kind === 'list') return [...value.items];
  if (value.kind === 'map')
    return new Map(
      [...value.entries].map(([text, { key, value: item }]) => [key.kind === 'number' ? numberText(key) : text, item]),
    );
  if (value.kind === 'unknown')
    return value.reason === 'vault' ? marked('__ansible_vault', value.text ?? '') : (value.text ?? '');
  return value.kind === 'string' && value.unsafe ? marked('__ansible_unsafe', value.value) : value.value;
}

/** A value as JSON on one line. */
export function valueText(value: Value): string {
  return print(value, '');
}

function shown(definitions: Iterable<readonly [string, { readonly value: Value }]>): Map<string, Json> {
  return new Map([...definitions].flatMap(([name, { value }]) => (INTERNAL.has(name) ? [] : [[name, value]])));
}

/** With `--export`: what is set for this host or group itself. */
function ownVariables(
  inventory: ResolvedInventory,
  name: string,
  inline: Scope,
  kind: 'group_vars' | 'host_vars',
): Map<string, Json> {
  const scopes = [
    inline,
    ...inventory.folders.flatMap((folder) => (folder.kind === kind ? folder.entryFor(name)?.scope : undefined) ?? []),
  ];
  const winners = new Map<string, Pick<Definition, 'value'>>();
  for (const [variable, definitions] of scopes.flatMap((scope) => [...scope])) {
    const value = inventory.ingredients.settings.mergesMappings
      ? mergedValue(scopes, variable)
      : definitions.at(-1)?.value;
    if (value) winners.set(variable, { value });
  }
  return shown(winners);
}

function hostVariables(inventory: ResolvedInventory, host: Host, exported: boolean): Map<string, Json> {
  if (!exported) return shown(inventory.variables(host));
  const inline: Scope = new Map();
  for (const definition of inventory.hosts.get(host.name)?.inline ?? []) define(inline, definition);
  return ownVariables(inventory, host.name, inline, 'host_vars');
}

function groupVariables(inventory: ResolvedInventory, { name, inline, priority, at }: GroupNode): Map<string, Json> {
  const variables = ownVariables(inventory, name, inline, 'group_vars');
  if (priority !== 1) variables.set('ansible_group_priority', fromPlain(priority, at));
  return variables;
}

/** `--list`. With `exported`, variables stay on their groups. */
export function formatList(inventory: Inventory, exported: boolean): string {
  const details = detailsOf(inventory);
  // The pattern "all" finds a host of that name before the group.
  const namedAll = details.hosts.get('all');
  const hosts = namedAll ? [namedAll] : [...details.hosts.values()];
  const list = new Map<string, Json>();
  for (const group of details.groups.values()) {
    const members =
      group.name === 'all' ? [] : [...group.hosts.keys()].filter((host) => !namedAll || host === namedAll);
    const parts = new Map<string, Json>();
    if (members.length > 0)
      parts.set(
        'hosts',
        members.map(({ name }) => name),
      );
    if (group.children.size > 0)
      parts.set(
        'children',
        [...group.children.keys()].map(({ name }) => name),
      );
    const variables = exported ? groupVariables(details, group) : undefined;
    if (variables?.size) parts.set('vars', variables);
    if (parts.size > 0) list.set(group.name, parts);
  }
  const hostvars = hosts
    .map((host) => [host.name, hostVariables(details, host, exported)] as const)
    .filter(([, { size }]) => size > 0);
  list.set(
    '_meta',
    new Map<string, Json>([
      ['hostvars', new Map(hostvars)],
      ['profile', 'inventory_legacy'],
    ]),
  );
  return print(list, '    ');
}

/** `--host`. */
export function formatHost(inventory: Inventory, host: Host, exported: boolean): string {
  return print(hostVariables(detailsOf(inventory), host, exported), '    ');
}

/** `--graph`, line by line: groups with several parents are repeated, so it can be very long. */
export function* graphLines(group: Group, depth = 0): Generator<string, undefined> {
  const branch = (level: number): string => (level === 0 ? '' : `${'  |'.repeat(level)}--`);
  yield `${branch(depth)}@${group.name}:`;
  for (const child of group.children.keys()) yield* graphLines(child, depth + 1);
  if (group.name !== 'all') for (const { name } of group.hosts.keys()) yield branch(depth + 1) + name;
}
