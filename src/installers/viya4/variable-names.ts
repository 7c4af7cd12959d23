import { didYouMean } from '../../core/suggest.js';
import type { Scalar } from '../../core/value.js';
import { namesIn, type Format, type Settings } from './settings.js';

/** The variables that only this file knows by name and that a role or the module reads. */
const FURTHER_NAMES: Record<Format, readonly string[]> = {
  ansible: [
    ...['kubernetes_cluster_dns', 'kubernetes_cluster_name', 'kubernetes_dns_domain', 'node_labels', 'node_taints'],
    ...['control_plane_ssh_key_name', 'system_ssh_keys_dir', 'postgres_server_name'],
  ],
  terraform: ['node_pools', 'cluster_domain', 'create_nfs', 'create_jump', 'dns_servers', 'postgres_servers', 'prefix'],
};
/** Real variables that are spelled much like one of those. */
const LOOK_ALIKES = new Set([
  'kubernetes_arch',
  'kubernetes_csi',
  'kubernetes_csi_version',
  'create_cr',
  'nat_ip',
  'dns_ip',
  'ntp_ip',
  'node_pool_defaults',
]);
/** In the samples up to 1.2.0. */
const FORMER_NAMES = new Map([
  ['kubernetes_vip_cloud_provider_range', ['kubernetes_loadbalancer_addresses', 'kubernetes_loadbalancer']],
  ['kubernetes_vip_loadbalanced_dns', ['kubernetes_vip_fqdn']],
]);

export interface WrongName {
  readonly key: Scalar;
  readonly meant: string;
  readonly isFormer: boolean;
}

/** The keys that stand where a variable of the project was meant. Any other key is legal. */
export function namesMeantIn({ root, format }: Settings): WrongName[] {
  const known = [...namesIn(format), ...FURTHER_NAMES[format]];
  const [own, foreign] = [namesIn(format), namesIn(format === 'ansible' ? 'terraform' : 'ansible')];
  return [...root.entries].flatMap(([name, { key }]): WrongName[] => {
    const current = format === 'ansible' ? FORMER_NAMES.get(name) : undefined;
    if (current) return current.map((meant) => ({ key, meant, isFormer: true }));
    if (known.includes(name) || LOOK_ALIKES.has(name)) return [];
    const meant = didYouMean(name, known) ?? own[foreign.indexOf(name)];
    return meant === undefined || root.entries.has(meant) ? [] : [{ key, meant, isFormer: false }];
  });
}
