import type { Inventory } from '../../ansible/index.js';
import { unknownIn } from '../../core/classify.js';
import { entriesAt, type Entry, type Value } from '../../core/value.js';

const ADDRESSES = ['ip', 'access_ip', 'ansible_host'];
const GROUPS = ['all', 'vars', 'k8s_cluster', 'kube_control_plane', 'kube_node', 'etcd'];

/** Addresses in the extra variables, where every host gets the same one. */
export function sharedAddresses(variables: Value | undefined, hosts: Inventory | undefined): Entry[] {
  if (!hosts || hosts.hosts.size < 2) return [];
  return ADDRESSES.flatMap((name) => entriesAt(variables).get(name) ?? []).filter(
    ({ value }) => value.kind === 'string' && unknownIn(value.value) === undefined,
  );
}

/** Variables that are nested under the name of a group, as they would be in an inventory. */
export function groupSections(variables: Value | undefined): Entry[] {
  return GROUPS.flatMap((name) => entriesAt(variables).get(name) ?? []).filter(
    ({ value, anchored }) => value.kind === 'map' && value.entries.size > 0 && !anchored,
  );
}
