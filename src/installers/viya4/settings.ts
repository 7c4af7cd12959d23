import { defaulted, UNKNOWN, written, unknownFrom, type Fact } from '../../core/fact.js';
import { textOf, type Span } from '../../core/source-file.js';
import { isScalar, type MapValue, type Value } from '../../core/value.js';
import type { Upstream } from './upstream.js';

export type Format = 'ansible' | 'terraform';

/** Terraform writes its variables into ansible-vars.yaml under other names. */
const NAMES = {
  loadBalancer: { ansible: 'kubernetes_loadbalancer', terraform: 'cluster_lb_type' },
  addresses: { ansible: 'kubernetes_loadbalancer_addresses', terraform: 'cluster_lb_addresses' },
  runtime: { ansible: 'kubernetes_cri', terraform: 'cluster_cri' },
  runtimeVersion: { ansible: 'kubernetes_cri_version', terraform: 'cluster_cri_version' },
  plugin: { ansible: 'kubernetes_cni', terraform: 'cluster_cni' },
  pluginVersion: { ansible: 'kubernetes_cni_version', terraform: 'cluster_cni_version' },
  deploymentType: { ansible: 'deployment_type', terraform: 'deployment_type' },
  version: { ansible: 'kubernetes_version', terraform: 'cluster_version' },
  vip: { ansible: 'kubernetes_vip_ip', terraform: 'cluster_vip_ip' },
  vipName: { ansible: 'kubernetes_vip_fqdn', terraform: 'cluster_vip_fqdn' },
  vipVersion: { ansible: 'kubernetes_vip_version', terraform: 'cluster_vip_version' },
  pods: { ansible: 'kubernetes_pod_subnet', terraform: 'cluster_pod_subnet' },
  services: { ansible: 'kubernetes_service_subnet', terraform: 'cluster_service_subnet' },
  nfs: { ansible: 'nfs_ip', terraform: 'nfs_ip' },
} as const;

export type Setting = keyof typeof NAMES;

const RANGE_DEFAULTS = { pods: '10.42.0.0/16', services: '10.43.0.0/16' };
const DEFAULTS: Record<Format, Partial<Record<Setting, string>>> = {
  ansible: RANGE_DEFAULTS,
  terraform: {
    ...RANGE_DEFAULTS,
    loadBalancer: 'kube_vip',
    runtime: 'containerd',
    plugin: 'calico',
    version: '1.30.8',
  },
};

/** One ansible-vars.yaml or terraform.tfvars. */
export interface Settings {
  readonly format: Format;
  /** With templates resolved, or made unknown. */
  readonly root: MapValue;
  /** Its first key, where what is not written is reported. */
  readonly at: Span;
  readonly upstream: Upstream | undefined;
  /** The project's version, if the owner states it. */
  readonly release: string | undefined;
  /** The value that the inventory or another tfvars file gives to a variable which this file lacks. */
  elsewhere(name: string): Value | undefined;
}

export function namesIn(format: Format): string[] {
  return Object.values(NAMES).map((names) => names[format]);
}

export function nameIn({ format }: Settings, setting: Setting): string {
  return NAMES[setting][format];
}

export function variableOf(settings: Settings, name: string): Value | undefined {
  return settings.root.entries.get(name)?.value ?? settings.elsewhere(name);
}

export function valueOf(settings: Settings, setting: Setting): Value | undefined {
  return variableOf(settings, nameIn(settings, setting));
}

/** A scalar as a template prints it. A number keeps its written form, since 1.30 is not 1.3 to a reader. */
export function scalarText(value: Value | undefined): string | undefined {
  if (!value || !isScalar(value)) return undefined;
  return value.kind === 'string' ? value.value : value.kind === 'null' ? '' : textOf(value);
}

export function factOf(settings: Settings, setting: Setting): Fact<string> {
  const name = nameIn(settings, setting);
  const value = valueOf(settings, setting);
  const fallback = DEFAULTS[settings.format][setting];
  if (!value) return fallback === undefined ? UNKNOWN : defaulted(name, fallback, settings.at);
  const text = scalarText(value);
  return text === undefined ? unknownFrom(value) : written(name, text, value);
}
