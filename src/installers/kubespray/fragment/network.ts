import { parseAddress } from '../../../core/addresses.js';
import type { FragmentNetwork } from '../../../cluster/fragment.js';
import { mapFact, UNKNOWN, written, type Fact } from '../../../core/fact.js';
import { entriesAt, valueAt, type Value } from '../../../core/value.js';
import type { PoolSource } from '../../../addons/metallb/index.js';
import { classified } from '../../../core/unknowns.js';
import { hasIpv4, ipv6On, usesCalico } from '../derived.js';
import type { KubesprayCluster } from '../model.js';
import { asText, type Settings } from '../settings.js';
import { ifValid } from './choices.js';

/** Plugins that do not take the per-node blocks of the controller manager. */
function takesNodeBlocks({ first, release }: KubesprayCluster): boolean {
  return usesCalico(first)
    ? release.every((build) => !build.does('exempts-calico-from-blocks'))
    : ifValid(first.text('kube_network_plugin')).known;
}

export function balancerAddress(settings: Settings): Fact<string> {
  const address = valueAt(settings.written('loadbalancer_apiserver')?.value, 'address');
  const text = asText(address);
  return address && text ? written('loadbalancer_apiserver.address', text, address) : UNKNOWN;
}

function apiEndpoint(settings: Settings): Fact<string> {
  const balancer = settings.written('loadbalancer_apiserver');
  if (!balancer) return UNKNOWN;
  const name = 'apiserver_loadbalancer_domain_name';
  const host = settings.leavesAlone(name) ? balancerAddress(settings) : settings.text(name);
  const [ownPort, usualPort] = [valueAt(balancer.value, 'port'), settings.text('kube_apiserver_port')];
  const port = ownPort ? asText(ownPort) : usualPort.known ? usualPort.value : undefined;
  return mapFact(host, (text) => (port === undefined ? undefined : `${text}:${port}`));
}

/** kube-vip also takes a DNS name, which is no address to compare. */
export function virtualAddresses(settings: Settings): Fact<string>[] {
  const address = settings.text('kube_vip_address');
  const isHeld = settings.on('kube_vip_enabled') && settings.on('kube_vip_controlplane_enabled');
  return isHeld && address.known && (parseAddress(address.value) ?? /^[\d./]+$/.test(address.value)) ? [address] : [];
}

/** The switch that is written; unknown if any of them cannot be seen. */
function stackSwitch(settings: Settings): Fact<boolean> | undefined {
  const switches = ['ipv4_stack', 'ipv6_stack', 'enable_dual_stack_networks']
    .filter((name) => !settings.leavesAlone(name))
    .map((name) => settings.on(name) ?? settings.off(name) ?? UNKNOWN);
  const departs = (fact: Fact<boolean>): boolean => fact.known && fact.value !== (fact.name === 'ipv4_stack');
  return switches.find(({ known }) => !known) ?? switches.find(departs) ?? switches.at(-1);
}

export function networkOf(cluster: KubesprayCluster): FragmentNetwork {
  const { first } = cluster;
  const suffixes = [...(hasIpv4(first, cluster) ? [''] : []), ...(ipv6On(first, cluster) ? ['_ipv6'] : [])];
  const prefix = (suffix: string): Fact<number> =>
    takesNodeBlocks(cluster) ? first.number(`kube_network_node_prefix${suffix}`) : UNKNOWN;
  const plugin = ifValid(first.text('kube_network_plugin'));
  return {
    podRanges: suffixes.map((suffix) => first.text(`kube_pods_subnet${suffix}`)),
    serviceRanges: suffixes.map((suffix) => first.text(`kube_service_addresses${suffix}`)),
    stackSwitch: stackSwitch(first),
    nodePrefixes: { 4: prefix(''), 6: prefix('_ipv6') },
    dnsAddress:
      first.is('dns_mode', 'coredns', 'coredns_dual') && first.written('skydns_server') && first.text('skydns_server'),
    virtualAddresses: virtualAddresses(first),
    apiEndpoint: apiEndpoint(first),
    plugin,
    bundledPlugin: mapFact(plugin, (name) => (name === 'custom_cni' ? undefined : !['cni', 'none'].includes(name))),
    kubeProxy: mapFact(first.on('kube_proxy_remove') ?? UNKNOWN, () => false),
  };
}

/** The pools that the release would hand to MetalLB. One whose list is no list is another rule's. */
export function poolSourcesOf({ first, release }: KubesprayCluster): PoolSource[] {
  if (!first.on('metallb_enabled')) return [];
  const named = (pools: Value | undefined): PoolSource[] =>
    [...entriesAt(pools)].map(([name, { key, value }]) => ({
      name,
      at: key,
      setting: 'ip_range',
      addresses: valueAt(value, 'ip_range'),
    }));
  const modern = named(valueAt(first.written('metallb_config')?.value, 'address_pools'));
  const range = first.written('metallb_ip_range');
  const former = [
    ...(range ? [{ name: 'loadbalanced', at: range.at, setting: range.name, addresses: range.value }] : []),
    ...named(first.written('metallb_additional_address_pools')?.value),
  ];
  const readsModern = release.mayDo('reads-metallb-pools');
  const sources = readsModern && (modern.length > 0 || release.does('reads-metallb-pools')) ? modern : former;
  return sources.flatMap(({ addresses, ...source }) =>
    addresses?.kind === 'list' ? { ...source, addresses: classified(addresses) } : [],
  );
}
