import type { Build } from '../../release/tables.js';
import type { Settings } from '../../settings.js';
import {
  ALWAYS,
  CALICO,
  chosen,
  CILIUM,
  CONTAINERD,
  DOCKER,
  WITH_METALLB,
  switchedOn,
  type Feature,
} from './features.js';

/** Something that Kubespray installs in the version that a variable gives. */
export interface Component {
  readonly when: Feature;
  /** The variables that hold its checksums: the tables, and the sums that are looked up in them. None for an image. */
  readonly checksums?: { readonly tables: readonly string[]; readonly sums: readonly string[] };
  /** The variable that holds the oldest version which Kubespray accepts. */
  readonly minimum?: string;
}

function download(when: Feature, table: string, sum = table.replace(/s$/, '')): Component {
  return { when, checksums: { tables: [table], sums: [sum] } };
}

const KUBERNETES_TOOLS = ['kubelet', 'kubeadm', 'kubectl'];
const FLANNEL = chosen('kube_network_plugin', 'flannel');

/** By the name of the version variable, without `_version`. */
const COMPONENTS: Readonly<Record<string, Component>> = {
  kube: {
    when: ALWAYS,
    minimum: 'kube_version_min_required',
    checksums: {
      tables: KUBERNETES_TOOLS.map((tool) => `${tool}_checksums`),
      sums: KUBERNETES_TOOLS.map((tool) => `${tool}_binary_checksum`),
    },
  },
  etcd: download(chosen('etcd_deployment_type', 'host'), 'etcd_binary_checksums'),
  cni: download(ALWAYS, 'cni_binary_checksums'),
  crictl: download(ALWAYS, 'crictl_checksums', 'crictl_binary_checksum'),
  containerd: {
    when: CONTAINERD,
    minimum: 'containerd_min_version_required',
    checksums: {
      tables: ['containerd_archive_checksums'],
      sums: ['containerd_archive_checksum', 'containerd_checksum', 'containerd_static_archive_checksum'],
    },
  },
  runc: download(CONTAINERD, 'runc_checksums', 'runc_binary_checksum'),
  nerdctl: download(CONTAINERD, 'nerdctl_archive_checksums'),
  crio: download(chosen('container_manager', 'crio'), 'crio_archive_checksums'),
  cri_dockerd: download(DOCKER, 'cri_dockerd_archive_checksums'),
  crun: download(switchedOn('crun_enabled'), 'crun_checksums', 'crun_binary_checksum'),
  helm: download(switchedOn('helm_enabled'), 'helm_archive_checksums'),
  argocd: download(switchedOn('argocd_enabled'), 'argocd_install_checksums'),
  gateway_api: download(switchedOn('gateway_api_enabled'), 'gateway_api_standard_crds_checksums'),
  // An assertion looks in the table, so a sum does not help.
  calico: { when: CALICO, checksums: { tables: ['calico_crds_archive_checksums', 'calico_crds_checksums'], sums: [] } },
  cilium_cli: download(CILIUM, 'ciliumcli_binary_checksums'),
  cilium: { when: CILIUM, minimum: 'cilium_min_version_required' },
  flannel: { when: FLANNEL },
  flannel_cni: { when: FLANNEL },
  kube_ovn: { when: chosen('kube_network_plugin', 'kube-ovn') },
  kube_router: { when: chosen('kube_network_plugin', 'kube-router') },
  multus: { when: switchedOn('kube_network_plugin_multus') },
  kube_vip: { when: switchedOn('kube_vip_enabled') },
  metallb: { when: WITH_METALLB },
  coredns: { when: chosen('dns_mode', 'coredns') },
  ...Object.fromEntries(
    ['cert_manager', 'metrics_server', 'ingress_nginx', 'local_path_provisioner', 'local_volume_provisioner'].map(
      (name) => [name, { when: switchedOn(`${name}_enabled`) }],
    ),
  ),
  ...Object.fromEntries(
    ['aws_ebs', 'azure', 'cinder', 'gcp_pd'].map((name) => [
      `${name}_csi_plugin`,
      { when: switchedOn(`${name}_csi_enabled`) },
    ]),
  ),
};

const BY_VARIABLE = new Map(Object.entries(COMPONENTS).map(([name, component]) => [`${name}_version`, component]));

export const CHECKSUM_TABLES = Object.values(COMPONENTS).flatMap(({ checksums }) => checksums?.tables ?? []);

export function componentOf(variable: string): Component | undefined {
  return BY_VARIABLE.get(variable);
}

/** The version that a build would install, if that is known. */
export function versionFor(build: Build, settings: Settings, variable: string): string | undefined {
  const own = settings.text(variable);
  const version = settings.leavesAlone(variable) ? build.defaultOf(variable) : own.known && own.value;
  return typeof version === 'string' ? version : undefined;
}

/** Whether the owner gives the build checksums of their own for a component. From 2.28 only `-e` can replace a table. */
export function hasOwnChecksums(build: Build, settings: Settings, variable: string): boolean {
  const { tables = [], sums = [] } = componentOf(variable)?.checksums ?? {};
  const isGiven = (name: string): boolean => !settings.leavesAlone(name);
  const replaces = (name: string): boolean =>
    isGiven(name) &&
    (!build.does('fixes-checksum-tables') || (settings.definition(name)?.layer ?? 'extra-vars') === 'extra-vars');
  const needsTable = variable === 'kube_version' && build.does('checks-version-checksum');
  return tables.some(replaces) || (!needsTable && sums.some(isGiven));
}
