/** Variables that went together, or whose successor is known. The release tables say which builds read each. */
export interface Removal {
  readonly names: RegExp;
  /** The switch of a feature: without it, the other variables never did anything. */
  readonly needs?: string;
  /** What to do. None for the settings of a network plugin, where the choice of that plugin is the fault. */
  readonly advice: string | undefined;
}

const ELSEWHERE = 'Install it by other means, such as its Helm chart.';

export const REMOVALS: readonly Removal[] = [
  { names: /^(weave|canal)_/, advice: undefined },
  {
    names: /^containerd_(insecure_)?registries$/,
    advice: 'Use containerd_registries_mirrors, with skip_verify for a registry that has no trusted certificate.',
  },
  {
    names: /^metallb_(ip_range|additional_address_pools|protocol|pool_name|avoid_buggy_ips|auto_assign|peers)$/,
    needs: 'metallb_enabled',
    advice: 'Describe the pools, and how they are announced, under metallb_config.',
  },
  {
    names: /^(kube|system)_master_\w+_reserved$/,
    advice: 'Set the variable without "master_" in group_vars/kube_control_plane.',
  },
  {
    names: /^kubelet_node_(custom_flags|config_extra_args)$/,
    advice: 'Set the variable without "node_" in group_vars/kube_node.',
  },
  { names: /^etcd_kubeadm_enabled$/, advice: 'etcd falls back to the host kind. Set etcd_deployment_type to kubeadm.' },
  { names: /^gateway_api_experimental_channel$/, advice: 'Set gateway_api_channel to experimental.' },
  { names: /^kubeadm_version$/, advice: 'kubeadm has the version in kube_version.' },
  {
    names: /^(populate_\w+_to_hosts_file|etc_hosts_localhost_entries)$/,
    advice: 'Kubespray leaves /etc/hosts alone, so the names must resolve through DNS.',
  },
  {
    names: /^(azure|oci|vsphere|openstack)_/,
    advice: 'The in-tree cloud providers are gone. Set cloud_provider to external, and use the external_* variables.',
  },
  { names: /^podsecuritypolicy_/, needs: 'podsecuritypolicy_enabled', advice: 'Use the PodSecurity admission plugin.' },
  {
    names: /^docker_container_storage_setup/,
    needs: 'docker_container_storage_setup',
    advice: "Prepare Docker's storage before Kubespray runs.",
  },
  { names: /^ingress_(nginx|publish)_/, needs: 'ingress_nginx_enabled', advice: ELSEWHERE },
  { names: /^dashboard_/, needs: 'dashboard_enabled', advice: ELSEWHERE },
  { names: /^(deploy_netchecker$|netcheck|agent_report_interval$)/, needs: 'deploy_netchecker', advice: ELSEWHERE },
  { names: /^cephfs_provisioner_/, needs: 'cephfs_provisioner_enabled', advice: "Use Ceph's CSI driver." },
  { names: /^rbd_provisioner_/, needs: 'rbd_provisioner_enabled', advice: "Use Ceph's CSI driver." },
  { names: /^krew_/, needs: 'krew_enabled', advice: 'Install krew by other means.' },
];
