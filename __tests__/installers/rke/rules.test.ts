import { clusterWith, nodeWritten, serviceWith } from '../../../src/installers/rke/example.js';
import { testMarked } from '../../support/marked.js';

const error = { severity: 'error' } as const;
const warning = { severity: 'warning' } as const;
const ROLES = 'role: [controlplane, etcd, worker]';
const on = (version, settings) => clusterWith(`kubernetes_version: v${version}-rancher1-1\n${settings}`);
const at = (address, ...more) => nodeWritten([`address: ${address}`, 'user: rke', ROLES, ...more].join('\n'));
const PRIVATE_KEY = ['ssh_key: |', '  -----BEGIN OPENSSH PRIVATE KEY-----', `  ${'b3Bl'.repeat(16)}`];

testMarked('rke/unknown-key', {
  'a key that only holds an anchor': clusterWith(
    'x-flags: &flags\n  v: 2\nservices:\n  kubelet:\n    extra_args: *flags',
  ),
  'anything inside an embedded object': clusterWith('dns:\n  tolerations:\n    - whatever: 1'),
  'a retired key': [clusterWith('system_images:\n  wave_node: a'), { also: ['rke/retired-key'] }],
  "Rancher's spelling": [
    clusterWith('services:\n  kube_api: {} #!'),
    { ...warning, fixed: clusterWith('services:\n  kube-api: {} #!') },
  ],
  "Kubernetes' name for a service": [clusterWith('services:\n  kube-apiserver: {} #!'), { message: '"kube-api"?' }],
  'a flag beside extra_args': [serviceWith('kubelet', 'max_pods: 200 #!'), { help: 'extra_args as "max-pods"' }],
  'a key one level too high': [
    serviceWith('etcd', 's3backupconfig: {} #!'),
    { message: 'under "services.etcd.backup_config"' },
  ],
  'a typo for a key that RKE needs': [nodeWritten('address: a\nuser: rke\nroles: [controlplane, etcd] #!'), error],
});

testMarked('rke/retired-key', {
  'empty and false ones': clusterWith(
    'authentication:\n  options: {}\nservices:\n  kube-api:\n    pod_security_policy: false',
  ),
  'one with a value': clusterWith('system_images:\n  wave_node: weave:2 #!'),
});

testMarked('rke/wrong-type', {
  'numbers and booleans as text': clusterWith('services:\n  kubelet:\n    extra_args: {v: 2, a: true}', 'port: 22'),
  'the booleans of YAML 1.1': clusterWith('ssh_agent_auth: On\nignore_docker_version: y'),
  'a fraction, which is cut off': clusterWith('addon_job_timeout: 30.7'),
  'empty values': clusterWith('services:\nnetwork:\n  mtu:\nauthentication:\n  sans: [~]'),
  'a variable': clusterWith('addon_job_timeout: ${TIMEOUT}'),
  'a quoted boolean': [clusterWith('ssh_agent_auth: "true" #!'), { fixed: clusterWith('ssh_agent_auth: true #!') }],
  'a number for a boolean': clusterWith('ssh_agent_auth: 1 #!'),
  'one role without a list': nodeWritten('address: a\nuser: rke\nrole: etcd #!'),
  'a list for a flag': [
    serviceWith('kube-api', 'extra_args:', '  a: [b, c] #!'),
    { message: 'must be text, but', help: 'extra_args_array' },
  ],
  'a mapping for a variable': [serviceWith('kubelet', 'extra_env:', '  - A: b #!'), { help: 'NAME=value' }],
  'manifests that are not text': [clusterWith('addons: #!\n  kind: Namespace'), { help: 'addons: |-' }],
  'a node without its dash': { 'cluster.yml': `nodes: #!\n  address: a\n  user: rke\n  ${ROLES}\n` },
  'a number in an ingress variable': clusterWith('ingress:\n  extra_envs:\n    - name: A\n      value: [1] #!'),
});

testMarked('rke/invalid-value', {
  'empty text': clusterWith('network:\n  plugin: ""\ningress:\n  network_mode: ""'),
  'a role in other words': [
    nodeWritten('address: a\nuser: rke\nrole: [control-plane, etcd] #!'),
    { ...error, message: '"controlplane"?' },
  ],
  'a plugin that RKE lacks': [clusterWith('network:\n  plugin: cilium #!'), error],
  'an ingress mode': clusterWith('ingress:\n  network_mode: hostport #!'),
  'a port range with a colon': serviceWith('kube-api', 'service_node_port_range: 30000:32767 #!'),
  'a DNS provider': [clusterWith('dns:\n  provider: kubedns #!'), warning],
});

testMarked('rke/missing-setting', {
  'no backup': serviceWith('etcd', 'backup_config:', '  s3backupconfig: null'),
  'a user that is filled in later': nodeWritten(`address: a\nuser: \${USER}\n${ROLES}`),
  'no user': [nodeWritten(`address: a #!\n${ROLES}`), { message: 'The node "a" has no "user"' }],
  'no roles': nodeWritten('address: a\nuser: rke\ninternal_address: b\nrole: [] #!'),
  'an empty endpoint': serviceWith(
    'etcd',
    'backup_config:',
    '  s3backupconfig:',
    '    bucket_name: b',
    '    endpoint: "" #!',
  ),
  'an audit policy without a kind': [
    serviceWith('kube-api', 'audit_log:', '  configuration:', '    policy: #!', '      rules: []'),
    { also: ['rke/ignored-setting'] },
  ],
});

testMarked('rke/duplicate-key', {
  'one key in two mappings': clusterWith('ssh_key_path: a', 'ssh_key_path: b'),
  'two blocks': [clusterWith('dns:\n  provider: coredns\ndns: #!\n  options: {}'), { help: 'merges' }],
  'the same value': [clusterWith('', 'user: rke #!'), { severity: 'notice' }],
  'a node without its dash': [
    clusterWith('', 'address: 10.0.0.12 #!', 'user: rke', 'role: [worker]'),
    { help: 'new node' },
  ],
});

testMarked('rke/extra-document', {
  'an empty one': clusterWith('---\n# nothing'),
  'one with settings': clusterWith('---\ncluster_name: a #!'),
});

testMarked('rke/ssh-agent-auth', {
  'the agent and no path': clusterWith('ssh_agent_auth: true\nssh_key_path: ""'),
  'the agent and inline keys': [
    clusterWith('ssh_agent_auth: true\nssh_key_path: a', ...PRIVATE_KEY),
    { also: ['rke/literal-secret'] },
  ],
  'false on a node': clusterWith('', 'ssh_agent_auth: false'),
  'the agent and several paths': clusterWith('ssh_agent_auth: true #!\nssh_key_path: a', 'ssh_key_path: b'),
  'true on a node and the bastion only': [
    clusterWith('bastion_host:\n  address: b\n  ssh_agent_auth: true #!', 'ssh_agent_auth: true #!'),
    { also: ['rke/bastion'] },
  ],
});

testMarked('rke/ssh-key', {
  'a private key': [clusterWith('', ...PRIVATE_KEY), { also: ['rke/literal-secret'] }],
  'a path that is not in the repository': clusterWith('ssh_key_path: ~/.ssh/absent'),
  'a template': clusterWith('', 'ssh_key: "{{ key }}"'),
  'a path as the key': [clusterWith('', 'ssh_key: ~/.ssh/id_rsa #!'), error],
  'a public key': [clusterWith('', 'ssh_key: ssh-ed25519 AAAAC3Nza me #!'), error],
  'a path as the key, with the agent': [clusterWith('ssh_agent_auth: true', 'ssh_key: ./id_rsa #!'), warning],
  'a public key file': [
    clusterWith('ssh_key_path: id.pub #!'),
    { ...warning, fixed: clusterWith('ssh_key_path: id #!') },
  ],
  'homes that are not expanded': clusterWith('ssh_key_path: $HOME/id #!', 'ssh_key_path: ~rke/id #!'),
});

testMarked('rke/bastion', {
  'the empty block': clusterWith('bastion_host:\n  address: ""\n  user: ""'),
  'no user': clusterWith('bastion_host:\n  address: gate #!'),
  'no address': clusterWith('bastion_host:\n  user: jump #!'),
});

testMarked('rke/literal-secret', {
  'stand-ins': [
    clusterWith(
      'private_registries:\n  - password: changeme\n  - password: <password>\n  - password: ""\n  - password: ENC[AES256_GCM,data:a]',
    ),
    { also: ['cluster/placeholder'] },
  ],
  "a taint's key": clusterWith('', 'taints:', '  - { key: gpu, effect: NoSchedule }'),
  'a password': [
    clusterWith('private_registries:\n  - password: k7Tq2vLx9w #!'),
    { message: /^password holds a secret in plain text$/ },
  ],
  'a private key': clusterWith('', `${PRIVATE_KEY[0]} #!`, ...PRIVATE_KEY.slice(1)),
});

testMarked('rke/node-address', {
  'a name, and IPv6': at('Node_1.corp.example', 'internal_address: fd00::1', 'hostname_override: n1'),
  'one node on loopback': at('127.0.0.1 #!'),
  'a user in the address': at('rke@10.0.0.1 #!'),
  'an octet out of range': at('10.0.0.256 #!'),
  'a prefix length, a port and a socket': at(
    'a',
    'internal_address: 10.0.0.1/24 #!',
    'port: 70000 #!',
    'docker_socket: unix:///run/docker.sock #!',
  ),
  'loopback among others': [clusterWith('  - address: localhost #!\n    user: rke\n    role: [worker]'), warning],
});

testMarked('rke/repeated-role', {
  'each once': clusterWith(''),
  'one twice': [
    nodeWritten('address: a\nuser: rke\nrole:\n- etcd\n- controlplane\n- etcd #!'),
    { also: ['cluster/no-worker'] },
  ],
});

testMarked('rke/node-label', {
  'prefixes, booleans and empty values': clusterWith('', 'labels:', '  node-role.kubernetes.io/gpu: true', '  a: ""'),
  'a slash in a value, a space in a key': clusterWith('', 'labels:', '  a: b/c #!', '  my key: b #!'),
  'a taint with no effect': clusterWith('', 'taints:', '  - key: gpu #!'),
});

testMarked('rke/kubernetes-version', {
  'no suffix, with pinned images': clusterWith(
    'kubernetes_version: v1.30.5\nsystem_images:\n  kubernetes: a/hyperkube:v1.30.5-rancher1',
  ),
  'an empty one': clusterWith('kubernetes_version: ""'),
  'a number': [clusterWith('kubernetes_version: 1.30 #!'), { ...error, message: '"1.30"' }],
  'no v': [
    clusterWith('kubernetes_version: 1.30.5-rancher1-1 #!'),
    { fixed: clusterWith('kubernetes_version: v1.30.5-rancher1-1 #!') },
  ],
  'half a suffix': [clusterWith('kubernetes_version: v1.30.5-rancher1 #!'), warning],
  'an older pinned image': clusterWith(
    'kubernetes_version: v1.30.5-rancher1-1 #!\nsystem_images:\n  kubernetes: a/hyperkube:v1.29.9-rancher1',
  ),
});

testMarked('rke/unsupported-feature', {
  'weave on 1.26': on('1.26.9', 'network:\n  plugin: weave'),
  'cri-dockerd with no version': clusterWith('enable_cri_dockerd: false'),
  'weave on 1.30': [on('1.30.5', 'network:\n  plugin: weave #!'), error],
  'weave with no version': [clusterWith('network:\n  plugin: weave #!'), warning],
  'cri-dockerd too early': on('1.20.15', 'enable_cri_dockerd: yes #!'),
  'no cri-dockerd on 1.24': on('1.24.17', 'enable_cri_dockerd: false #!'),
  'pod security too early': on('1.22.17', 'services:\n  kube-api:\n    pod_security_configuration: restricted #!'),
  'a policy too late': on('1.25.16', 'services:\n  kube-api:\n    pod_security_policy: true #!'),
});

testMarked('rke/authorization', {
  'none on 1.22': on('1.22.17', 'authorization:\n  mode: none'),
  'none with admission settings of its own': on(
    '1.30.5',
    'authorization:\n  mode: none\nservices:\n  kube-api:\n    extra_args:\n      admission-control-config-file: /etc/kubernetes/a.yaml',
  ),
  'upper case on 1.25': [on('1.25.16', 'authorization:\n  mode: RBAC #!'), error],
});

testMarked('rke/authentication', {
  'spaces and upper case': clusterWith(
    'authentication:\n  strategy: X509 | webhook\n  sans: ["*.corp.example", "fd00::1"]',
  ),
  'an unknown strategy': clusterWith('authentication:\n  strategy: x509|oidc #!'),
  'a URL as a name': [clusterWith('authentication:\n  sans: [https://api] #!'), warning],
});

const DUAL = 'services:\n  kube-controller:\n    cluster_cidr: 10.42.0.0/16,fd00::/56';
testMarked('rke/network-plugin', {
  'flannel with mtu 0': clusterWith('network:\n  plugin: flannel\n  mtu: 0'),
  'dual stack with calico': clusterWith(`${DUAL}\nnetwork:\n  plugin: calico`),
  'dual stack with a recent ACI': [on('1.25.9', `${DUAL}\nnetwork:\n  plugin: aci`), { also: ['rke/aci'] }],
  'dual stack with the default': clusterWith(`${DUAL} #!`),
  'dual stack with none': clusterWith(`${DUAL}\nnetwork:\n  plugin: none #!`),
  'dual stack with an old ACI': [on('1.24.12', `${DUAL} #!\nnetwork:\n  plugin: aci`), { also: ['rke/aci'] }],
});

testMarked('rke/network-option', {
  "Rancher's default": clusterWith('network:\n  options:\n    flannel_backend_type: vxlan'),
  'the interface for both plugins': clusterWith('network:\n  options:\n    flannel_iface: eth1\n    canal_iface: eth1'),
  "another plugin's": [
    clusterWith('network:\n  options:\n    flannel_backend_type: host-gw #!'),
    { message: 'canal_flannel_backend_type' },
  ],
});

testMarked('rke/aci', {
  'settings that are filled in later': clusterWith('network:\n  plugin: aci\n  aci_network_provider: ${ACI}'),
  'missing and cloud settings': [
    clusterWith(
      'network:\n  plugin: aci\n  aci_network_provider: #!\n    system_id: a\n    capic: true #!\n    run_gbp_container: false',
    ),
    { message: /lacks apic_hosts, token/ },
  ],
});

testMarked('rke/service-range-mismatch', {
  'the default written out': serviceWith('kube-api', 'service_cluster_ip_range: 10.43.0.0/16'),
  'a flag that evens them': clusterWith(
    'services:\n  kube-api:\n    service_cluster_ip_range: 10.43.0.0/17\n  kube-controller:\n    extra_args:\n      service-cluster-ip-range: 10.43.0.0/17',
  ),
  'only the controller': serviceWith('kube-controller', 'service_cluster_ip_range: 10.96.0.0/16 #!'),
});

const NO_ETCD = nodeWritten('address: a\nuser: rke\nrole: [controlplane, worker]')['cluster.yml'];
testMarked('rke/external-etcd', {
  'no URLs': serviceWith('etcd', 'external_urls: []', 'path: ""'),
  'a missing key and a path as certificate': [
    {
      'cluster.yml': `${NO_ETCD}services:\n  etcd:\n    external_urls: [a] #!\n    path: /\n    cert: \${C}\n    ca_cert: /etc/ca.pem #!\n`,
    },
    { message: /has no key/ },
  ],
});

const s3 = (...lines) =>
  serviceWith(
    'etcd',
    'backup_config:',
    '  s3backupconfig:',
    '    bucket_name: b',
    ...lines.map((line) => `    ${line}`),
  );
testMarked('rke/etcd-backup', {
  'everything off': serviceWith('etcd', 'snapshot: false', 'retention: 7d', 'backup_config:', '  enabled: false'),
  'periods that backup_config replaces': serviceWith('etcd', 'retention: 6', 'backup_config:', '  retention: 6'),
  'a period without a unit': serviceWith('etcd', 'creation: 6 #!', 'retention: 1h30m'),
  'backups without snapshots': serviceWith('etcd', 'snapshot: false #!', 'backup_config:', '  interval_hours: 6'),
  'a scheme': s3('endpoint: https://minio:9000 #!'),
  'a path as authority': [s3('endpoint: minio', 'custom_ca: /etc/ca.pem #!'), error],
});

testMarked('rke/ingress-port', {
  'zeros, which are the defaults': on('1.30.5', 'ingress:\n  http_port: 0\n  https_port: 0'),
  'the host network': on('1.20.15', 'ingress:\n  http_port: 1\n  https_port: 1'),
  "the other port's default": [on('1.30.5', 'ingress:\n  http_port: 443 #!'), error],
  'a port out of range': on('1.30.5', 'ingress:\n  https_port: 70000 #!'),
});

testMarked('rke/max-unavailable', {
  'a percentage': clusterWith('upgrade_strategy:\n  max_unavailable_worker: 10%'),
  'none, and a fraction': clusterWith(
    'upgrade_strategy:\n  max_unavailable_worker: 0% #!\n  max_unavailable_controlplane: 0.5 #!',
  ),
});

testMarked('rke/registry', {
  'a port and a path, and no URL': clusterWith(
    'private_registries:\n  - url: a:5000/b\n    is_default: true\n  - user: hub',
  ),
  'a slash on the default': [clusterWith('private_registries:\n  - url: a/ #!\n    is_default: true'), error],
  'brackets, with pinned images': [
    clusterWith('system_images:\n  etcd: a\nprivate_registries:\n  - url: <10.0.0.9:5000> #!\n    is_default: true'),
    warning,
  ],
  'two defaults': clusterWith('private_registries:\n  - is_default: true\n  - is_default: true #!'),
});

testMarked('rke/ignored-setting', {
  'empty values, and a block that is off on purpose': serviceWith(
    'kube-api',
    'image: ""',
    'audit_log:',
    '  enabled: false',
    '  configuration: { max_age: 1 }',
  ),
  'a block that was never enabled': serviceWith('kube-api', 'audit_log: #!', '  configuration: { max_age: 1 }'),
  'a certificate at the top level': clusterWith('ssh_cert_path: id-cert.pub #!'),
});

testMarked('rke/cloud-provider', {
  'AWS, which needs none': clusterWith('cloud_provider:\n  name: aws'),
  'a custom one': clusterWith('cloud_provider:\n  name: openstack\n  customCloudProvider: a'),
  'Azure without settings': clusterWith('cloud_provider:\n  name: azure #!'),
});

const binds = (service, ...items) => serviceWith(service, 'extra_binds:', ...items.map((item) => `  - ${item}`));
testMarked('rke/extra-bind', {
  'options, a volume, and the same bind twice': binds(
    'kubelet',
    '/lib/modules:/lib/modules:rshared,z',
    'data:/data',
    'data:/data',
  ),
  'relative paths': [binds('kubelet', './a:/a #!', '/b:b #!'), error],
  'one target twice': [binds('etcd', '/a:/a', '/b:/a #!'), error],
  "RKE's own target": [binds('kubeproxy', '/lib/modules:/lib/modules #!'), warning],
});

const including = (...items) => ({
  'rke/cluster.yml': clusterWith(`addons_include:\n${items.map((item) => `  - ${item}`).join('\n')}`)['cluster.yml'],
  'rke/addons/dns.yml': '',
});
testMarked('rke/addon-include', {
  'paths from the file, from the root and from outside': including(
    'addons/dns.yml',
    './rke/addons/dns.yml',
    '/srv/a.yml',
    '../../a.yml',
    'https://corp.example/a.yml',
  ),
  'an absent file, and plain HTTP': [including('other.yml #!', 'http://corp.example/a.yml #!'), { severity: 'notice' }],
  'a typo, a folder, a wildcard and a web page': [
    including('addons/dns.yaml #!', 'addons #!', 'addons/*.yml #!', 'https://github.com/a/b/blob/main/c.yml #!'),
    warning,
  ],
});

testMarked('rke/addon-manifest', {
  'empty documents between manifests': clusterWith('addons: |-\n  ---\n  apiVersion: v1\n  kind: Namespace\n  ---'),
  'a missing separator': clusterWith(
    'addons: |-\n  apiVersion: v1\n  kind: Namespace\n  apiVersion: v1\n  kind: Secret #!',
  ),
  'a missing colon': clusterWith('addons: |-\n  apiVersion: v1\n  kind Namespace #!\n  metadata: {}'),
});

testMarked('rke/dns-setting', {
  'ports, transports and a file': clusterWith(
    'dns:\n  upstreamnameservers: [10.0.0.53:5353, "tls://10.0.0.53 10.0.0.54", "fd00::53", /etc/resolv.conf]',
  ),
  'a domain with a last dot': serviceWith('kubelet', 'cluster_domain: Shop.internal.'),
  'two servers in one item': clusterWith('dns:\n  upstreamnameservers:\n    - 10.0.0.53,10.0.0.54 #!'),
  "a stub domain's server by name": clusterWith('dns:\n  stubdomains:\n    corp.example: [ns1.corp.example] #!'),
  'a prefix length on the cache': clusterWith('dns:\n  nodelocal:\n    ip_address: 169.254.20.10/32 #!'),
  'a domain with a first dot': serviceWith('kubelet', 'cluster_domain: .cluster.local #!'),
});
