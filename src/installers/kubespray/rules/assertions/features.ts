import { ipv6On, usesCalico, usesCilium } from '../../derived.js';
import type { KubesprayCluster } from '../../model.js';

/** Whether a cluster certainly installs something. Kubespray reads the settings of nothing else. */
export type Feature = (cluster: KubesprayCluster) => boolean;

export function switchedOn(...names: readonly string[]): Feature {
  return ({ first }) => names.every((name) => first.on(name));
}

export function chosen(name: string, value: string): Feature {
  return ({ first }) => first.is(name, value) !== undefined;
}

export function both(left: Feature, right: Feature): Feature {
  return (cluster) => left(cluster) && right(cluster);
}

export const ALWAYS: Feature = () => true;
export const CALICO: Feature = ({ first }) => usesCalico(first);
export const CILIUM: Feature = ({ first }) => usesCilium(first) !== undefined;
export const IPV6: Feature = (cluster) => ipv6On(cluster.first, cluster) !== undefined;
export const CONTAINERD = chosen('container_manager', 'containerd');
export const DOCKER = chosen('container_manager', 'docker');
export const WITH_METALLB = switchedOn('metallb_enabled');
export const AZURE = chosen('cloud_provider', 'azure');
