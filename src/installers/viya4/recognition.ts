import type { Inventory } from '../../ansible/index.js';
import { extensionOf, nameOf } from '../../core/paths.js';
import type { SourceFile } from '../../core/source-file.js';
import type { Format } from './settings.js';

const VARIABLE =
  /^[ \t]{0,2}["']?(kubernetes_(?:loadbalancer|loadbalancer_addresses|vip_ip|vip_fqdn|cri|vip_version|vip_cloud_provider_range)|deployment_type)["']?[ \t]*:/gm;
/** Keys that home-made playbooks use too. */
const COMMONPLACE = new Set(['kubernetes_cri', 'kubernetes_vip_ip', 'deployment_type']);
const TFVARS_VARIABLE =
  /^[ \t]{0,8}"?(node_pools|cluster_(?:vip_ip|vip_fqdn|lb_type|lb_addresses)|vsphere_server|deployment_type|prefix)"?[ \t]*[=:]/gm;
const ROLE_FILE = /(^|\/)(defaults|vars)\/main(\.ya?ml|\/)/;
const OWN_GROUPS = ['nfs_server', 'jump_server', 'cr_server'];

function keysIn(text: string, pattern: RegExp): string[] {
  return [...new Set([...text.matchAll(pattern)].map(([, key = '']) => key))];
}

function isVariablesFile({ path, text }: SourceFile): boolean {
  if (
    !text.includes('kubernetes_') ||
    !['.yaml', '.yml', '.json', ''].includes(extensionOf(path)) ||
    ROLE_FILE.test(path)
  )
    return false;
  const keys = keysIn(text, VARIABLE);
  return keys.length >= 2 && (keys.some((key) => !COMMONPLACE.has(key)) || /ansible[-_]vars/.test(nameOf(path)));
}

function isTfvars({ path, text }: SourceFile): boolean {
  if (!/\.tfvars(\.json)?$/.test(path)) return false;
  const keys = keysIn(text, TFVARS_VARIABLE);
  const own = keys.filter((key) => key.startsWith('cluster_'));
  if (!keys.includes('node_pools'))
    return own.length >= 2 && own.some((key) => key.startsWith('cluster_lb_')) && keys.length > own.length;
  // Modules for clouds have node pools and a type of load balancer too.
  return own.some((key) => key !== 'cluster_lb_type') || (own.length > 0 && /vsphere|kube[-_]vip|metallb/i.test(text));
}

export function formatOf(file: SourceFile): Format | undefined {
  if (file.derivation) return undefined;
  return isTfvars(file) ? 'terraform' : isVariablesFile(file) ? 'ansible' : undefined;
}

/** The sample inventory, which may not even parse until it is filled in. */
export function mayBeSampleInventory({ text, derivation }: SourceFile): boolean {
  return (
    !derivation &&
    text.includes('[k8s_control_plane]') &&
    (text.includes('FIXME - ENTER') || text.includes('<postgres_server_'))
  );
}

/** Enough beside the project's variables. */
export function mayBeInventory({ groups, path }: Inventory): boolean {
  return (
    groups.has('k8s_control_plane') || groups.has('k8s_node') || (nameOf(path) === 'inventory' && groups.has('k8s'))
  );
}

/** Enough on its own. Home-made playbooks use the two main group names as well. */
export function isSurelyInventory({ groups, path }: Inventory): boolean {
  const hasSigns = OWN_GROUPS.some((name) => groups.has(name)) || (nameOf(path) === 'inventory' && groups.has('k8s'));
  return groups.has('k8s_control_plane') && groups.has('k8s_node') && hasSigns;
}
