// Written by scripts/update-component-flags.ts from Kubernetes 1.20, 1.22, 1.23, 1.24, 1.25, 1.29, 1.30, 1.31, 1.32, 1.33, 1.34.

export type FlagType = 'boolean' | 'duration' | 'integer' | 'ports' | 'text';

/** Each program's flags by type in the newest release, with spaces between the names. */
export const FLAGS: Readonly<Record<string, Partial<Record<FlagType, string>>>> = {
  'kube-apiserver': {
    text: 'admission-control admission-control-config-file advertise-address allow-metric-labels allow-metric-labels-manifest api-audiences audit-log-batch-throttle-qps audit-log-format audit-log-mode audit-log-path audit-log-version audit-policy-file audit-webhook-batch-throttle-qps audit-webhook-config-file audit-webhook-mode audit-webhook-version authentication-config authentication-token-webhook-config-file authentication-token-webhook-version authorization-config authorization-mode authorization-policy-file authorization-webhook-config-file authorization-webhook-version bind-address cert-dir client-ca-file cors-allowed-origins debug-socket-path disable-admission-plugins disabled-metrics egress-selector-config-file emulated-version enable-admission-plugins encryption-provider-config endpoint-reconciler-type etcd-cafile etcd-certfile etcd-keyfile etcd-prefix etcd-servers etcd-servers-overrides external-hostname feature-gates goaway-chance kubelet-certificate-authority kubelet-client-certificate kubelet-client-key kubelet-preferred-address-types log-json-info-buffer-size log-text-info-buffer-size logging-format oidc-ca-file oidc-client-id oidc-groups-claim oidc-groups-prefix oidc-issuer-url oidc-required-claim oidc-signing-algs oidc-username-claim oidc-username-prefix peer-advertise-ip peer-advertise-port peer-ca-file proxy-client-cert-file proxy-client-key-file requestheader-allowed-names requestheader-client-ca-file requestheader-extra-headers-prefix requestheader-group-headers requestheader-uid-headers requestheader-username-headers runtime-config service-account-issuer service-account-jwks-uri service-account-key-file service-account-signing-endpoint service-account-signing-key-file service-cluster-ip-range show-hidden-metrics-for-version storage-backend storage-media-type strict-transport-security-directives tls-cert-file tls-cipher-suites tls-min-version tls-private-key-file tls-sni-cert-key token-auth-file tracing-config-file v version vmodule watch-cache-sizes',
    boolean:
      'aggregator-reject-forwarding-redirect allow-privileged anonymous-auth audit-log-batch-throttle-enable audit-log-compress audit-log-truncate-enabled audit-webhook-batch-throttle-enable audit-webhook-truncate-enabled contention-profiling disable-http2-serving emulation-forward-compatible enable-aggregator-routing enable-bootstrap-token-auth enable-garbage-collector enable-logs-handler enable-priority-and-fairness encryption-provider-config-automatic-reload help log-json-split-stream log-text-split-stream permit-address-sharing permit-port-sharing profiling runtime-config-emulation-forward-compatible service-account-extend-token-expiration service-account-lookup shutdown-send-retry-after watch-cache',
    duration:
      'audit-log-batch-max-wait audit-webhook-batch-max-wait audit-webhook-initial-backoff authentication-token-webhook-cache-ttl authorization-webhook-cache-authorized-ttl authorization-webhook-cache-unauthorized-ttl coordinated-leadership-lease-duration coordinated-leadership-renew-deadline coordinated-leadership-retry-period etcd-compaction-interval etcd-count-metric-poll-period etcd-db-metric-poll-interval etcd-healthcheck-timeout etcd-readycheck-timeout event-ttl kubelet-timeout livez-grace-period log-flush-frequency request-timeout service-account-max-token-expiration shutdown-delay-duration shutdown-watch-termination-grace-period storage-initialization-timeout',
    integer:
      'audit-log-batch-buffer-size audit-log-batch-max-size audit-log-batch-throttle-burst audit-log-maxage audit-log-maxbackup audit-log-maxsize audit-log-truncate-max-batch-size audit-log-truncate-max-event-size audit-webhook-batch-buffer-size audit-webhook-batch-max-size audit-webhook-batch-throttle-burst audit-webhook-truncate-max-batch-size audit-webhook-truncate-max-event-size default-not-ready-toleration-seconds default-unreachable-toleration-seconds delete-collection-workers http2-max-streams-per-connection kubernetes-service-node-port lease-reuse-duration-seconds max-connection-bytes-per-sec max-mutating-requests-inflight max-requests-inflight min-request-timeout secure-port',
    ports: 'service-node-port-range',
  },
  'kube-controller-manager': {
    boolean:
      'allocate-node-cidrs authentication-skip-lookup authentication-tolerate-lookup-failure configure-cloud-routes contention-profiling disable-attach-detach-reconcile-sync disable-force-detach-on-timeout disable-http2-serving enable-dynamic-provisioning enable-garbage-collector enable-hostpath-provisioner enable-leader-migration help leader-elect log-json-split-stream log-text-split-stream permit-address-sharing permit-port-sharing profiling use-service-account-credentials',
    text: 'allow-metric-labels allow-metric-labels-manifest authentication-kubeconfig authorization-always-allow-paths authorization-kubeconfig bind-address cert-dir cidr-allocator-type client-ca-file cloud-config cloud-provider cluster-cidr cluster-name cluster-signing-cert-file cluster-signing-key-file cluster-signing-kube-apiserver-client-cert-file cluster-signing-kube-apiserver-client-key-file cluster-signing-kubelet-client-cert-file cluster-signing-kubelet-client-key-file cluster-signing-kubelet-serving-cert-file cluster-signing-kubelet-serving-key-file cluster-signing-legacy-unknown-cert-file cluster-signing-legacy-unknown-key-file controllers disabled-metrics emulated-version external-cloud-volume-plugin feature-gates flex-volume-plugin-dir horizontal-pod-autoscaler-tolerance kube-api-content-type kube-api-qps kubeconfig leader-elect-resource-lock leader-elect-resource-name leader-elect-resource-namespace leader-migration-config log-json-info-buffer-size log-text-info-buffer-size logging-format master node-eviction-rate pv-recycler-pod-template-filepath-hostpath pv-recycler-pod-template-filepath-nfs requestheader-allowed-names requestheader-client-ca-file requestheader-extra-headers-prefix requestheader-group-headers requestheader-uid-headers requestheader-username-headers root-ca-file secondary-node-eviction-rate service-account-private-key-file service-cluster-ip-range show-hidden-metrics-for-version tls-cert-file tls-cipher-suites tls-min-version tls-private-key-file tls-sni-cert-key unhealthy-zone-threshold v version vmodule',
    duration:
      'attach-detach-reconcile-sync-period authentication-token-webhook-cache-ttl authorization-webhook-cache-authorized-ttl authorization-webhook-cache-unauthorized-ttl cluster-signing-duration controller-start-interval endpoint-updates-batch-period endpointslice-updates-batch-period horizontal-pod-autoscaler-cpu-initialization-period horizontal-pod-autoscaler-downscale-stabilization horizontal-pod-autoscaler-initial-readiness-delay horizontal-pod-autoscaler-sync-period leader-elect-lease-duration leader-elect-renew-deadline leader-elect-retry-period legacy-service-account-token-clean-up-period log-flush-frequency min-resync-period mirroring-endpointslice-updates-batch-period namespace-sync-period node-monitor-grace-period node-monitor-period node-startup-grace-period pvclaimbinder-sync-period resource-quota-sync-period route-reconciliation-period',
    integer:
      'concurrent-cron-job-syncs concurrent-daemonset-syncs concurrent-deployment-syncs concurrent-endpoint-syncs concurrent-ephemeralvolume-syncs concurrent-gc-syncs concurrent-horizontal-pod-autoscaler-syncs concurrent-job-syncs concurrent-namespace-syncs concurrent-rc-syncs concurrent-replicaset-syncs concurrent-resource-quota-syncs concurrent-service-endpoint-syncs concurrent-service-syncs concurrent-serviceaccount-token-syncs concurrent-statefulset-syncs concurrent-ttl-after-finished-syncs concurrent-validating-admission-policy-status-syncs http2-max-streams-per-connection kube-api-burst large-cluster-size-threshold max-endpoints-per-slice mirroring-concurrent-service-endpoint-syncs mirroring-max-endpoints-per-subset node-cidr-mask-size node-cidr-mask-size-ipv4 node-cidr-mask-size-ipv6 pv-recycler-increment-timeout-nfs pv-recycler-minimum-timeout-hostpath pv-recycler-minimum-timeout-nfs pv-recycler-timeout-increment-hostpath secure-port terminated-pod-gc-threshold',
  },
  'kube-scheduler': {
    text: 'allow-metric-labels allow-metric-labels-manifest authentication-kubeconfig authorization-always-allow-paths authorization-kubeconfig bind-address cert-dir client-ca-file config disabled-metrics emulated-version feature-gates kube-api-content-type kube-api-qps kubeconfig leader-elect-resource-lock leader-elect-resource-name leader-elect-resource-namespace log-json-info-buffer-size log-text-info-buffer-size logging-format master requestheader-allowed-names requestheader-client-ca-file requestheader-extra-headers-prefix requestheader-group-headers requestheader-uid-headers requestheader-username-headers show-hidden-metrics-for-version tls-cert-file tls-cipher-suites tls-min-version tls-private-key-file tls-sni-cert-key v version vmodule write-config-to',
    boolean:
      'authentication-skip-lookup authentication-tolerate-lookup-failure contention-profiling disable-http2-serving help leader-elect log-json-split-stream log-text-split-stream permit-address-sharing permit-port-sharing profiling',
    integer: 'http2-max-streams-per-connection kube-api-burst secure-port',
    duration:
      'authentication-token-webhook-cache-ttl authorization-webhook-cache-authorized-ttl authorization-webhook-cache-unauthorized-ttl leader-elect-lease-duration leader-elect-renew-deadline leader-elect-retry-period log-flush-frequency pod-max-in-unschedulable-pods-duration',
  },
  kubelet: {
    text: 'address allowed-unsafe-sysctls authorization-mode boot-id-file bootstrap-kubeconfig cert-dir cgroup-driver cgroup-root client-ca-file cloud-provider cluster-dns cluster-domain config config-dir container-hints container-log-max-size container-runtime-endpoint containerd containerd-namespace cpu-manager-policy cpu-manager-policy-options enforce-node-allocatable event-storage-age-limit event-storage-event-limit eviction-hard eviction-minimum-reclaim eviction-soft eviction-soft-grace-period experimental-mounter-path feature-gates hairpin-mode healthz-bind-address hostname-override image-credential-provider-bin-dir image-credential-provider-config image-service-endpoint kube-api-content-type kube-reserved kube-reserved-cgroup kubeconfig kubelet-cgroups lock-file log-json-info-buffer-size log-text-info-buffer-size logging-format machine-id-file manifest-url manifest-url-header memory-manager-policy node-ip node-labels pod-cidr pod-infra-container-image pod-manifest-path provider-id qos-reserved register-with-taints reserved-cpus reserved-memory resolv-conf root-dir runtime-cgroups seccomp-default storage-driver-db storage-driver-host storage-driver-password storage-driver-table storage-driver-user system-cgroups system-reserved system-reserved-cgroup tls-cert-file tls-cipher-suites tls-min-version tls-private-key-file topology-manager-policy topology-manager-policy-options topology-manager-scope v version vmodule volume-plugin-dir',
    boolean:
      'anonymous-auth authentication-token-webhook cgroups-per-qos contention-profiling cpu-cfs-quota enable-controller-attach-detach enable-debugging-handlers enable-load-reader enable-server exit-on-lock-contention experimental-allocatable-ignore-eviction fail-cgroupv1 fail-swap-on help kernel-memcg-notification local-storage-capacity-isolation log-cadvisor-usage log-json-split-stream log-text-split-stream make-iptables-util-chains protect-kernel-defaults register-node rotate-certificates rotate-server-certificates runonce serialize-image-pulls storage-driver-secure',
    integer:
      'application-metrics-count-limit container-log-max-files event-burst event-qps eviction-max-pod-grace-period healthz-port image-gc-high-threshold image-gc-low-threshold kube-api-burst kube-api-qps max-open-files max-pods maximum-dead-containers maximum-dead-containers-per-container node-status-max-images oom-score-adj pod-max-pids pods-per-core port read-only-port registry-burst registry-qps',
    duration:
      'authentication-token-webhook-cache-ttl authorization-webhook-cache-authorized-ttl authorization-webhook-cache-unauthorized-ttl cpu-cfs-quota-period cpu-manager-reconcile-period eviction-pressure-transition-period file-check-frequency global-housekeeping-interval housekeeping-interval http-check-frequency log-flush-frequency minimum-container-ttl-duration minimum-image-ttl-duration node-status-update-frequency runtime-request-timeout storage-driver-buffer-duration streaming-connection-idle-timeout sync-frequency volume-stats-agg-period',
  },
  'kube-proxy': {
    text: 'bind-address boot-id-file cluster-cidr config detect-local-mode feature-gates healthz-bind-address hostname-override ipvs-exclude-cidrs ipvs-scheduler kube-api-content-type kube-api-qps kubeconfig log-json-info-buffer-size log-text-info-buffer-size logging-format machine-id-file master metrics-bind-address nodeport-addresses pod-bridge-interface pod-interface-name-prefix proxy-mode show-hidden-metrics-for-version v version vmodule write-config-to',
    boolean:
      'bind-address-hard-fail cleanup conntrack-tcp-be-liberal help init-only iptables-localhost-nodeports ipvs-strict-arp log-json-split-stream log-text-split-stream masquerade-all profiling',
    duration:
      'config-sync-period conntrack-tcp-timeout-close-wait conntrack-tcp-timeout-established conntrack-udp-timeout conntrack-udp-timeout-stream iptables-min-sync-period iptables-sync-period ipvs-min-sync-period ipvs-sync-period ipvs-tcp-timeout ipvs-tcpfin-timeout ipvs-udp-timeout log-flush-frequency',
    integer: 'conntrack-max-per-core conntrack-min iptables-masquerade-bit kube-api-burst oom-score-adj',
  },
};

export const ADMISSION_PLUGINS =
  'AlwaysAdmit AlwaysDeny AlwaysPullImages CertificateApproval CertificateSigning CertificateSubjectRestriction ClusterTrustBundleAttest DefaultIngressClass DefaultStorageClass DefaultTolerationSeconds DenyServiceExternalIPs EventRateLimit ExtendedResourceToleration ImagePolicyWebhook LimitPodHardAntiAffinityTopology LimitRanger MutatingAdmissionPolicy MutatingAdmissionWebhook NamespaceAutoProvision NamespaceExists NamespaceLifecycle NodeRestriction OwnerReferencesPermissionEnforcement PersistentVolumeClaimResize PodNodeSelector PodSecurity PodTolerationRestriction PodTopologyLabels Priority ResourceQuota RuntimeClass ServiceAccount StorageObjectInUseProtection TaintNodesByCondition ValidatingAdmissionPolicy ValidatingAdmissionWebhook';

/** Names by the first of those releases that refuses them. */
export type Removals = Readonly<Record<string, string>>;

export const REMOVED_FLAGS: Readonly<Record<string, Removals>> = {
  'kube-apiserver': {
    '1.24': 'experimental-logging-sanitization',
    '1.29':
      'add-dir-header alsologtostderr identity-lease-duration-seconds identity-lease-renew-interval-seconds log-backtrace-at log-dir log-file log-file-max-size logtostderr master-service-namespace one-output skip-headers skip-log-headers stderrthreshold',
    '1.31': 'cloud-provider-gce-l7lb-src-cidrs',
    '1.33': 'cloud-config cloud-provider',
  },
  'kube-controller-manager': {
    '1.24': 'address deployment-controller-sync-period experimental-logging-sanitization port',
    '1.29':
      'add-dir-header alsologtostderr enable-taint-manager log-backtrace-at log-dir log-file log-file-max-size logtostderr one-output pod-eviction-timeout skip-headers skip-log-headers stderrthreshold',
    '1.31': 'volume-host-allow-local-loopback volume-host-cidr-denylist',
  },
  'kube-scheduler': {
    '1.22': 'algorithm-provider hard-pod-affinity-symmetric-weight scheduler-name',
    '1.23': 'policy-config-file policy-configmap policy-configmap-namespace use-legacy-policy-config',
    '1.24': 'address experimental-logging-sanitization port',
    '1.29':
      'add-dir-header alsologtostderr lock-object-name lock-object-namespace log-backtrace-at log-dir log-file log-file-max-size logtostderr one-output skip-headers skip-log-headers stderrthreshold',
  },
  kubelet: {
    '1.22': 'chaos-chance enable-cadvisor-json-endpoints redirect-container-streaming',
    '1.23': 'experimental-bootstrap-kubeconfig seccomp-profile-root',
    '1.24':
      'cni-bin-dir cni-cache-dir cni-conf-dir docker docker-endpoint docker-env-metadata-whitelist docker-only docker-root docker-tls docker-tls-ca docker-tls-cert docker-tls-key dynamic-config-dir experimental-check-node-capabilities-before-mount experimental-logging-sanitization image-pull-progress-deadline network-plugin network-plugin-mtu non-masquerade-cidr really-crash-for-testing',
    '1.25': 'experimental-kernel-memcg-notification',
    '1.29':
      'add-dir-header alsologtostderr container-runtime log-backtrace-at log-dir log-file log-file-max-size logtostderr master-service-namespace one-output skip-headers skip-log-headers stderrthreshold',
    '1.30': 'azure-container-registry-config',
    '1.31': 'iptables-drop-bit iptables-masquerade-bit keep-terminated-pod-volumes',
    '1.34': 'cloud-config register-schedulable',
  },
  'kube-proxy': {
    '1.29':
      'add-dir-header alsologtostderr log-backtrace-at log-dir log-file log-file-max-size logtostderr one-output skip-headers skip-log-headers stderrthreshold udp-timeout',
    '1.31': 'proxy-port-range',
  },
};

export const REMOVED_GATES: Removals = {
  '1.22':
    'BalanceAttachedNodeVolumes CRIContainerLogRotation CSIMigrationAWSComplete CSIMigrationAzureDiskComplete CSIMigrationAzureFileComplete CSIMigrationGCEComplete CSIMigrationOpenStackComplete CSIMigrationvSphereComplete LegacyNodeRoleBehavior NodeDisruptionExclusion RootCAConfigMap RunAsGroup ServiceNodeExclusion ServiceTopology',
  '1.23':
    'AllowInsecureBackendProxy BoundServiceAccountTokenVolume CronJobControllerV2 ServiceAccountIssuerDiscovery Sysctls',
  '1.24':
    'HugePageStorageMediumSize ImmutableEphemeralVolumes SetHostnameAsFQDN ValidateProxyRedirects WarningHeaders csiMigrationRBD',
  '1.25':
    'CSIServiceAccountToken CSIVolumeFSGroupPolicy ConfigurableFSGroupPolicy EndpointSlice EndpointSliceNodeName EndpointSliceProxying GenericEphemeralVolume IPv6DualStack IngressClassNamespacedParams PodDisruptionBudget TTLAfterFinished WindowsEndpointSliceProxying',
  '1.29':
    'CSIInlineVolume CSIMigration CSIMigrationAWS CSIMigrationAzureDisk CSIMigrationGCE CSIMigrationOpenStack CSIMigrationvSphere CSIStorageCapacity CSRDuration ControllerManagerLeaderMigration CronJobTimeZone DaemonSetUpdateSurge DefaultPodTopologySpread DelegateFSGroupToCSIDriver DevicePlugins DisableAcceleratorUsageMetrics DownwardAPIHugePages DynamicKubeletConfig EndpointSliceTerminatingCondition EphemeralContainers ExpandCSIVolumes ExpandInUsePersistentVolumes ExpandPersistentVolumes GRPCContainerProbe IdentifyPodOS IndexedJob JobMutableNodeSchedulingDirectives JobTrackingWithFinalizers KubeletCredentialProviders LegacyServiceAccountTokenNoAutoGeneration LocalStorageCapacityIsolation MixedProtocolLBService MultiCIDRRangeAllocator NetworkPolicyEndPort NetworkPolicyStatus NonPreemptingPriority OpenAPIV3 PodAffinityNamespaceSelector PodHasNetworkCondition PodOverhead PodSecurity PreferNominatedNode ProbeTerminationGracePeriod RetroactiveDefaultStorageClass SeccompDefault ServiceIPStaticSubrange ServiceInternalTrafficPolicy ServiceLBNodePortControl ServiceLoadBalancerClass StatefulSetMinReadySeconds SuspendJob TopologyManager UserNamespacesStatelessPodsSupport WindowsHostProcessContainers',
  '1.30':
    'CSIMigrationAzureFile ExpandedDNSConfig ExperimentalHostUserNamespaceDefaulting IPTablesOwnershipCleanup KubeletPodResources KubeletPodResourcesGetAllocatable ProxyTerminatingEndpoints RemoveSelfLink SecurityContextDeny',
  '1.31':
    'APIPriorityAndFairness CSIMigrationRBD CSINodeExpandSecret CustomResourceValidationExpressions InTreePluginAWSUnregister InTreePluginAzureDiskUnregister InTreePluginAzureFileUnregister InTreePluginGCEUnregister InTreePluginOpenStackUnregister InTreePluginRBDUnregister InTreePluginvSphereUnregister JobReadyPods ReadWriteOncePod',
  '1.32':
    'CloudDualStackNodeIPs DRAControlPlaneController HPAContainerMetrics KMSv2 LegacyServiceAccountTokenCleanUp MinDomainsInPodTopologySpread NewVolumeManagerReconstruction NodeOutOfServiceVolumeDetach PodHostIPs ServerSideApply ServerSideFieldValidation StableLoadBalancerNodeSet ValidatingAdmissionPolicy ZeroLimitedNominalConcurrencyShares',
  '1.33':
    'APIListChunking AdmissionWebhookMatchConditions AggregatedDiscoveryEndpoint AppArmor AppArmorFields CPUManager DisableCloudProviders DisableKubeletCloudCredentialProviders EfficientWatchResumption JobPodFailurePolicy KubeProxyDrainingTerminatingNodes PDBUnhealthyPodEvictionPolicy PersistentVolumeLastPhaseTransitionTime RemainingItemCount VolumeCapacityPriority',
  '1.34': 'DevicePluginCDIDevices ElasticIndexedJob PodDisruptionConditions StatefulSetStartOrdinal',
};
