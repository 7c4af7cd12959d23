import { compareText } from '../core/collections.js';
import type { Entry, Value } from '../core/value.js';
import { reachable, type Graph, type GroupNode, type Scope } from './reading/graph.js';
import type { VariablesEntry, VariablesFolder } from './reading/variable-folders.js';

/** The folders of one kind, weakest first. */
export interface Folders {
  readonly besideSources: readonly VariablesFolder[];
  readonly besidePlaybooks: readonly VariablesFolder[];
}

/** Scopes, weakest first, nested as Ansible combines them: merging mappings is not associative. */
export type Layers = Scope | readonly Layers[];

/** All that hosts with the same groups share. */
export interface Profile {
  /** Weakest first. */
  readonly groups: readonly GroupNode[];
  readonly layers: Layers;
  /** The scopes of `layers` that set anything, strongest first. */
  readonly scopes: readonly Scope[];
  readonly entries: readonly VariablesEntry[];
}

function byPrecedence(left: GroupNode, right: GroupNode): number {
  return left.depth - right.depth || left.priority - right.priority || compareText(left.name, right.name);
}

function flatten(layers: Layers): Scope[] {
  return layers instanceof Map ? [layers] : layers.flatMap(flatten);
}

function profileOf(groups: readonly GroupNode[], folders: Folders, precedence: readonly string[]): Profile {
  const entries: VariablesEntry[] = [];
  const inline = (owners: readonly GroupNode[]): Layers => owners.map((group) => group.inline);
  const inFiles = (places: readonly VariablesFolder[], owners: readonly GroupNode[]): Layers =>
    places.map((folder) => {
      const found = owners.flatMap(({ name }) => folder.entryFor(name) ?? []);
      entries.push(...found);
      return found.map(({ scope }) => scope);
    });
  const layers = precedence.map((layer) => {
    const owners = groups.filter(({ name }) => (name === 'all') === layer.startsWith('all_'));
    if (layer.endsWith('_plugins_play')) return inFiles(folders.besidePlaybooks, owners);
    return layer.endsWith('_plugins_inventory') ? inFiles(folders.besideSources, owners) : inline(owners);
  });
  const scopes = [...new Set(flatten(layers).reverse())].filter(({ size }) => size > 0);
  return { groups, layers, scopes, entries };
}

/** A set of direct groups, reached from the empty set by adding one group at a time. */
interface Membership {
  readonly group: GroupNode;
  readonly rest: Membership | undefined;
  /** Where the latest step from here led. Groups are taken in turn, so no earlier step is needed again. */
  next?: Membership;
  profile?: Profile;
}

/** The profile of each host, by its index. The work for a host is one step for each group that lists it. */
export function profilesOf(graph: Graph, folders: Folders, precedence: readonly string[]): Profile[] {
  const memberships = new Array<Membership>(graph.hosts.size).fill({ group: graph.all, rest: undefined });
  for (const group of graph.groups.values())
    for (const host of group.hosts.keys()) {
      const { index } = host;
      const rest = memberships[index];
      if (rest) memberships[index] = rest.next = rest.next?.group === group ? rest.next : { group, rest };
    }

  const byGroups = new Map<string, Profile>();
  function profileFor(membership: Membership): Profile {
    const direct: GroupNode[] = [];
    for (let step: Membership | undefined = membership; step; step = step.rest) direct.push(step.group);
    const groups = [...reachable(direct, ({ parents }) => parents)].sort(byPrecedence);
    const key = groups.map(({ name }) => name).join('\n');
    let profile = byGroups.get(key);
    if (!profile) byGroups.set(key, (profile = profileOf(groups, folders, precedence)));
    return profile;
  }
  return memberships.map((membership) => (membership.profile ??= profileFor(membership)));
}

/** `hash_behaviour = merge`: mappings merge at every depth, and anything else replaces. */
function merge(weaker: Value | undefined, stronger: Value): Value {
  if (weaker?.kind !== 'map' || stronger.kind !== 'map') return stronger;
  const entries = new Map<string, Entry>(weaker.entries);
  for (const [name, entry] of stronger.entries)
    entries.set(name, { ...entry, value: merge(weaker.entries.get(name)?.value, entry.value) });
  return { ...stronger, entries };
}

export function mergedValue(layers: Layers, name: string): Value | undefined {
  const values =
    layers instanceof Map
      ? (layers.get(name) ?? []).map(({ value }) => value)
      : layers.flatMap((layer) => mergedValue(layer, name) ?? []);
  return values.reduce<Value | undefined>(merge, undefined);
}
