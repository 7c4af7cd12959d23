import type { Role } from '../../../cluster/cluster.js';
import type { Fact } from '../../../core/fact.js';
import type { Span } from '../../../core/source-file.js';
import { stringAt, valueAt, type Value } from '../../../core/value.js';
import { convert } from '../conversion.js';
import { hostCount, numbered } from '../counts.js';
import type { Inputs } from '../deployment.js';

export interface Host {
  /** Its name after `cluster_name` and a hyphen. */
  readonly suffix: string;
  readonly at: Span;
  readonly roles: readonly Role[];
  readonly floating: boolean;
  /** Its entry in `k8s_masters` or `k8s_nodes`. */
  readonly entry?: Value;
}

interface Kind {
  readonly suffix: string;
  readonly roles: readonly Role[];
  readonly floating: boolean;
}

export const BASTIONS = 'number_of_bastions';

/** In the order of the module's state, which is the order of the inventory. */
export const COUNTS: ReadonlyMap<string, Kind> = new Map<string, Kind>([
  [BASTIONS, { suffix: 'bastion', roles: [], floating: true }],
  ['number_of_etcd', { suffix: 'etcd', roles: ['etcd'], floating: false }],
  ['number_of_k8s_masters', { suffix: 'k8s-master', roles: ['control-plane', 'etcd'], floating: true }],
  ['number_of_k8s_masters_no_etcd', { suffix: 'k8s-master-ne', roles: ['control-plane'], floating: true }],
  [
    'number_of_k8s_masters_no_floating_ip',
    { suffix: 'k8s-master-nf', roles: ['control-plane', 'etcd'], floating: false },
  ],
  [
    'number_of_k8s_masters_no_floating_ip_no_etcd',
    { suffix: 'k8s-master-ne-nf', roles: ['control-plane'], floating: false },
  ],
  ['number_of_k8s_nodes', { suffix: 'k8s-node', roles: ['worker'], floating: true }],
  ['number_of_k8s_nodes_no_floating_ip', { suffix: 'k8s-node-nf', roles: ['worker'], floating: false }],
  ['number_of_gfs_nodes_no_floating_ip', { suffix: 'gfs-node-nf', roles: [], floating: false }],
]);

export const HOST_MAPS = [
  { name: 'k8s_masters', role: 'control-plane', prefix: 'k8s', groups: 'supplementary_master_groups' },
  { name: 'k8s_nodes', role: 'worker', prefix: 'k8s-node', groups: 'supplementary_node_groups' },
] as const;
type HostMap = (typeof HOST_MAPS)[number];

const ROLE_OF_GROUP = new Map<string, Role>([
  ['kube_control_plane', 'control-plane'],
  ['kube_master', 'control-plane'],
  ['etcd', 'etcd'],
  ['kube_node', 'worker'],
]);

export function countsOf(role: Role): string[] {
  return [...COUNTS].filter(([, { roles }]) => roles.includes(role)).map(([name]) => name);
}

/** A group's name as the inventory script passes it on, since Kubespray 2.22. */
export function sanitised(group: string): string {
  return group.replace(/[-+=./ ]/g, '_');
}

function rolesOfGroups(groups: string): Role[] {
  return groups.split(',').flatMap((group) => ROLE_OF_GROUP.get(sanitised(group)) ?? []);
}

function booleanAt(entry: Value, key: string): boolean | undefined {
  const given = valueAt(entry, key);
  const value = given && convert(given, { kind: 'bool' });
  return value?.kind === 'boolean' ? value.value : undefined;
}

/** The counts that switch a host map off: all but the number 0 do, even "0". Nothing if one is unknown. */
export function countsAgainst(inputs: Inputs, { role }: HostMap): Extract<Fact<Value>, { known: true }>[] | undefined {
  const counts = countsOf(role)
    .filter((name) => inputs.has(name))
    .map((name) => inputs.value(name));
  return counts.every((count) => count.known)
    ? counts.filter(({ value }) => value.kind !== 'number' || value.value !== 0)
    : undefined;
}

export interface Hosts {
  readonly all: readonly Host[];
  /** False if a count, a map or a list of groups cannot be seen. */
  readonly complete: boolean;
  /** A list of groups puts hosts in `etcd`. */
  readonly etcdByGroups: boolean;
}

export function hostsOf(inputs: Inputs): Hosts {
  const unknowns: string[] = [];
  const groupRoles = new Map<Role, Role[]>();
  const addedRoles: Role[] = [];
  for (const { role, groups } of HOST_MAPS) {
    const text = inputs.text(groups);
    if (!text.known && inputs.has(groups)) unknowns.push(groups);
    groupRoles.set(role, rolesOfGroups(text.known ? text.value : ''));
  }
  const withGroups = (roles: readonly Role[], extra: readonly Role[] = []): Role[] => {
    const added = [...roles.flatMap((role) => groupRoles.get(role) ?? []), ...extra];
    addedRoles.push(...added);
    return [...new Set([...roles, ...added])];
  };

  const counted = [...COUNTS].flatMap(([name, { suffix, floating, roles: own }]) => {
    const count = hostCount(inputs, name);
    if (!count.known) unknowns.push(name);
    if (!count.known || count.value === 0) return [];
    const roles = withGroups(own);
    return numbered(count, (index): Host => ({ suffix: `${suffix}-${index + 1}`, at: count.at, roles, floating }));
  });

  const mapped = HOST_MAPS.filter(({ name }) => inputs.has(name)).flatMap((map) => {
    const fact = inputs.value(map.name);
    if (countsAgainst(inputs, map)?.length !== 0) return [];
    if (!fact.known || fact.value.kind !== 'map') {
      unknowns.push(map.name);
      return [];
    }
    return [...fact.value.entries].map(([key, { key: at, value: entry }]): Host => {
      const etcd = map.role === 'control-plane' && booleanAt(entry, 'etcd');
      const floating = booleanAt(entry, 'floating_ip');
      if (etcd === undefined || floating === undefined) unknowns.push(key);
      const extra = rolesOfGroups(stringAt(entry, 'extra_groups')?.value ?? '');
      const roles = withGroups(etcd ? [map.role, 'etcd'] : [map.role], extra);
      return {
        suffix: `${map.prefix}-${key}`,
        at: fact.isDefault ? fact.at : at,
        roles,
        floating: floating === true,
        entry,
      };
    });
  });
  return { all: [...counted, ...mapped], complete: unknowns.length === 0, etcdByGroups: addedRoles.includes('etcd') };
}
