import { also, testRule } from '../../support/rule-tester.js';
import { copyOf, finding, given, hosts, HOSTS, inventoryOf, on, patchesUpTo, VARIABLES, VAULT } from './support.js';

const reading = (name) => ({ 'site.yml': `- hosts: all\n  tasks:\n    - debug: { msg: "{{ ${name} }}" }\n` });
const COPY = copyOf('kubespray', patchesUpTo('1.32.11', '1.33.7', '1.34.3'), '2.30.0');

testRule('kubespray/removed-variable', {
  valid: {
    'a switch that is off, with its settings': on('2.31.0', 'dashboard_enabled: false', 'dashboard_replicas: 2'),
    'an empty value': given('containerd_insecure_registries: {}'),
    'the last release that reads it': given('ingress_nginx_enabled: true'),
    'an unknown release': on(undefined, 'ingress_nginx_enabled: true'),
    'a release before the tables': on('2.19.0', 'ingress_nginx_enabled: true'),
    "the owner's own use": { ...on('2.31.0', 'ingress_nginx_enabled: true'), ...reading('ingress_nginx_enabled') },
    'a plugin that is not in use': given('weave_mtu: 1400', 'cilium_tofqdns_enable_poller: true'),
    'a variable that the release refuses': also(
      ['kubespray/refused-variable'],
      on('2.28.0', 'etcd_kubeadm_enabled: true'),
    ),
  },
  invalid: {
    'a feature, once and at its switch': finding(
      'warning',
      on('2.31.0', 'dashboard_replicas: 2', 'dashboard_enabled: true'),
      2,
    ),
    'a variable with a successor': {
      ...finding('warning', on('2.24.0', 'containerd_registries:', '  docker.io: https://mirror.example.com'), 1),
      help: /2\.23\.3.*containerd_registries_mirrors/,
    },
    'a switch that was refused and is now ignored': finding('warning', given('etcd_kubeadm_enabled: true'), 1),
    'a release that kube_version suggests': finding(
      'warning',
      on(undefined, 'kube_version: 1.33.5', 'krew_enabled: true'),
      2,
    ),
    'a dead name that the sample still offers': finding(
      'notice',
      given('containerd_debian_repo_base_url: https://mirror.example.com'),
      1,
    ),
    'the old default': also(
      ['kubespray/metallb-unused', 'kubespray/strict-arp'],
      finding('notice', given('metallb_enabled: true', 'metallb_protocol: layer2'), 2),
    ),
    'a preview, whatever the copy in the repository reads': {
      ...finding('warning', { ...on(undefined, 'ingress_nginx_enabled: true'), ...COPY }, 1),
      options: { installer: ['kubespray@2.31.0'] },
    },
  },
});

testRule('kubespray/variable-too-new', {
  valid: {
    'a switch that is off': on('2.27.0', 'ipv6_stack: false'),
    'the later default': on('2.27.0', 'ipv4_stack: true'),
    'an unknown release': on(undefined, 'kube_version: v1.29.5', 'ipv6_stack: true'),
  },
  invalid: {
    'a later add-on': { ...finding('warning', on('2.24.0', 'gateway_api_enabled: true'), 1), help: '2.26.0' },
  },
});

const typo = (line, meant) => finding('warning', given(line), 1, `did you mean ${meant}?`);

testRule('kubespray/misspelt-variable', {
  valid: {
    'an empty value': given('upstream_dns_server: []'),
    'no word in common': given('container_packages: [podman]'),
    'another program with a short name': given('cron_enabled: true', 'ddns_domain: example.com'),
    'a common phrase in the other number': given('ntp_server: 10.0.0.1', 'containerd_packages: [a]'),
    'a name with no near match': given('backup_schedule: daily'),
    'another short word': given('sftp_enabled: true', 'kube_vip_ndp_enabled: true'),
    'other words': given('calico_cni_binary_checksums: {}'),
    'the next of a series': given('kube_pods_subnet2: 10.64.0.0/16'),
    'capitals, as for the environment': given('HELM_VERSION: 3.18.4'),
    'a name of another release': given('containerd_registries: {}'),
    'a name that a variable reads': given('kube_pod_subnet: 10.64.0.0/16', 'kube_pods_subnet: "{{ kube_pod_subnet }}"'),
    'a name that a playbook reads': { ...given('kube_pod_subnet: 10.64.0.0/16'), ...reading('kube_pod_subnet') },
    'a short name that other machines share': hosts({ backup: ['nas'] }, 'helm_enable: true'),
    'a release before the tables': on('2.16.0', 'kube_pod_subnet: 10.64.0.0/16'),
  },
  invalid: {
    'a slip in "kube"': typo('kub_proxy_mode: ipvs', 'kube_proxy_mode'),
    'a long name in the other number': typo('upstream_dns_server: [10.0.0.1]', 'upstream_dns_servers'),
    'a missing letter': {
      ...typo('helm_enable: true', 'helm_enabled'),
      fixed: { [VARIABLES]: 'helm_enabled: true\n' },
    },
    'swapped letters': typo('kube_vpi_enabled: true', 'kube_vip_enabled'),
    'a missing underscore': typo('kubevip_address: 10.0.0.10', 'kube_vip_address'),
    'two typos in a long word': typo('suplementary_adresses_in_ssl_keys: [a]', 'supplementary_addresses_in_ssl_keys'),
    'a slip on every host, once': finding(
      'warning',
      hosts({ kube_node: ['w1 acces_ip=10.0.0.21', 'w2 acces_ip=10.0.0.22'] }),
      `${HOSTS}:12`,
    ),
  },
});

const MAPPING = 'kubeadm_patches: { enabled: false }';

testRule('kubespray/kubeadm-patches', {
  valid: {
    'a mapping up to 2.26': on('2.26.0', MAPPING),
    'an empty mapping': given('kubeadm_patches: {}'),
    'an unknown release': on(undefined, MAPPING),
  },
  invalid: {
    'a mapping from 2.27': finding('error', given(MAPPING), 1),
    'a list up to 2.26': finding('error', on('2.25.0', 'kubeadm_patches: []'), 1),
    'a release that kube_version suggests': finding('warning', on(undefined, MAPPING, 'kube_version: 1.33.5'), 1),
  },
});

const URL = 'kubeadm_download_url: "https://mirror.example.com/{{ kubeadm_version }}/kubeadm"';

testRule('kubespray/removed-reference', {
  valid: {
    'a release that defines it': on('2.25.0', URL),
    "the owner's definition": given(URL, 'kubeadm_version: v1.33.7'),
    'a default': given(URL.replace('kubeadm_version', 'kubeadm_version | default(kube_version)')),
    'a value that is gone too': given('krew_download_url: "https://mirror.example.com/{{ krew_version }}"'),
  },
  invalid: {
    "kubeadm's URL": finding('error', given(URL), 1),
    'a value that may never be read': finding('warning', given(URL.replace('kubeadm_download', 'helm_download')), 1),
  },
});

const download = (tool, version) => `${tool}_download_url: "https://mirror.example.com/${version}/file"`;

testRule('kubespray/download-url', {
  valid: {
    'no v up to 2.27': on('2.27.0', download('kubelet', '{{ kube_version }}')),
    'a version that never had one': given(download('crun', '{{ crun_version }}')),
    'an unknown release': on(undefined, download('kubelet', '{{ kube_version }}')),
  },
  invalid: {
    'several in a file, once': finding(
      'warning',
      given(download('kubelet', '{{ kube_version }}'), download('cni', '{{ cni_version }}')),
      1,
    ),
    'a v too many': finding('warning', on('2.27.0', download('etcd', 'v{{ etcd_version }}')), 1, 'has one already'),
  },
});

const FILES = 'files_repo: https://mirror.example.com';

testRule('kubespray/unused-mirror', {
  valid: {
    'the address written out': given(FILES, 'github_url: https://mirror.example.com/github.com'),
    'an encrypted file beside it': { ...given(FILES), 'inventory/group_vars/k8s_cluster.yml': VAULT },
  },
  invalid: {
    'a registry': finding('warning', given('registry_host: registry.example.com'), 1),
    'a use in a comment': finding('warning', given(FILES, '# github_url: "{{ files_repo }}/github.com"'), 1),
  },
});

const AUTH = 'containerd_registry_auth: [{ registry: registry.example.com }]';
const INSECURE = 'docker_insecure_registries: [registry.example.com]';

testRule('kubespray/ignored-setting', {
  valid: {
    'a table of checksums up to 2.27': on('2.27.0', 'kubelet_checksums: { amd64: { v1.31.99: abc } }'),
    'credentials up to 2.27': on('2.27.0', AUTH),
    'credentials for containerd 1': on('2.28.0', AUTH, 'containerd_version: 1.7.27'),
    'credentials that the owner passes on': given(AUTH, 'containerd_extra_args: "{{ containerd_registry_auth }}"'),
    "Docker's registries with Docker": given(INSECURE, 'container_manager: docker'),
    'registries for both runtimes': given(INSECURE, 'containerd_registries_mirrors: []'),
    'a reservation that needs no switch': given('kube_memory_reserved: 1Gi'),
    'a reservation with its switch': on('2.24.0', 'kube_memory_reserved: 1Gi', 'kube_reserved: true'),
  },
  invalid: {
    'a table of checksums from 2.28': finding('warning', given('kubelet_checksums: { amd64: { 1.34.99: abc } }'), 1),
    'credentials for containerd 2': finding('warning', given(AUTH), 1),
    "Docker's registries with containerd": finding('warning', given(INSECURE), 1),
    'reservations without their switch, once': finding(
      'warning',
      on('2.24.0', 'kube_cpu_reserved: 1', 'kube_memory_reserved: 1Gi'),
      1,
    ),
  },
});

const inCluster = (text, files) => ({ ...files, 'inventory/group_vars/k8s_cluster.yml': `${text}\n` });

testRule('kubespray/shadowed-setting', {
  valid: {
    'an override that is no default': also(
      ['kubespray/cilium-owner'],
      inCluster('kube_network_plugin: cilium', given('kube_network_plugin: flannel')),
    ),
    'the same value twice': inCluster('helm_enabled: false', given('helm_enabled: false')),
  },
  invalid: { 'an add-on': finding('warning', inCluster('helm_enabled: false', given('helm_enabled: true')), 1) },
});

const OIDC = ['kube_oidc_auth: true', 'kube_oidc_url: https://login.example.com', 'kube_oidc_client_id: kubernetes'];
const AUTHORITY = 'kube_oidc_ca_file: "{{ kube_cert_dir }}/ca.pem"';

testRule('kubespray/incomplete-oidc', {
  valid: {
    'a switch that is turned off': given('kube_oidc_auth: false', ...OIDC.slice(1)),
    'an authority that is supplied': given(...OIDC, AUTHORITY, 'kube_oidc_ca_cert: YWJj'),
  },
  invalid: {
    'no client': finding('warning', given(...OIDC.slice(0, 2)), 1, 'kube_oidc_client_id'),
    "the sample's authority": finding('warning', given(...OIDC, AUTHORITY), 4),
  },
});

testRule('kubespray/node-label', {
  valid: {
    'roles, numbers, switches and empty values': given(
      'node_labels: { node-role.kubernetes.io/edge: "", rack: 7, gpu: true, spare: }',
    ),
    'a fact': given('node_labels: { arch: "{{ ansible_architecture }}" }'),
    'a host that is only in etcd': {
      ...hosts({ etcd: ['e1'] }),
      'inventory/host_vars/e1.yml': 'node_labels: { a/b/c: d }\n',
    },
  },
  invalid: {
    'a key with two slashes': finding('error', given('node_labels:', '  a/b/c: d'), 2, 'key'),
    'a value with a space': finding('error', given('node_labels:', '  site: hall two'), 2, 'value'),
  },
});

testRule('kubespray/node-taint', {
  valid: {
    'each form': given(
      'node_taints: ["a=b:NoExecute", "example.com/c:NoSchedule", "d=:PreferNoSchedule", "e:NoSchedule-"]',
    ),
  },
  invalid: { 'an effect in lower case': finding('error', given('node_taints:', '  - a=b:noschedule'), 2) },
});

testRule('kubespray/gpu-nodes', {
  valid: { 'a feature that is off': given('nvidia_gpu_nodes: [kube-gpu-001]') },
  invalid: {
    'a host that is gone': finding(
      'warning',
      given('nvidia_accelerator_enabled: true', 'nvidia_gpu_nodes: [w2]'),
      2,
      /no host$/,
    ),
  },
});

testRule('kubespray/reserved-quantity', {
  valid: {
    quantities: given(
      'kube_cpu_reserved: 0.5',
      'kube_memory_reserved: 256Mi',
      'system_cpu_reserved: 500m',
      'system_pid_reserved: "1000"',
    ),
  },
  invalid: {
    'a space': finding('error', given('system_memory_reserved: 1 Gi'), 1),
    'an amount that may be left out': also(
      ['kubespray/ignored-setting'],
      finding('warning', on('2.24.0', 'kube_memory_reserved: 1GB'), 1),
    ),
  },
});

const ENFORCED = 'kubelet_enforce_node_allocatable: pods, system-reserved';

testRule('kubespray/enforced-reservation', {
  valid: {
    "a cgroup of the owner's": given(ENFORCED, 'kubelet_config_extra_args: { systemReservedCgroup: /system.slice }'),
  },
  invalid: {
    'both switches, once': finding(
      'warning',
      given('kubelet_enforce_node_allocatable: kube-reserved,system-reserved'),
      1,
      'kube_reserved and system_reserved are off',
    ),
    'the other switch': finding('warning', given(ENFORCED, 'kube_reserved: true'), 1, 'system_reserved is off'),
  },
});

const GRACE = 'kubelet_shutdown_grace_period';

testRule('kubespray/shutdown-period', {
  valid: {
    'periods in different units': given(`${GRACE}: 2m`, `${GRACE}_critical_pods: 90s`),
    'equal periods': given(`${GRACE}: 20s`),
    'a period that cannot be seen': given(`${GRACE}: "{{ site_period }}"`, `${GRACE}_critical_pods: 90s`),
  },
  invalid: {
    'a whole period below the default for critical pods': finding('warning', given(`${GRACE}: 10s`), 1),
    'critical pods beyond the default period': finding('warning', given(`${GRACE}_critical_pods: 1m30s`), 1),
  },
});

testRule('kubespray/deprecated-variable', {
  valid: { 'a release with no successor': on('2.27.0', 'enable_dual_stack_networks: true') },
  invalid: { "etcd's switch": finding('notice', on('2.26.0', 'etcd_kubeadm_enabled: true'), 1) },
});

const requiring = (text, files = on('2.28.0')) => ({ ...files, 'requirements.txt': `${text}\n` });

testRule('kubespray/ansible-version', {
  valid: {
    'the package that holds the right core': requiring('ansible==9.13.0'),
    'a range': requiring('ansible>=8.0'),
    'other packages': requiring('ansible-lint==6.22.0\n# ansible==7.0.0'),
    'an image, which brings its own': requiring('ansible==7.0.0', {
      [HOSTS]: inventoryOf(),
      Makefile: 'IMAGE = quay.io/kubespray/kubespray:v2.28.0\n',
    }),
    'a release after the tables': requiring('ansible==13.0.0', on('2.99.0')),
  },
  invalid: {
    'a core that is too new': finding(
      'error',
      requiring('jmespath\nansible-core==2.17.1'),
      'requirements.txt:2',
      'below 2.17',
    ),
    'a patch that is too old': finding('error', requiring('ansible-core==2.16.2'), 'requirements.txt:1'),
    'a preview': {
      ...finding('warning', requiring('ansible==9.13.0'), 'requirements.txt:1'),
      options: { installer: ['kubespray@2.31.0'] },
    },
  },
});
