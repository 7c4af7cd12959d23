import type { Module } from './module.js';

/** Kubespray's modules, by how they describe machines: Hetzner, Exoscale, GCP, UpCloud and vSphere share a `machines` map. */
export type Provider = 'openstack' | 'machines' | 'aws';

/** Each pattern must match a name of its own. Kubespray's former Equinix module had counts like OpenStack's, with other defaults. */
const SIGNS: Readonly<Record<Provider, readonly [RegExp, RegExp]>> = {
  openstack: [
    /^(number_of_k8s_(masters|nodes)|flavor_k8s_|k8s_(masters|nodes)$)/,
    /^(flavor_k8s_|number_of_k8s_\w+_no_floating_ip|floatingip_pool$|external_net$)/,
  ],
  machines: [/^machines$/, /^(inventory_file|api_server_whitelist|nodeport_whitelist)$/],
  aws: [/^aws_kube_master_num$/, /^aws_(kube_worker|etcd)_num$/],
};

/** What the variables that make hosts are called. */
export const MAKES_HOSTS = /^(number_of_\w+|k8s_masters|k8s_nodes|machines|aws_\w+_num)$/;

/** Which of Kubespray's modules a file is for: told by the module's variables if it is at hand, else by the file's own. */
export function providerOf(names: readonly string[], module?: Module): Provider | undefined {
  const known = module ? [...module.variables.keys()] : names;
  // A module of the owner's that takes some of the same names, but not the count that shapes upstream's, is another design.
  const isCopy = !module || known.some((name) => name.endsWith('_no_floating_ip'));
  return (Object.keys(SIGNS) as Provider[]).find((provider) => {
    const [first, second] = SIGNS[provider].map((sign) => known.filter((name) => sign.test(name)));
    if (!first?.length || !second?.length || (provider === 'openstack' && !isCopy)) return false;
    return new Set([...first, ...second]).size > 1;
  });
}
