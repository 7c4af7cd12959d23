import type { Span } from '../core/source-file.js';
import type { MapValue } from '../core/value.js';
import type { Db } from '../workspace/query.js';
import type { Definition, Group, Host, Inventory, RunTime } from './inventory.js';
import { mergedValue, profilesOf, type Folders, type Layers, type Profile } from './layers.js';
import { define, reachable, type Graph, type GroupNode, type HostNode, type Scope } from './reading/graph.js';
import { Notes } from './reading/notes.js';
import type { Source } from './reading/sources.js';
import type { VariablesFile } from './reading/variable-files.js';
import type { VariablesEntry, VariablesFolder } from './reading/variable-folders.js';
import type { AnsibleSettings } from './settings.js';

/** What an inventory is resolved from. */
export interface Ingredients {
  readonly name: string;
  readonly path: string;
  readonly at: Span;
  /** Absent for an inventory that is embedded in another document. */
  readonly db: Db | undefined;
  readonly settings: AnsibleSettings;
  /** As given to `-i`. */
  readonly paths: readonly string[];
  readonly sources: readonly Source[];
  readonly graph: Graph;
  /** The groups that INI sources use and do not declare in time. */
  readonly undeclared: readonly string[];
  readonly hostsKnown: boolean;
  readonly groupFolders: Folders;
  readonly hostFolders: Folders;
  /** Of the sources and the extra variables. */
  readonly notes: Notes;
  readonly extraFiles: readonly VariablesFile[];
  /** A later mapping beats an earlier one. */
  readonly extraVars: readonly MapValue[];
  readonly extraVarsHidden: boolean;
  readonly defaults: RunTime['defaults'];
  readonly mayDefault?: RunTime['mayDefault'];
}

const NO_ENTRIES: readonly VariablesEntry[] = [];

function inOrder({ besideSources, besidePlaybooks }: Folders): VariablesFolder[] {
  return [...besideSources, ...besidePlaybooks];
}

/** The one implementation of `Inventory`. What that interface lacks is for this project's own rules and commands. */
export class ResolvedInventory implements Inventory {
  readonly name: string;
  readonly path: string;
  readonly at: Span;
  readonly files = new Set<string>();
  readonly hostsKnown: boolean;
  readonly hosts: ReadonlyMap<string, HostNode>;
  readonly groups: ReadonlyMap<string, GroupNode>;
  readonly ingredients: Ingredients;
  /** What was read from `group_vars` and `host_vars`. */
  readonly entries = new Set<VariablesEntry>();
  readonly notes = new Notes();
  readonly rejected: boolean;
  private readonly nodes: readonly HostNode[];
  private readonly profiles: readonly Profile[];
  private readonly hostEntries = new Map<Host, VariablesEntry[]>();
  private readonly extra: Scope = new Map();
  private readonly members = new Map<string, readonly Host[]>();

  constructor(ingredients: Ingredients) {
    const { graph, settings, groupFolders } = ingredients;
    ({ name: this.name, path: this.path, at: this.at, hostsKnown: this.hostsKnown } = ingredients);
    ({ hosts: this.hosts, groups: this.groups } = graph);
    this.ingredients = ingredients;
    this.nodes = [...graph.hosts.values()];
    this.profiles = profilesOf(graph, groupFolders, settings.precedence);
    this.readEntries();
    for (const { entries } of ingredients.extraVars)
      for (const [name, { key, value }] of entries)
        define(this.extra, { name, at: key, value, layer: 'extra-vars', owner: undefined });

    this.notes.absorb(ingredients.notes);
    for (const { notes } of this.entries) this.notes.absorb(notes);
    this.rejected = this.notes.rejected;
    for (const { file } of [...ingredients.sources, ...this.variablesFiles]) this.files.add(file.path);
  }

  /** Every `group_vars` and `host_vars` folder that Ansible searches and that holds something, weakest first. */
  get folders(): VariablesFolder[] {
    return [...new Set([...inOrder(this.ingredients.groupFolders), ...inOrder(this.ingredients.hostFolders)])];
  }

  /** Every variables file that was read, extra variables included. */
  get variablesFiles(): VariablesFile[] {
    return [...[...this.entries].flatMap(({ files }) => files), ...this.ingredients.extraFiles];
  }

  /** Whether `ansible.cfg` names one of its sources. */
  get namedByConfig(): boolean {
    return this.ingredients.paths.some((path) => this.ingredients.settings.inventory.includes(path));
  }

  /** Every definition in its sources and variables files, whether or not it wins. A range gives one for each host. */
  *allDefinitions(): Generator<Definition, undefined> {
    for (const host of this.hosts.values()) yield* host.inline;
    const scopes = [
      ...[...this.groups.values()].map(({ inline }) => inline),
      ...[...this.entries].map(({ scope }) => scope),
    ];
    for (const scope of [...scopes, this.extra]) for (const definitions of scope.values()) yield* definitions;
  }

  hostsOf(name: string): readonly Host[] {
    let hosts = this.members.get(name);
    if (!hosts) {
      const group = this.groups.get(name);
      const found = new Set<Host>();
      for (const each of reachable(group ? [group] : [], ({ children }) => children.keys()))
        for (const host of each.hosts.keys()) found.add(host);
      this.members.set(name, (hosts = [...found]));
    }
    return hosts;
  }

  groupsOf(host: Host): readonly Group[] {
    return this.profileOf(host)?.groups ?? [];
  }

  variable(host: Host, name: string): Definition | undefined {
    const winner = this.strongest(host, name);
    if (winner?.value.kind !== 'map' || !this.ingredients.settings.mergesMappings) return winner;
    return { ...winner, value: mergedValue(this.layersOf(host, name), name) ?? winner.value };
  }

  definitions(host: Host, name: string): readonly Definition[] {
    const groupScopes = this.profileOf(host)?.scopes.toReversed() ?? [];
    const weakestFirst = [
      this.defaultOf(name) ?? [],
      ...groupScopes.map((scope) => scope.get(name) ?? []),
      this.ownDefinitions(host).filter((definition) => definition.name === name),
      this.extra.get(name) ?? [],
    ];
    return [...new Set(weakestFirst.flat().reverse())];
  }

  variables(host: Host): ReadonlyMap<string, Definition> {
    const winners = new Map<string, Definition>();
    const take = (definition: Definition): unknown => winners.set(definition.name, definition);
    for (const scope of this.profileOf(host)?.scopes.toReversed() ?? [])
      for (const definitions of scope.values()) definitions.forEach(take);
    this.ownDefinitions(host).forEach(take);
    for (const definitions of this.extra.values()) definitions.forEach(take);
    if (this.ingredients.settings.mergesMappings)
      for (const [name, winner] of winners) take(this.variable(host, name) ?? winner);
    return winners;
  }

  hasHiddenVariables(host: Host): boolean {
    return this.ingredients.extraVarsHidden || this.entriesOf(host).some(({ hidden }) => hidden);
  }

  /** What `group_vars` and `host_vars` hold for a host and its groups. */
  entriesOf(host: Host): readonly VariablesEntry[] {
    const [shared, own] = [this.profileOf(host)?.entries ?? NO_ENTRIES, this.ownEntries(host)];
    return own.length === 0 ? shared : [...shared, ...own];
  }

  /** What is set for the host itself, inline and in `host_vars`, weakest first. */
  ownDefinitions(host: Host): readonly Definition[] {
    const [inline, entries] = [this.nodeOf(host)?.inline ?? [], this.ownEntries(host)];
    return entries.length === 0 ? inline : [...inline, ...entries.flatMap(({ scope }) => [...scope.values()].flat())];
  }

  private nodeOf(host: Host): HostNode | undefined {
    // Nearly always it is one of ours, and a look-up by name is the slowest step with very many hosts.
    const node = this.nodes[(host as Partial<HostNode>).index ?? 0];
    return node === host ? node : this.hosts.get(host.name);
  }

  private profileOf(host: Host): Profile | undefined {
    return this.profiles[this.nodeOf(host)?.index ?? -1];
  }

  private ownEntries(host: Host): readonly VariablesEntry[] {
    return this.hostEntries.size === 0 ? NO_ENTRIES : (this.hostEntries.get(this.nodeOf(host) ?? host) ?? NO_ENTRIES);
  }

  private strongest(host: Host, name: string): Definition | undefined {
    const node = this.nodeOf(host);
    let found = this.extra.get(name)?.at(-1);
    if (found || !node) return found ?? this.defaultOf(name);
    for (const { scope } of this.ownEntries(node)) found = scope.get(name)?.at(-1) ?? found;
    for (let index = node.inline.length - 1; !found && index >= 0; index -= 1)
      if (node.inline[index]?.name === name) found = node.inline[index];
    if (found) return found;
    for (const scope of this.profiles[node.index]?.scopes ?? []) {
      const definitions = scope.get(name);
      if (definitions) return definitions.at(-1);
    }
    return this.defaultOf(name);
  }

  private defaultOf(name: string): Definition | undefined {
    const value = this.ingredients.defaults?.(name);
    return value && { name, at: value, value, layer: 'default', owner: undefined };
  }

  private layersOf(host: Host, name: string): Layers {
    const only = (definitions: Definition[]): Scope => new Map([[name, definitions]]);
    const inFiles = (folders: readonly VariablesFolder[]): Layers =>
      folders.flatMap((folder) => folder.entryFor(host.name)?.scope ?? []);
    const { besideSources, besidePlaybooks } = this.ingredients.hostFolders;
    const fallback = this.defaultOf(name);
    return [
      [only(fallback ? [fallback] : []), ...[this.profileOf(host)?.layers ?? []].flat()],
      only(this.nodeOf(host)?.inline.filter((definition) => definition.name === name) ?? []),
      inFiles(besideSources),
      inFiles(besidePlaybooks),
      this.extra,
    ];
  }

  /** Ansible opens only the files of hosts, and of groups that hold one. Where the hosts are unknown, any may be opened. */
  private readEntries(): void {
    const { groupFolders, hostFolders, settings } = this.ingredients;
    for (const { entries } of new Set(this.profiles)) for (const entry of entries) this.entries.add(entry);
    for (const folder of inOrder(hostFolders))
      for (const host of this.hosts.values()) {
        const entry = folder.entryFor(host.name);
        if (!entry) continue;
        this.hostEntries.set(host, [...this.ownEntries(host), entry]);
        this.entries.add(entry);
      }
    if (settings.readsVariablesAtStart)
      for (const folder of groupFolders.besideSources)
        for (const entry of [...this.groups.keys()].flatMap((name) => folder.entryFor(name) ?? []))
          this.entries.add(entry);
    if (!this.hostsKnown)
      for (const entry of this.folders.flatMap((folder) => folder.likelyEntries())) this.entries.add(entry);
  }
}

/** What lies behind an inventory: its sources, variables files, folders and settings. */
export function detailsOf(inventory: Inventory): ResolvedInventory {
  if (inventory instanceof ResolvedInventory) return inventory;
  throw new TypeError('This inventory did not come from cluster-preflight.');
}

/** The inventory as it is once an installer has added its groups, defaults and extra variables. */
export function withRunTime(
  inventory: Inventory,
  { groups, defaults, mayDefault, extraVars = [], extraVarsHidden = false }: RunTime,
): Inventory {
  const { ingredients } = detailsOf(inventory);
  const graph = groups?.size ? ingredients.graph.copy() : ingredients.graph;
  for (const [name, hosts] of groups ?? []) {
    const group = graph.group(name, ingredients.at);
    // The map is still the original's.
    group.hosts = new Map(group.hosts);
    for (const { name: hostName, at } of hosts) {
      const host = graph.host(hostName, at);
      if (!group.hosts.has(host)) group.hosts.set(host, at);
    }
  }
  if (graph !== ingredients.graph) graph.reconcile();
  return new ResolvedInventory({
    ...ingredients,
    graph,
    defaults: defaults ? (name) => defaults(name) ?? ingredients.defaults?.(name) : ingredients.defaults,
    mayDefault: mayDefault ?? ingredients.mayDefault,
    extraVars: [...ingredients.extraVars, ...extraVars],
    extraVarsHidden: ingredients.extraVarsHidden || extraVarsHidden,
  });
}

/** One host for each distinct set of definitions, ignoring those of `perHostNames`: what holds for it holds for the rest. */
export function representatives(
  inventory: Inventory,
  hosts: Iterable<Host>,
  perHostNames: ReadonlySet<string>,
): Host[] {
  const details = detailsOf(inventory);
  const seen = new Set<readonly Group[]>();
  const chosen: Host[] = [];
  for (const host of hosts) {
    const groups = details.groupsOf(host);
    const isSpecial = details.ownDefinitions(host).some(({ name }) => !perHostNames.has(name));
    if (isSpecial || !seen.has(groups)) chosen.push(host);
    if (!isSpecial) seen.add(groups);
  }
  return chosen;
}
