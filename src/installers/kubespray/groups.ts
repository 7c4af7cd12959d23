import type { Group, Host, Inventory } from '../../ansible/index.js';

export const CONTROL_PLANE = 'kube_control_plane';
export const WORKERS = 'kube_node';
export const CLUSTER = 'k8s_cluster';
export const ETCD = 'etcd';
export const REFLECTORS = 'calico_rr';

/** The groups whose hosts Kubespray installs Kubernetes on. */
export const NODE_GROUPS = [CONTROL_PLANE, WORKERS, REFLECTORS] as const;

/** Each group's former name, whose hosts Kubespray adds to it when it runs. */
export const LEGACY_NAMES: ReadonlyMap<string, string> = new Map([
  [CONTROL_PLANE, 'kube-master'],
  [WORKERS, 'kube-node'],
  [REFLECTORS, 'calico-rr'],
  ['no_floating', 'no-floating'],
  [CLUSTER, 'k8s-cluster'],
]);

/** Names that people give these groups, and that Kubespray has never read. */
const LOOK_ALIKES: ReadonlyMap<string, RegExp> = new Map([
  [CONTROL_PLANE, /^(kube|k8s)?[-_]?(masters?|control[-_]?plan[ea]?[ls]?)$/i],
  [WORKERS, /^(kube|k8s)?[-_]?(nodes?|workers?)$/i],
  [ETCD, /^(kube|k8s)?[-_]?(etcd|ectd|etdc)(s|[-_](nodes?|hosts?|servers?|cluster))?$/i],
]);

export function namesOf(group: string): string[] {
  const legacy = LEGACY_NAMES.get(group);
  return legacy === undefined ? [group] : [group, legacy];
}

/** The group as the user wrote it: under whichever of its names has hosts, or else exists. */
export function writtenGroup(inventory: Inventory, group: string): Group | undefined {
  const found = namesOf(group).flatMap((name) => inventory.groups.get(name) ?? []);
  return found.find(({ name }) => inventory.hostsOf(name).length > 0) ?? found[0];
}

/** A group with hosts that was probably meant to be `group`. */
export function lookAlikeOf(inventory: Inventory, group: string): Group | undefined {
  return [...inventory.groups.values()].find(
    ({ name }) =>
      !namesOf(group).includes(name) && LOOK_ALIKES.get(group)?.test(name) && inventory.hostsOf(name).length > 0,
  );
}

/** Whether any host has a role, or was evidently meant to. */
export function isFilled(inventory: Inventory): boolean {
  return [CONTROL_PLANE, WORKERS, ETCD].some(
    (group) => namesOf(group).some((name) => inventory.hostsOf(name).length > 0) || lookAlikeOf(inventory, group),
  );
}

/**
 * The hosts that join each group at run time. Every node joins `k8s_cluster`, even where the release would leave it out:
 * that is one fault, and the variables meant for the node can still be checked.
 */
export function runTimeGroups(inventory: Inventory): Map<string, Host[]> {
  const joining = new Map<string, Host[]>();
  for (const group of LEGACY_NAMES.keys()) {
    const sources = group === CLUSTER ? [...NODE_GROUPS, CLUSTER] : [group];
    const members = new Set(inventory.hostsOf(group));
    const others = sources.flatMap(namesOf).flatMap((name) => (name === group ? [] : inventory.hostsOf(name)));
    const added = [...new Set(others.filter((host) => !members.has(host)))];
    if (added.length > 0) joining.set(group, added);
  }
  return joining;
}
