import { detailsOf, type Inventory } from '../../ansible/index.js';
import { declaredClusterOf } from '../../repo/scope.js';
import type { Db } from '../../workspace/query.js';
import { CLUSTER, CONTROL_PLANE, ETCD, lookAlikeOf, namesOf, REFLECTORS, WORKERS, writtenGroup } from './groups.js';
import { releaseEvidence, filesNamingKubespray } from './release/evidence.js';

/** Variables that hardly anything but Kubespray has. */
const SIGNATURE = new Set(
  `kube_network_plugin kube_pods_subnet kube_service_addresses kube_network_node_prefix container_manager etcd_deployment_type
  kube_proxy_strict_arp resolvconf_mode download_run_once etcd_member_name supplementary_addresses_in_ssl_keys kube_owner
  loadbalancer_apiserver loadbalancer_apiserver_localhost enable_nodelocaldns kubeconfig_localhost metallb_config
  containerd_registries_mirrors kube_vip_controlplane_enabled auto_renew_certificates`.split(/\s+/),
);

/** With those of a `k8s_cluster` that exists only at run time. */
function signatureVariables(inventory: Inventory): number {
  const details = detailsOf(inventory);
  const found = new Set<string>();
  for (const { name } of details.allDefinitions()) if (SIGNATURE.has(name)) found.add(name);
  for (const folder of details.ingredients.groupFolders.besideSources)
    for (const group of namesOf(CLUSTER))
      for (const name of folder.entryFor(group)?.scope.keys() ?? []) if (SIGNATURE.has(name)) found.add(name);
  return found.size;
}

function usesKubespray(db: Db): boolean {
  return db.get(releaseEvidence).length > 0 || db.get(filesNamingKubespray).length > 0;
}

/** Other installers and home-made playbooks borrow a group name or two, so a few names need further evidence. */
export function isKubesprayInventory(inventory: Inventory, db: Db): boolean {
  const declared = declaredClusterOf(db, inventory.path)?.installer?.name;
  if (declared !== undefined) return declared === 'kubespray';

  const has = (group: string): boolean => writtenGroup(inventory, group) !== undefined;
  // From 2.27 only its variables show k8s_cluster.
  const isImplied = (group: string): boolean =>
    group === CLUSTER &&
    detailsOf(inventory).ingredients.groupFolders.besideSources.some((folder) => folder.entryFor(group));
  const groups = [CONTROL_PLANE, WORKERS, CLUSTER, ETCD, REFLECTORS].filter(
    (group) => has(group) || isImplied(group),
  ).length;
  if (groups >= (inventory.groups.has(CONTROL_PLANE) && has(ETCD) ? 3 : 4)) return true;
  if (inventory.hosts.size === 0) {
    const variables = signatureVariables(inventory);
    return variables >= 2 || (variables === 1 && usesKubespray(db));
  }
  if (![CONTROL_PLANE, WORKERS, CLUSTER].some(has))
    return has(ETCD) && lookAlikeOf(inventory, CONTROL_PLANE) !== undefined && signatureVariables(inventory) >= 3;
  const variables = signatureVariables(inventory);
  return variables >= 2 || groups + variables >= 4 || (groups + variables >= 2 && usesKubespray(db));
}
