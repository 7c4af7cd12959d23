import { CONTROL_PLANE, WORKERS } from '../../groups.js';
import { membersOf, type KubesprayCluster } from '../../model.js';
import {
  ALWAYS,
  AZURE,
  both,
  CALICO,
  chosen,
  CILIUM,
  CONTAINERD,
  DOCKER,
  IPV6,
  WITH_METALLB,
  switchedOn,
  type Feature,
} from './features.js';
import { stopsWith } from './wording.js';

/** What becomes of a value that the schema refuses. */
export interface Usage {
  readonly names: RegExp;
  /** By default, always. */
  readonly when?: Feature;
  /** An assertion stops the run, perhaps one that can be skipped; a later step fails; or the harm is less sure. */
  readonly outcome: 'asserted' | 'skippable' | 'fails' | 'doubtful';
  readonly symptom: string;
  /** What each item must be, where a name that sounds like a secret's keeps the schema's examples out of the message. */
  readonly form?: string;
}

function hasLocalBalancer(cluster: KubesprayCluster): boolean {
  const { first } = cluster;
  const controlPlane = new Set(membersOf(cluster, CONTROL_PLANE));
  const isOn = first.leavesAlone('loadbalancer_apiserver_localhost')
    ? first.leavesAlone('loadbalancer_apiserver')
    : first.on('loadbalancer_apiserver_localhost') !== undefined;
  return isOn && membersOf(cluster, WORKERS).some((host) => !controlPlane.has(host));
}

const CHOICE =
  'Kubespray stops before it installs anything ("The selected choice is not supported", or "Stop if unknown ...").';
const CALICO_CHECK = 'Kubespray stops in its Calico checks, where case matters.';
const TEMPLATE = 'The task that reads it fails, or writes a file that the component refuses.';

/** The first row that names a variable decides. */
const USAGES: readonly Usage[] = [
  { names: /^kube_network_plugin$/, outcome: 'skippable', symptom: CHOICE },
  {
    names: /^(container_manager|etcd_deployment_type|cert_management|kube_proxy_mode|dns_mode|resolvconf_mode)$/,
    outcome: 'asserted',
    symptom: CHOICE,
  },
  {
    names: /^calico_(network_backend|ipip_mode|vxlan_mode|pool_name)$/,
    when: CALICO,
    outcome: 'skippable',
    symptom: CALICO_CHECK,
  },
  {
    names: /^calico_ipip_mode_ipv6$/,
    when: both(CALICO, IPV6),
    outcome: 'skippable',
    symptom: stopsWith("Calico doesn't support ipip tunneling for the IPv6"),
  },
  { names: /^calico_\w+_ipv6$/, when: both(CALICO, IPV6), outcome: 'doubtful', symptom: TEMPLATE },
  { names: /^(calico_|typha_|peer_with_|cluster_id$)/, when: CALICO, outcome: 'doubtful', symptom: TEMPLATE },
  {
    names: /^cilium_(identity_allocation_mode|cluster_id)$/,
    when: CILIUM,
    outcome: 'asserted',
    symptom: 'Kubespray stops in its Cilium checks, once the control plane is up.',
  },
  {
    names: /^cilium_encryption_type$/,
    when: both(CILIUM, switchedOn('cilium_encryption_enabled')),
    outcome: 'asserted',
    symptom: stopsWith("cilium_encryption_type must be either 'ipsec' or 'wireguard'"),
  },
  {
    names: /^cilium_hubble_event_buffer_capacity$/,
    when: both(CILIUM, ({ release }) => release.does('checks-hubble-buffer')),
    outcome: 'asserted',
    symptom: stopsWith('is not a power of 2 minus 1'),
  },
  { names: /^cilium_/, when: CILIUM, outcome: 'doubtful', symptom: TEMPLATE },
  {
    names: /^registry_service_type$/,
    when: switchedOn('registry_enabled'),
    outcome: 'asserted',
    symptom: stopsWith('registry_service_type can only be'),
  },
  {
    names: /^azure_(loadbalancer_sku|cloud)$/,
    when: AZURE,
    outcome: 'asserted',
    symptom: stopsWith('has an invalid value'),
  },
  {
    names: /^oci_security_list_management$/,
    when: chosen('cloud_provider', 'oci'),
    outcome: 'asserted',
    symptom: stopsWith('oci_security_list_management is missing, or not defined correctly'),
  },
  {
    names: /^external_oracle_/,
    when: both(chosen('cloud_provider', 'external'), chosen('external_cloud_provider', 'oci')),
    outcome: 'asserted',
    symptom: 'Kubespray stops at "External OCI Cloud Controller Manager | Check settings".',
  },
  {
    names: /^loadbalancer_apiserver_type$/,
    when: hasLocalBalancer,
    outcome: 'fails',
    symptom: 'Workers look for the API server on localhost, where no proxy is installed: "connection refused".',
  },
  {
    names: /^metallb_config$/,
    when: WITH_METALLB,
    outcome: 'fails',
    symptom: 'The MetalLB templates fail with an undefined variable, or loop over the characters of the string.',
  },
  {
    names: /^metallb_ip_range$/,
    when: WITH_METALLB,
    outcome: 'fails',
    symptom: 'The MetalLB template loops over the characters of a string, and MetalLB refuses the pool.',
  },
  { names: /^metallb_(protocol|speaker_enabled)$/, when: WITH_METALLB, outcome: 'doubtful', symptom: TEMPLATE },
  {
    names: /^containerd_registries_mirrors$/,
    when: CONTAINERD,
    outcome: 'fails',
    symptom: 'The task "Containerd | Write hosts.toml file" fails, often with its output hidden by no_log.',
  },
  {
    names: /^containerd_(registries|insecure_registries|registry_auth|additional_runtimes)$/,
    when: CONTAINERD,
    outcome: 'doubtful',
    symptom: `The task that writes containerd's configuration fails ("object has no attribute"), or leaves the item out.`,
  },
  { names: /^nodelocaldns_/, when: switchedOn('enable_nodelocaldns'), outcome: 'doubtful', symptom: TEMPLATE },
  { names: /^ntp_servers$/, when: switchedOn('ntp_manage_config'), outcome: 'doubtful', symptom: TEMPLATE },
  {
    names: /^kube_encryption_algorithm$/,
    when: switchedOn('kube_encrypt_secret_data'),
    outcome: 'doubtful',
    symptom: 'The API server does not start with an encryption provider that it does not know.',
  },
  { names: /^docker_/, when: DOCKER, outcome: 'doubtful', symptom: TEMPLATE },
  {
    names: /^gateway_api_(version|channel)$/,
    when: switchedOn('gateway_api_enabled'),
    outcome: 'doubtful',
    symptom: TEMPLATE,
  },
  { names: /^kube_vip_(?!enabled)/, when: switchedOn('kube_vip_enabled'), outcome: 'doubtful', symptom: TEMPLATE },
  { names: /^custom_cni_/, when: chosen('kube_network_plugin', 'custom_cni'), outcome: 'doubtful', symptom: TEMPLATE },
  { names: /_ipv6$/, when: IPV6, outcome: 'doubtful', symptom: TEMPLATE },
  {
    names: /^node_(labels|taints)$/,
    outcome: 'doubtful',
    symptom: 'Kubespray silently skips any other type, so the node comes up without them.',
  },
  {
    names: /^supplementary_addresses_in_ssl_keys$/,
    form: 'a bare IP address or DNS name',
    outcome: 'doubtful',
    symptom:
      'kubeadm refuses the certificate names: "altname is not a valid IP address, DNS label or a DNS label with subdomain wildcards".',
  },
];

export function usageOf(name: string): Usage & { readonly when: Feature } {
  const usage = USAGES.find(({ names }) => names.test(name));
  return { names: /./, when: ALWAYS, outcome: 'doubtful', symptom: TEMPLATE, ...usage };
}
