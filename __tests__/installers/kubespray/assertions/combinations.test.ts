import { also, testRule } from '../../../support/rule-tester.js';
import {
  error,
  fixedTo,
  NO_PIN,
  INVENTORY,
  on,
  running,
  SKIPPING,
  VARIABLES,
  warning,
  withCopy,
  withVariables,
} from './support.js';

const CILIUM = 'kube_network_plugin: cilium';
const METALLB = 'metallb_enabled: true';
const DOCKER = 'container_manager: docker';
const edited = (files, old, text) => ({ ...files, [INVENTORY]: files[INVENTORY].replace(old, text) });

const ETCD_VARIABLES = 'inventory/prod/group_vars/etcd.yml';
const etcdOnDocker = (files) => ({ ...files, [ETCD_VARIABLES]: 'etcd_deployment_type: docker\n' });
testRule('kubespray/container-runtime', {
  valid: {
    'etcd on Docker with Docker': etcdOnDocker(withVariables(DOCKER)),
    'Kata with CRI-O': withVariables('kata_containers_enabled: true', 'container_manager: crio'),
    'gVisor with the default': withVariables('gvisor_enabled: true'),
  },
  invalid: {
    'etcd on Docker with the default': error(etcdOnDocker(withVariables()), `${ETCD_VARIABLES}:1`),
    'that with no sign of the release': warning(etcdOnDocker(on(NO_PIN)), `${ETCD_VARIABLES}:1`),
    'etcd hosts that do not get the runtime': error(
      edited(etcdOnDocker(withVariables(DOCKER)), '[etcd]\ncp1', '[etcd]\netcd1 ansible_host=10.0.0.31'),
      `${ETCD_VARIABLES}:1`,
    ),
    'Kata with Docker': error(withVariables('kata_containers_enabled: true', DOCKER)),
    'gVisor on one CRI-O host': error(
      edited(withVariables('gvisor_enabled: true'), '10.0.0.21', '10.0.0.21 container_manager=crio'),
    ),
  },
});

const RENEWING = ['auto_renew_certificates: true', 'kube_external_ca_mode: true'];
const WITHOUT_RBAC = ['dashboard_enabled: true', 'authorization_modes: [Node]'];
const SOURCES = [
  'kube_vip_bgp_sourceif: eth0',
  'kube_vip_bgp_sourceip: 10.0.0.11',
  'kube_vip_enabled: true',
  'kube_vip_bgp_enabled: true',
];
testRule('kubespray/conflicting-settings', {
  valid: {
    'a switch that a command line supplies': {
      ...withVariables('download_localhost: true'),
      ...running('v2.30.0', `cluster.yml -e '{"download_run_once": true}'`),
    },
    'a dashboard that the release has dropped': also(['kubespray/removed-variable'], on('v2.31.0', ...WITHOUT_RBAC)),
    'a dashboard with RBAC': withVariables('dashboard_enabled: true', 'authorization_modes: [Node, RBAC]'),
    'Typha with another plugin': also(
      ['kubespray/cilium-owner'],
      withVariables('typha_enabled: true', 'calico_datastore: etcd', CILIUM),
    ),
    'two BGP sources before the assertion': also(
      ['kubespray/kube-vip-mode', 'kubespray/variable-too-new'],
      withVariables(...SOURCES),
    ),
    'an empty node port': withVariables('registry_service_nodeport: ""', 'registry_enabled: true'),
  },
  invalid: {
    'a local download on every host': error(on(NO_PIN, 'download_localhost: true', SKIPPING)),
    'renewal with an external authority': error(withVariables(...RENEWING)),
    'that with the assertion off': warning(withVariables(...RENEWING, SKIPPING)),
    'a dashboard without RBAC': error(withVariables(...WITHOUT_RBAC)),
    'OCI without RBAC': error(on('v2.26.0', 'cloud_provider: oci', 'rbac_enabled: false')),
    'Typha on etcd': error(withVariables('typha_enabled: true', 'calico_datastore: etcd')),
    'IPsec and WireGuard': also(
      ['kubespray/cilium-owner'],
      error(withVariables('cilium_ipsec_enabled: true', 'cilium_encryption_type: wireguard', CILIUM)),
    ),
    'two BGP sources': also(['kubespray/kube-vip-mode'], error(on('v2.31.0', ...SOURCES))),
    'a node port on the default Service': error(
      withVariables('registry_service_nodeport: "30500"', 'registry_enabled: true'),
    ),
  },
});

const CUSTOM = 'kube_network_plugin: custom_cni';
const RANGE = 'metallb_ip_range: [10.0.0.200-10.0.0.210]';
const LAYER3 = [METALLB, 'metallb_config:', '  layer3: { metallb_peers: {} }'];
testRule('kubespray/missing-setting', {
  valid: {
    'manual DNS with its server': withVariables('dns_mode: manual', 'manual_dns_server: 10.0.0.53'),
    'MetalLB without the former range, with no pin': also(
      ['kubespray/metallb-unused', 'kubespray/strict-arp'],
      on(NO_PIN, 'metallb_enabled: true'),
    ),
    'a chart': withVariables(CUSTOM, 'custom_cni_chart_release_name: cilium'),
    WireGuard: also(
      ['kubespray/cilium-owner'],
      withVariables(CILIUM, 'cilium_encryption_enabled: true', 'cilium_encryption_type: wireguard'),
    ),
    'no range from 2.22': also(['kubespray/metallb-unused', 'kubespray/strict-arp'], withVariables(METALLB)),
    'BGP without a speaker': also(
      ['kubespray/strict-arp'],
      on('v2.21.0', 'metallb_protocol: bgp', METALLB, RANGE, 'metallb_speaker_enabled: false'),
    ),
    'layer3 once that was corrected': also(
      ['kubespray/metallb-unused', 'kubespray/strict-arp'],
      on('v2.22.2', ...LAYER3),
    ),
    'a value that an encrypted file may hold': {
      ...withVariables(CUSTOM),
      'inventory/prod/group_vars/all.yml': '$ANSIBLE_VAULT;1.1;AES256\n6162\n',
    },
  },
  invalid: {
    'manual DNS without a server': warning(withVariables('dns_mode: manual')),
    'a plugin that only some releases have, with no pin': warning(on(NO_PIN, 'kube_network_plugin: custom_cni')),
    'a custom plugin with nothing to install': error(withVariables(CUSTOM)),
    'IPsec without a key': also(
      ['kubespray/cilium-owner'],
      warning(withVariables('cilium_encryption_enabled: true', CILIUM)),
    ),
    'no range up to 2.21': also(['kubespray/strict-arp'], error(on('v2.21.0', METALLB))),
    'BGP without peers': also(['kubespray/strict-arp'], error(on('v2.21.0', 'metallb_protocol: bgp', METALLB, RANGE))),
    'layer3 on v2.22.0': also(['kubespray/metallb-unused', 'kubespray/strict-arp'], error(on('v2.22.0', ...LAYER3), 3)),
  },
});

testRule('kubespray/strict-arp', {
  valid: {
    iptables: also(['kubespray/metallb-unused'], withVariables(METALLB, 'kube_proxy_mode: iptables')),
    'kube-vip with BGP': also(
      ['kubespray/kube-vip-mode'],
      withVariables('kube_vip_enabled: true', 'kube_vip_bgp_enabled: true'),
    ),
    'ARP with kube-vip off': withVariables('kube_vip_arp_enabled: true'),
    'no kube-proxy, with no pin': also(['kubespray/metallb-unused'], on(NO_PIN, METALLB, 'kube_proxy_remove: true')),
  },
  invalid: {
    'MetalLB with the defaults': also(['kubespray/metallb-unused'], error(on(NO_PIN, METALLB))),
    "the sample's value": also(
      ['kubespray/metallb-unused'],
      error(withVariables(METALLB, 'kube_proxy_strict_arp: false'), 2, fixedTo(METALLB, 'kube_proxy_strict_arp: true')),
    ),
    'no kube-proxy, where that is no excuse': also(
      ['kubespray/metallb-unused'],
      error(withVariables(METALLB, 'kube_proxy_remove: true')),
    ),
    'kube-vip': also(
      ['kubespray/kube-vip-mode'],
      error(withVariables('kube_vip_enabled: true', 'kube_vip_arp_enabled: true'), 2, { help: /kube-vip/ }),
    ),
  },
});

testRule('kubespray/max-pods', {
  valid: {
    Calico: withVariables('kubelet_max_pods: 500'),
    'a full block': also(['kubespray/cilium-owner'], withVariables('kubelet_max_pods: 254', CILIUM)),
    'no plugin from 2.28': withVariables('kubelet_max_pods: 500', 'kube_network_plugin: none'),
    'IPv6 alone': also(
      ['kubespray/cilium-owner'],
      withVariables('kubelet_max_pods: 500', CILIUM, 'ipv4_stack: false', 'ipv6_stack: true'),
    ),
  },
  invalid: {
    'one pod too many': also(
      ['kubespray/cilium-owner'],
      error(withVariables('kubelet_max_pods: 255', CILIUM), 1, { message: /254 addresses/ }),
    ),
    'the default number in a small block': also(
      ['kubespray/cilium-owner'],
      error(withVariables(CILIUM, 'kube_network_node_prefix: 26'), 2),
    ),
  },
});

testRule('kubespray/calico-encapsulation', {
  valid: {
    'a default that a copy has changed': withCopy(
      withVariables('calico_ipip_mode: Always'),
      'calico_vxlan_mode: Never',
    ),
    'neither mode': withVariables('calico_vxlan_mode: Never'),
    'another plugin': also(['kubespray/cilium-owner'], withVariables('calico_ipip_mode: Always', CILIUM)),
    'Azure with the defaults': on('v2.26.0', 'cloud_provider: azure'),
  },
  invalid: {
    'IP in IP alone': error(withVariables('calico_ipip_mode: CrossSubnet'), 1, { message: /"Always" by default/ }),
    'that with no sign of the release': warning(on(NO_PIN, 'calico_ipip_mode: Always')),
    'a default that a copy has kept': error(
      withCopy(withVariables('calico_ipip_mode: Always'), 'calico_vxlan_mode: "Always"'),
    ),
    'Azure without VXLAN': error(on('v2.26.0', 'calico_vxlan_mode: Never', 'cloud_provider: azure')),
  },
});

testRule('kubespray/calico-pool', {
  valid: {
    'the whole pod range': withVariables('calico_pool_cidr: "{{ kube_pods_subnet }}"'),
    'an IPv6 pool with IPv6 off': withVariables('calico_pool_cidr_ipv6: fd00::/64'),
  },
  invalid: {
    'a wider pool': warning(withVariables('calico_pool_cidr: 10.233.0.0/16')),
    'an IPv6 pool elsewhere': warning(withVariables('calico_pool_cidr_ipv6: fd00::/64', 'ipv6_stack: true')),
  },
});

const withReflector = (files) => edited(files, /^/, '[calico_rr]\nrr1 ansible_host=10.0.0.41\n');
testRule('kubespray/calico-cluster-id', {
  valid: {
    'an empty group': edited(withVariables(), /^/, '[calico_rr]\n'),
    'peering turned off': withReflector(withVariables('peer_with_calico_rr: false')),
    'a number up to 2.24': also(['kubespray/outside-cluster-group'], withReflector(on('v2.24.1', 'cluster_id: 1'))),
  },
  invalid: {
    'no id': error(withReflector(withVariables()), `${INVENTORY}:1`),
    'a number from 2.25': also(
      ['kubespray/outside-cluster-group'],
      error(withReflector(on('v2.25.0', 'cluster_id: 1'))),
    ),
  },
});

const STRICT = ['cilium_kube_proxy_replacement: strict', CILIUM];
testRule('kubespray/cilium-proxy-replacement', {
  valid: {
    'a word up to 2.27': on('v2.27.1', ...STRICT),
    'a word with no pin': on(NO_PIN, ...STRICT),
    'a word with an older Cilium': also(['kubespray/cilium-owner'], withVariables(...STRICT, 'cilium_version: 1.15.9')),
    'a word with another plugin': withVariables(STRICT[0]),
    'a quoted boolean': also(
      ['kubespray/cilium-owner'],
      withVariables('cilium_kube_proxy_replacement: "true"', CILIUM),
    ),
  },
  invalid: {
    'a word on a branch': error(
      on('release-2.28', ...STRICT),
      1,
      fixedTo('cilium_kube_proxy_replacement: true', CILIUM),
    ),
  },
});

testRule('kubespray/cilium-owner', {
  valid: {
    'an earlier release': on('v2.29.1', CILIUM),
    'another owner of the plugin folder': withVariables(CILIUM, 'cni_bin_owner: root'),
  },
  invalid: {
    'the default': warning(withVariables(CILIUM)),
    "the sample's value": warning(withVariables(CILIUM, 'kube_owner: kube'), 2, fixedTo(CILIUM, 'kube_owner: root')),
    'a commit that asserts it': error(on('7198b21b3', CILIUM)),
  },
});

const GATEWAY = ['cilium_gateway_api_enabled: true', 'gateway_api_enabled: true', CILIUM];
testRule('kubespray/cilium-gateway-api', {
  valid: {
    'the defaults of 2.30': also(['kubespray/cilium-owner'], withVariables(...GATEWAY)),
    'the experimental channel': also(
      ['kubespray/cilium-owner'],
      on('v2.31.0', ...GATEWAY, 'gateway_api_channel: experimental'),
    ),
    'Cilium 1.20': also(['kubespray/cilium-owner'], on('v2.31.0', ...GATEWAY, 'cilium_version: 1.20.1')),
    'a new release': also(['kubespray/cilium-owner'], on('v2.60.0', ...GATEWAY)),
  },
  invalid: { 'the defaults of 2.31': also(['kubespray/cilium-owner'], warning(on('v2.31.0', ...GATEWAY))) },
});

const DOCKER_DNS = [DOCKER, 'resolvconf_mode: docker_dns'];
const SERVERS = 'upstream_dns_servers: [10.0.0.1, 10.0.0.2, 10.0.0.3]';
testRule('kubespray/docker-dns', {
  valid: {
    'four domains': withVariables('searchdomains: [a, b, c, d]', ...DOCKER_DNS),
    'another mode': withVariables('searchdomains: [a, b, c, d, e]', DOCKER),
    'servers that are cut short': withVariables(SERVERS, ...DOCKER_DNS),
  },
  invalid: {
    'long domains': warning(withVariables(`searchdomains: [${'a'.repeat(120)}, ${'b'.repeat(120)}]`, ...DOCKER_DNS)),
    'servers in strict mode': warning(withVariables(SERVERS, 'docker_dns_servers_strict: true', ...DOCKER_DNS)),
  },
});

testRule('kubespray/master-tag', {
  valid: {
    'an earlier release': running('v2.26.0', 'cluster.yml --tags master'),
    'a host of that name': running('v2.29.0', 'cluster.yml --limit master'),
    "the owner's playbook": running('v2.29.0', 'site.yml --tags master'),
  },
  invalid: {
    'one of two skipped tags': warning(running('v2.29.0', 'cluster.yml --skip-tags=etcd,master'), 'run.sh:1'),
  },
});

testRule('kubespray/removal-without-node', {
  valid: {
    "a script's own arguments": running('v2.30.0', 'remove-node.yml "$@"'),
    JSON: running('v2.30.0', `remove-node.yml -e '{"node": "worker1"}'`),
    'a variable in the inventory': { ...running('v2.30.0', 'remove-node.yml'), [VARIABLES]: 'node: worker1\n' },
    'an earlier release': running('v2.26.0', 'remove-node.yml'),
  },
  invalid: { 'a plural': warning(running('v2.28.0', 'remove-node.yml -e nodes=worker1'), 'run.sh:1') },
});
