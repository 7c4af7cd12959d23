import type { Span } from '../../core/source-file.js';
import type { Definition, Group, Host } from '../inventory.js';

/** Variables of one group, or of one host's files. Each name has its definitions, weakest first. */
export type Scope = Map<string, Definition[]>;

export function define(scope: Scope, definition: Definition): void {
  const earlier = scope.get(definition.name);
  if (earlier) earlier.push(definition);
  else scope.set(definition.name, [definition]);
}

export interface HostNode extends Host {
  /** Its place among the inventory's hosts. */
  readonly index: number;
  /** Weakest first. A list, because a host has few and there may be very many hosts. */
  inline: Definition[];
}

export class GroupNode implements Group {
  readonly name: string;
  at: Span;
  hosts = new Map<HostNode, Span>();
  readonly children = new Map<GroupNode, Span>();
  readonly parents: GroupNode[] = [];
  inline: Scope = new Map();
  priority = 1;
  /** The longest path from `all`. */
  depth = 0;
  /** False for `all` and `ungrouped` until a source names them. */
  declared = true;

  constructor(name: string, at: Span) {
    this.name = name;
    this.at = at;
  }
}

/** `from` and all that `next` leads to, nearest first. */
export function reachable<T>(from: Iterable<T>, next: (item: T) => Iterable<T>): Set<T> {
  const found = new Set(from);
  for (const item of found) for (const other of next(item)) found.add(other);
  return found;
}

/** Hosts and groups with their inline variables. */
export class Graph {
  readonly hosts = new Map<string, HostNode>();
  readonly groups = new Map<string, GroupNode>();
  readonly all: GroupNode;
  readonly ungrouped: GroupNode;

  constructor(start: Span) {
    this.all = this.group('all', start);
    this.ungrouped = this.group('ungrouped', start);
    this.all.declared = this.ungrouped.declared = false;
    this.link(this.all, this.ungrouped, start);
  }

  group(name: string, at: Span): GroupNode {
    let group = this.groups.get(name);
    if (!group) this.groups.set(name, (group = new GroupNode(name, at)));
    return group;
  }

  host(name: string, at: Span): HostNode {
    let host = this.hosts.get(name);
    if (!host) this.hosts.set(name, (host = { name, at, index: this.hosts.size, inline: [] }));
    return host;
  }

  link(parent: GroupNode, child: GroupNode, at: Span): void {
    if (parent.children.has(child)) return;
    parent.children.set(child, at);
    child.parents.push(parent);
  }

  /** What Ansible does after the last source: everything comes under `all`, and `ungrouped` holds just the hosts with no group. */
  reconcile(addChild?: (parent: GroupNode, child: GroupNode, at: Span) => void): void {
    const grouped = new Uint8Array(this.hosts.size);
    for (const group of this.groups.values()) {
      if (group === this.all) continue;
      if (group.parents.length === 0) this.link(this.all, group, group.at);
      if (group !== this.ungrouped) for (const host of group.hosts.keys()) grouped[host.index] = 1;
    }
    for (const host of this.hosts.values()) {
      if (grouped[host.index]) this.ungrouped.hosts.delete(host);
      if (grouped[host.index] || this.ungrouped.hosts.has(host)) continue;
      // Ansible adds it by name, and finds a group of that name first.
      const namesake = this.groups.get(host.name);
      if (namesake) addChild?.(this.ungrouped, namesake, host.at);
      else this.ungrouped.hosts.set(host, host.at);
    }
    this.measureDepths();
  }

  /** A copy that can gain hosts and groups. Hosts, and each group's map of them, are shared. */
  copy(): Graph {
    const copy = new Graph(this.all.at);
    for (const [name, host] of this.hosts) copy.hosts.set(name, host);
    for (const { name, at, hosts, inline, priority, declared } of this.groups.values())
      Object.assign(copy.group(name, at), { at, hosts, inline, priority, declared });
    for (const group of this.groups.values())
      for (const [child, at] of group.children) copy.link(copy.group(group.name, at), copy.group(child.name, at), at);
    copy.ungrouped.hosts = new Map(this.ungrouped.hosts);
    return copy;
  }

  private measureDepths(): void {
    const waiting = new Map<GroupNode, number>();
    const ready = [this.all];
    for (const group of ready)
      for (const child of group.children.keys()) {
        child.depth = Math.max(child.depth, group.depth + 1);
        const left = (waiting.get(child) ?? child.parents.length) - 1;
        waiting.set(child, left);
        if (left === 0) ready.push(child);
      }
  }
}
