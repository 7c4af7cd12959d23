import {
  detailsOf,
  representatives,
  withRunTime,
  type Definition,
  type Host,
  type Inventory,
} from '../../ansible/index.js';
import { resolveVariable } from '../../ansible/templating/index.js';
import type { Span } from '../../core/source-file.js';
import { fromPlain, type MapValue, type Value } from '../../core/value.js';
import { CLUSTER, CONTROL_PLANE, ETCD, runTimeGroups, WORKERS } from './groups.js';
import { FLOATING, KubesprayRelease, type ReleaseFacts } from './release/release.js';
import type { Tables } from './release/tables.js';
import { asText, Settings } from './settings.js';
import type { Surroundings } from './surroundings.js';

/** An inventory together with the Kubespray that will read it. */
export interface KubesprayCluster {
  /** As the files have it. */
  readonly written: Inventory;
  /** With Kubespray's run-time groups and defaults, and any extra variables. */
  readonly inventory: Inventory;
  readonly release: KubesprayRelease;
  readonly surroundings: Surroundings;
  /** Whether the files show every host. */
  readonly hostsKnown: boolean;
  /** The hosts of `k8s_cluster` and `etcd`; none where there are only variables. */
  readonly hosts: readonly Host[];
  /** The first control plane host, whose variables decide what is done once for the cluster. */
  readonly first: Settings;
  /** One host for each distinct set of definitions: of `k8s_cluster`, of the control plane, and of `etcd`. */
  readonly nodes: readonly Settings[];
  readonly controlPlane: readonly Settings[];
  readonly etcd: readonly Settings[];
  /** Each definition that wins for some host, with the settings of one such host. Addresses are left out. */
  readonly definitions: ReadonlyMap<Definition, Settings>;
  settingsOf(host: Host): Settings;
}

export interface Ingredients {
  readonly inventory: Inventory;
  readonly extraVars: readonly MapValue[];
  readonly tables: Tables;
  readonly release: ReleaseFacts | typeof FLOATING | undefined;
  readonly surroundings: Surroundings;
}

/** Variables of which each host has its own, and which rules therefore read host by host. */
const ADDRESSES = new Set(['ip', 'ip6', 'access_ip', 'access_ip6', 'etcd_member_name']);
const DESCRIBE_ONE_HOST = new Set(['node_labels', 'node_taints']);

/** Takes the variables of groups whose hosts the files do not show. Its name reads as a placeholder, so as unknown. */
const STAND_IN = '<host>';

function defaultsOf(release: KubesprayRelease, at: Span): (name: string) => Value | undefined {
  const values = new Map<string, Value>();
  return (name) => {
    if (!release.tables.rows('defaults').has(name)) return undefined;
    let value = values.get(name);
    if (!value) {
      const [only, ...others] = release.defaultsOf(name);
      if (only === undefined && release.builds.length > 0) return undefined;
      // A release that the tables only approximate installs another Kubernetes by default.
      const isKnown = only !== undefined && others.length === 0 && (release.isExact || !name.endsWith('_version'));
      values.set(name, (value = isKnown ? fromPlain(only, at) : { kind: 'unknown', reason: 'expression', ...at }));
    }
    return value;
  };
}

export function buildCluster({
  inventory: written,
  extraVars,
  tables,
  surroundings,
  ...given
}: Ingredients): KubesprayCluster {
  const groups = runTimeGroups(written);
  const hasNodes = groups.has(CLUSTER) || written.hostsOf(CLUSTER).length > 0;
  if (!hasNodes)
    for (const group of [CLUSTER, CONTROL_PLANE, WORKERS, ETCD])
      groups.set(group, [{ name: STAND_IN, at: written.at }]);
  const grouped = groups.size > 0 || extraVars.length > 0 ? withRunTime(written, { groups, extraVars }) : written;

  const firstOf = (each: Inventory): Host =>
    each.hostsOf(CONTROL_PLANE)[0] ?? each.hostsOf(CLUSTER)[0] ?? { name: STAND_IN, at: written.at };
  const release =
    typeof given.release === 'object'
      ? new KubesprayRelease(tables, given.release)
      : KubesprayRelease.guessed(
          tables,
          asText(resolveVariable(grouped, firstOf(grouped), 'kube_version')),
          given.release === FLOATING,
        );
  const inventory = withRunTime(grouped, {
    defaults: defaultsOf(release, written.at),
    mayDefault: (name) =>
      !ADDRESSES.has(name) &&
      (release.builds.length > 0 ? release.builds : tables.builds).some((build) => build.lists('settable', name)),
  });
  const settingsOf = (host: Host): Settings => new Settings(inventory, host, surroundings);
  const hosts = [...new Set([...inventory.hostsOf(CLUSTER), ...inventory.hostsOf(ETCD)])];

  // A host's own variable sets it apart only if Kubespray reads that variable, and rules do not read it host by host.
  const definitions = new Map<Definition, Settings>();
  const perHost = new Set([...ADDRESSES, ...DESCRIBE_ONE_HOST]);
  const details = detailsOf(inventory);
  for (const host of hosts) {
    for (const definition of details.ownDefinitions(host)) {
      const { name } = definition;
      const isRoutine = ADDRESSES.has(name) || name.startsWith('ansible_');
      if (isRoutine || !tables.rows('settable').has(name)) perHost.add(name);
      if (!isRoutine && inventory.variable(host, name) === definition) definitions.set(definition, settingsOf(host));
    }
  }
  const profilesOf = (group: string): Settings[] =>
    representatives(inventory, inventory.hostsOf(group), perHost).map(settingsOf);
  const [nodes, etcd] = [profilesOf(CLUSTER), profilesOf(ETCD)];
  for (const settings of [...nodes, ...etcd])
    for (const definition of inventory.variables(settings.host).values())
      if (!definitions.has(definition) && !ADDRESSES.has(definition.name)) definitions.set(definition, settings);

  return {
    written,
    inventory,
    release,
    surroundings,
    hostsKnown: written.hostsKnown && written.hosts.size > 0,
    hosts: hosts.filter(({ name }) => name !== STAND_IN),
    first: settingsOf(firstOf(inventory)),
    nodes,
    controlPlane: profilesOf(CONTROL_PLANE),
    etcd,
    definitions,
    settingsOf,
  };
}

/** The real hosts of a group at run time. */
export function membersOf({ inventory }: KubesprayCluster, group: string): readonly Host[] {
  return inventory.hostsOf(group).filter(({ name }) => name !== STAND_IN);
}
