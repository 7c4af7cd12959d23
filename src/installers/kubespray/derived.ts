import { defaulted, UNKNOWN, type Fact, type Known } from '../../core/fact.js';
import { ETCD } from './groups.js';
import { membersOf, type KubesprayCluster } from './model.js';
import type { Settings } from './settings.js';

// Settings that Kubespray computes from other settings.

/** The switch that turns IPv6 on, if one certainly does. */
export function ipv6On(settings: Settings, { release }: KubesprayCluster): Known<boolean> | undefined {
  const readsStack = release.builds.some((build) => build.reads('ipv6_stack'));
  return settings.on(readsStack && settings.definition('ipv6_stack') ? 'ipv6_stack' : 'enable_dual_stack_networks');
}

export function hasIpv4(settings: Settings, { release }: KubesprayCluster): boolean {
  const isOptional = release.builds.some((build) => build.reads('ipv4_stack'));
  return !isOptional || !settings.definition('ipv4_stack') || settings.on('ipv4_stack') !== undefined;
}

export function etcdType(settings: Settings, { release }: KubesprayCluster): Fact<string> {
  const legacy = 'etcd_kubeadm_enabled';
  if (!settings.definition(legacy) || settings.off(legacy)) return settings.text('etcd_deployment_type');
  const on = settings.on(legacy);
  if (on && release.does('reads-etcd-kubeadm-switch')) return { ...on, value: 'kubeadm' };
  return release.mayDo('reads-etcd-kubeadm-switch') ? UNKNOWN : settings.text('etcd_deployment_type');
}

/** The member name of each etcd host, where it is known. kubeadm names the members itself. */
export function etcdMemberNames(cluster: KubesprayCluster): Map<string, Known<string>> {
  const variable = 'etcd_member_name';
  const names = new Map<string, Known<string>>();
  for (const [index, host] of membersOf(cluster, ETCD).entries()) {
    const settings = cluster.settingsOf(host);
    const type = etcdType(settings, cluster);
    const name = settings.leavesAlone(variable)
      ? defaulted(variable, `etcd${index + 1}`, host.at)
      : settings.text(variable);
    if (name.known && !(type.known && type.value === 'kubeadm')) names.set(host.name, name);
  }
  return names;
}

export function usesCalico(settings: Settings): boolean {
  return settings.is('kube_network_plugin', 'calico') !== undefined;
}

export function usesCilium(settings: Settings): Known<unknown> | undefined {
  return settings.is('kube_network_plugin', 'cilium') ?? settings.on('cilium_deploy_additionally');
}

/** Whether the assertions that `ignore_assert_errors` covers may be skipped. */
export function skipsAssertions({ first, surroundings }: KubesprayCluster): boolean {
  const name = 'ignore_assert_errors';
  return first.definition(name) ? !first.off(name) : surroundings.supplies(name);
}
