export const CHECKS = /verify-settings\.yml$|validate_inventory\/tasks\//;
const DEFAULTS = /kubespray.defaults\/defaults\//;
const CALICO = /calico\/tasks\/check\.yml$/;
const CILIUM = /cilium\/tasks\/check\.yml$/;
const METALLB = /metallb\/tasks\/main\.yml$/;
const KUBE_VIP = /loadbalancer\/kube-vip\.yml$/;

/** What a build does, each shown by a text in a file. src/installers/kubespray/release/traits.ts says what they mean. */
const PROBES = {
  'derives-cluster-group': [/boilerplate\.yml$|dynamic_groups\//, /group_mappings/],
  'needs-worker': [CHECKS, /- kube_control_plane\s+- kube_node/],
  'counts-control-plane-as-etcd': [CHECKS, /groups\.get\('etcd', groups\.kube_control_plane\)/],
  'always-checks-plugin': [CHECKS, /Stop if unsupported options selected/],
  'exempts-calico-from-blocks': [CHECKS, /desired node count\."\s+when:[^:]*!= 'calico'/],
  'exempts-none-from-max-pods': [CHECKS, /not in \['calico', 'none'\]/],
  'checks-version-checksum': [CHECKS, /kube_version in kubeadm_checksums/],
  'fixes-checksum-tables': [/vars\/main\/checksums\.yml$/, /kubelet_checksums/],
  'needs-external-cloud': [CHECKS, /that: cloud_provider (== |in \["", )'external'/],
  'dashboard-needs-rbac': [CHECKS, /RBAC is not enabled when dashboard/],
  'oci-needs-rbac': [CHECKS, /RBAC is not enabled when OCI/],
  'refuses-admission-commas': [CHECKS, /',' not in kube_apiserver_enable_admission_plugins/],
  'refuses-master-tag': [CHECKS, /'master' not in ansible_run_tags/],
  'removal-needs-node': [/remove.node\.yml$/, /- node is defined/],
  'reads-etcd-kubeadm-switch': [/\/tasks\//, /Set `etcd_deployment_type` to "kubeadm"/],
  'azure-needs-vxlan': [CALICO, /cloud_provider == 'azure'/],
  'cluster-id-is-address': [CALICO, /cluster_id is ansible\.utils\.ipv4/],
  'checks-hubble-buffer': [CILIUM, /cilium_hubble_event_buffer_capacity in/],
  'checks-cilium-gateway': [CILIUM, /gateway_api_version is version\('1\.5\.0'/],
  'installs-cilium-chart': [/cilium\/templates\/values\.yaml\.j2$/, /kubeProxyReplacement/],
  'cilium-wants-root': [/cilium\.md$/, /kube_owner: root/],
  'cilium-needs-root': [CHECKS, /kube_owner == 'root'/],
  'needs-metallb-range': [METALLB, /metallb_ip_range is mandatory/],
  'needs-top-level-peers': [METALLB, /metallb_config\.metallb_peers is not defined/],
  'reads-metallb-pools': [/metallb\/templates\//, /metallb_config\.address_pools/],
  'exempts-removed-proxy': [METALLB, /not kube_proxy_remove/],
  'checks-kube-vip-source': [KUBE_VIP, /only one of kube_vip_bgp_sourceip/],
  'lists-kubeadm-patches': [/\/tasks\//, /loop: "\{\{ kubeadm_patches \}\}"/],
  'maps-kubeadm-patches': [/\/tasks\//, /kubeadm_patches\.enabled/],
  'writes-etc-hosts': [/etchosts\.yml$/, /apiserver_loadbalancer_domain_name/],
  'names-balancer-by-address': [DEFAULTS, /^apiserver_loadbalancer_domain_name:.*loadbalancer_apiserver\.address/m],
  'includes-plugin-by-name': [/network_plugin\/tasks\/main\.yml$/, /network_plugin\/\{\{ kube_network_plugin/],
  'gates-reservations': [/kubelet-config\.v1beta1/, /if kube_reserved.*\nkubeReservedCgroup.*\nkubeReserved:/],
  'has-containerd-2': [/containerd\/templates\/config-v1\.toml\.j2$/, /containerd_registry_auth/],
  'upgrades-to-etcd-3.6': [/clean_v2_store\.yml$/, /3\.5\.26/],
};

export function textOf(files, path) {
  return files.flatMap((file) => (path.test(file.path) ? file.text : [])).join('\n');
}

export function traitsOf(files) {
  return Object.keys(PROBES).filter((name) => PROBES[name][1].test(textOf(files, PROBES[name][0])));
}
