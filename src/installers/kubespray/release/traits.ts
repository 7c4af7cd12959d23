/** What some builds of Kubespray do and others do not. scripts/kubespray-tables/traits.mjs finds each in the source. */
export type Trait =
  /** Control plane hosts, workers and route reflectors join `k8s_cluster` at run time, and `k8s-cluster` is not mapped. */
  | 'derives-cluster-group'
  | 'needs-worker'
  /** Without an `etcd` group, the control plane must be odd; an empty `etcd` counts as even. */
  | 'counts-control-plane-as-etcd'
  /** One assertion checks every choice, and `ignore_assert_errors` does not skip it. */
  | 'always-checks-plugin'
  | 'exempts-calico-from-blocks'
  | 'exempts-none-from-max-pods'
  /** `kube_version` must be in the checksum tables, even if a checksum is given for it. */
  | 'checks-version-checksum'
  /** The checksum tables are role variables, which an inventory cannot replace. */
  | 'fixes-checksum-tables'
  | 'needs-external-cloud'
  | 'dashboard-needs-rbac'
  | 'oci-needs-rbac'
  | 'refuses-admission-commas'
  | 'refuses-master-tag'
  | 'removal-needs-node'
  | 'reads-etcd-kubeadm-switch'
  | 'azure-needs-vxlan'
  | 'cluster-id-is-address'
  | 'checks-hubble-buffer'
  | 'checks-cilium-gateway'
  | 'installs-cilium-chart'
  /** The manual says so; with `cilium-needs-root`, an assertion does. */
  | 'cilium-wants-root'
  | 'cilium-needs-root'
  | 'needs-metallb-range'
  | 'needs-top-level-peers'
  | 'reads-metallb-pools'
  /** MetalLB needs no strict ARP when `kube_proxy_remove` is set. */
  | 'exempts-removed-proxy'
  | 'checks-kube-vip-source'
  | 'lists-kubeadm-patches'
  | 'maps-kubeadm-patches'
  | 'writes-etc-hosts'
  /** The load balancer's name defaults to its address, not to a made-up name. */
  | 'names-balancer-by-address'
  | 'includes-plugin-by-name'
  /** The amounts reserved for Kubernetes and the system count only with `kube_reserved` and `system_reserved`. */
  | 'gates-reservations'
  /** containerd 2 gets a configuration file of its own, without `containerd_registry_auth`. */
  | 'has-containerd-2'
  | 'upgrades-to-etcd-3.6';
