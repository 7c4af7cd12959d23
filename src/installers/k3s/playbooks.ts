import type { Host, Inventory } from '../../ansible/index.js';
import type { HostedRun } from '../../ansible/playbooks/as-played.js';
import { resolveVariable } from '../../ansible/templating/index.js';
import type { Fragment } from '../../cluster/fragment.js';
import { UNKNOWN, written, type Fact } from '../../core/fact.js';
import { isEmpty, isScalar } from '../../core/value.js';
import type { Db } from '../../workspace/query.js';
import type { Renames } from './renames.js';

/** A variable that holds options: as a mapping or YAML text, as a command line, as lines of YAML, or as the value of one option. */
export interface OptionSource {
  readonly variable: string;
  readonly form: 'yaml' | 'arguments' | 'lines' | { readonly option: string };
  /** The only kind of node that is given it. */
  readonly role?: 'server' | 'agent';
  /** The roles leave out any text that does not match. */
  readonly only?: RegExp;
}

export interface Members {
  /** The group of the servers, or what marks them. */
  readonly name: string;
  readonly servers: readonly Host[];
  readonly agents: readonly Host[];
}

/** A published set of Ansible roles that installs the product. */
export interface Playbooks {
  /** Nothing if the inventory is not for these roles. */
  members(inventory: Inventory, runs: readonly HostedRun[]): Members | undefined;
  /** Weakest first. */
  readonly sources: readonly OptionSource[];
  readonly versionVariable: string;
  readonly renames?: Renames;
  /** Options may come from variables and templates that are not among the sources. */
  readonly isPartial?: boolean;
  /** The variable that is written to registries.yaml. */
  readonly registriesVariable?: string;
  /** Whether the servers run etcd, unless `datastore-endpoint` is set. By default they do if there are several. */
  runsEtcd?(inventory: Inventory, server: Host, count: number): boolean;
  /** What the roles add to the cluster that no option shows. */
  extend?(fragment: Fragment, inventory: Inventory, members: Members, db: Db): Fragment;
}

/** Nothing where the variable is not set, or empty. */
export function textOfVariable(inventory: Inventory, host: Host | undefined, name: string): Fact<string> | undefined {
  const value = host && resolveVariable(inventory, host, name);
  if (!value || isEmpty(value)) return undefined;
  return isScalar(value) ? written(name, String(value.value), value) : UNKNOWN;
}

/** Undefined where it cannot be seen. */
export function switchOfVariable(inventory: Inventory, host: Host | undefined, name: string): boolean | undefined {
  const text = textOfVariable(inventory, host, name);
  return text?.known === false ? undefined : /^(true|yes|on|1)$/i.test(text?.value ?? '');
}

export function hostsWith(inventory: Inventory, hosts: Iterable<Host>, ...names: readonly string[]): Host[] {
  return [...hosts].filter((host) => names.some((name) => inventory.variable(host, name)));
}

export function membersOfGroups(inventory: Inventory, servers: string, agents: string): Members {
  return { name: servers, servers: inventory.hostsOf(servers), agents: inventory.hostsOf(agents) };
}

/** Whether any file of the inventory has the text: a cheap test before each host is asked. */
export function mentions(inventory: Inventory, text: string, db: Db): boolean {
  return [...inventory.files].some((path) => db.read(path)?.text.includes(text));
}
