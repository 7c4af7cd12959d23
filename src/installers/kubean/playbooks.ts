/** As read from pkg/util/entrypoint/entrypoint.go of kubean v0.37.0. */
const NAMES_BY_RELEASE: Readonly<Record<string, string>> = {
  '0.0.0':
    'cluster scale upgrade-cluster remove-node reset ping enable-repo disable-firewalld kubeconfig cluster-info update-hosts remove-pkgs',
  '0.4.5': 'precheck',
  '0.7.2': 'renew-certs',
  '0.12.1': 'config-for-kube-vip',
  '0.13.6': 'config-insecure-registry enable-nf-conntrack',
  '0.13.10': 'mount-xfs-pquota',
  '0.16.1': 'set-containerd-registry-mirror',
  '0.16.2': 'disable-kernel-unattended-upgrade',
  '0.17.3': 'config-docker-cgroup-driver-for-kylinSP2',
  '0.22.2': 'facts',
  '0.23.4': 'ensure-kube-resolv-conf',
  '0.27.0': 'rh8-compat',
  '0.27.2': 'strip-kylin-version',
};

/** The playbooks that the operator accepts as built in, each with the first release that does. */
export const BUILT_IN_PLAYBOOKS: ReadonlyMap<string, string> = new Map(
  Object.entries(NAMES_BY_RELEASE).flatMap(([release, names]) =>
    names.split(' ').map((name) => [`${name}.yml`, release]),
  ),
);

/** Those that install or upgrade Kubernetes with the cluster's variables. */
export const DEPLOYING_PLAYBOOKS: readonly string[] = ['cluster.yml', 'scale.yml', 'upgrade-cluster.yml'];
