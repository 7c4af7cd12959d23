import { quote } from '../../core/wording.js';
import { INVENTORY_SKIPPED, type Assignment } from '../../formats/ini/index.js';
import { LIMITS } from '../../core/limits.js';
import { textOf, type Span } from '../../core/source-file.js';
import { fromPlain, type Value } from '../../core/value.js';
import type { Definition } from '../inventory.js';
import type { AnsibleSettings } from '../settings.js';
import { define, Graph, reachable, type GroupNode, type HostNode } from './graph.js';
import { expandRanges, pythonInteger, splitPort } from './host-pattern.js';
import { Notes, type Refusal } from './notes.js';
import { rangeRefusal, tooManyHosts } from './faults.js';

/** A host from a range counts against the limit once more for each so many of its variables. */
const VARIABLES_PER_HOST = 4;
const TOO_MANY_HOSTS = `This inventory has more than the limit of ${LIMITS.hostsFromRanges} hosts`;

/** Ansible's repair of a group name: anything but letters, digits and `_`, and a leading digit, becomes `_`. */
export function safeGroupName(name: string): string {
  return name.replace(/^\p{Nd}|[^\p{L}\p{N}_]/gu, '_');
}

function priorityOf(value: Value): number | undefined {
  if (value.kind === 'string') return pythonInteger(value.value);
  const number = value.kind === 'number' || value.kind === 'boolean' ? Math.trunc(Number(value.value)) : NaN;
  return Number.isFinite(number) ? number : undefined;
}

/** The steps that the readers of every format take, each with Ansible's side effects. */
export class Builder {
  readonly graph: Graph;
  readonly settings: AnsibleSettings;
  /** Those of the reader at work. */
  notes = new Notes();
  private hostsFromRanges = 0;

  constructor(start: Span, settings: AnsibleSettings) {
    this.graph = new Graph(start);
    this.settings = settings;
  }

  /** Past the limit on hosts, no more are added. */
  get isFull(): boolean {
    return this.graph.hosts.size > LIMITS.hostsFromRanges;
  }

  /** `help` follows the sentence that says what Ansible would do. */
  refuse(refusal: Refusal & { readonly help: string }): void {
    this.notes.refusals.push({ ...refusal, help: `${INVENTORY_SKIPPED} ${refusal.help}` });
  }

  groupName(written: string): string {
    return this.settings.groupNames === 'replace' ? safeGroupName(written) : written;
  }

  addGroup(written: string, at: Span): GroupNode {
    const group = this.graph.group(this.groupName(written), at);
    if (!group.declared) Object.assign(group, { at, declared: true });
    return group;
  }

  addChild(parent: GroupNode, child: GroupNode, at: Span): void {
    const loops =
      child === this.graph.all ||
      child === parent ||
      (child.children.size > 0 && reachable([parent], (group) => group.parents).has(child));
    if (!loops) this.graph.link(parent, child, at);
    else
      this.refuse({
        kind: 'group-cycle',
        at,
        message:
          child === parent
            ? `The group ${quote(child.name)} is listed as its own child`
            : `${quote(child.name)} cannot be a child of ${quote(parent.name)}, because it already contains that group`,
        help: 'It reports a "recursive dependency loop". Remove one of the links.',
      });
  }

  addHost(name: string, at: Span, group: GroupNode): HostNode {
    const wasFull = this.isFull;
    const host = this.graph.host(name, at);
    if (this.isFull !== wasFull) this.notes.problems.push({ ...tooManyHosts(at), message: TOO_MANY_HOSTS });
    if (!group.hosts.has(host)) group.hosts.set(host, at);
    return host;
  }

  /** Adds the hosts that a pattern with ranges and a port stands for. */
  addHosts(pattern: string, at: Span, group: GroupNode, variables: readonly Assignment[]): void {
    if (this.isFull) return;
    if (!pattern.includes(':') && !pattern.includes('[')) {
      this.setHostVariables(this.addHost(pattern, at, group), variables);
      return;
    }
    const { name, port } = splitPort(pattern);
    const weight = 1 + Math.floor(variables.length / VARIABLES_PER_HOST);
    const names = name.includes('[') ? this.expand(name, at, weight) : [name];
    const portAt = at.file.span(at.start + textOf(at).lastIndexOf(':') + 1, at.end);
    const portVariable = port ? [{ name: 'ansible_port', at: portAt, value: fromPlain(port, portAt) }] : [];
    for (const each of names) {
      const isNew = !this.graph.hosts.has(each);
      const host = this.addHost(each, at, group);
      if (isNew) this.defineForHost(host, portVariable);
      else if (port) this.notes.oddities.push({ kind: 'lost-port', at: portAt, host: each, port });
      this.setHostVariables(host, variables);
    }
  }

  /** Ansible looks a name up among the groups first, so a group of the same name gets them instead. */
  setHostVariables(host: HostNode, variables: readonly Assignment[]): void {
    if (variables.length === 0) return;
    const namesake = this.graph.groups.get(host.name);
    if (namesake) for (const variable of variables) this.setGroupVariable(namesake, variable);
    else this.defineForHost(host, variables);
  }

  setGroupVariable(group: GroupNode, { name, at, value }: Assignment): void {
    if (name !== 'ansible_group_priority') {
      define(group.inline, { name, at, value, layer: 'inline-group', owner: group.name });
      return;
    }
    const priority = priorityOf(value);
    if (priority !== undefined) group.priority = priority;
    else if (value.kind !== 'unknown')
      this.refuse({
        kind: 'invalid-structure',
        at: value,
        message: `ansible_group_priority of ${quote(group.name)} is not a whole number`,
        help: 'Write a number such as 10; templates are not evaluated here.',
      });
  }

  private defineForHost(host: HostNode, variables: readonly Assignment[]): void {
    const added = variables.map(({ name, at, value }): Definition => ({
      name,
      at,
      value,
      layer: 'inline-host',
      owner: host.name,
    }));
    if (host.inline.length === 0) host.inline = added;
    else for (const definition of added) host.inline.push(definition);
  }

  private expand(pattern: string, at: Span, weight: number): readonly string[] {
    const names = expandRanges(pattern, (LIMITS.hostsFromRanges - this.hostsFromRanges) / weight);
    if (names === 'too-many') this.notes.problems.push(tooManyHosts(at));
    else if (typeof names === 'string') this.refuse(rangeRefusal(names, pattern, at));
    else if (names.length === 0) this.notes.oddities.push({ kind: 'empty-range', at, pattern });
    if (typeof names === 'string') return [];
    this.hostsFromRanges += names.length * weight;
    return names;
  }
}
