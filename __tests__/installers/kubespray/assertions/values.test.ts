import { readFileSync } from 'node:fs';
import { describe, expect, test } from '@jest/globals';
import { Ajv } from 'ajv';
import { also, testRule } from '../../../support/rule-tester.js';
import { error, fixedTo, NO_PIN, INVENTORY, on, running, SKIPPING, warning, withVariables } from './support.js';

const CILIUM = 'kube_network_plugin: cilium';
const METALLB = ['metallb_enabled: true', 'metallb_config:'];
const inIni = (line) => {
  const files = withVariables();
  return { ...files, [INVENTORY]: `[all:vars]\n${line}\n${files[INVENTORY]}` };
};

testRule('kubespray/invalid-value', {
  valid: {
    'kubelet flags as a text up to 2.26': on('v2.26.0', 'kubelet_custom_flags: --v=4'),
    'kubelet flags as a text, with no pin': on(NO_PIN, 'kubelet_custom_flags: --v=4'),
    'settings of a plugin that is not used': also(
      ['kubespray/cilium-owner'],
      withVariables(CILIUM, 'calico_ipip_mode: never'),
    ),
    'settings of an add-on that is off': withVariables('registry_service_type: Ingress', 'metallb_config: []'),
    'a template that cannot be evaluated': withVariables('container_manager: "{{ runtime }}"'),
    'a number that a template makes': also(
      ['kubespray/cilium-owner'],
      withVariables(CILIUM, 'cilium_cluster_id: "{{ 1 }}{{ 2 }}"'),
    ),
    'booleans in other spellings': withVariables('metrics_server_enabled: "yes"', 'cert_manager_enabled: 1'),
    'empty values': withVariables('node_labels:', 'kube_feature_gates: ""', 'upstream_dns_servers: []'),
    'a quoted number that is only printed': withVariables('kubelet_max_pods: "200"', 'kube_apiserver_port: "6443"'),
    'a quoted prefix with Calico': withVariables('kube_network_node_prefix: "24"'),
    'certificate names': withVariables('supplementary_addresses_in_ssl_keys: [10.0.0.1, "fd00::1", "*.example.org"]'),
    'a placeholder, which has a rule of its own': also(
      ['cluster/placeholder'],
      withVariables('supplementary_addresses_in_ssl_keys: [<name>]'),
    ),
    'a Cilium pool of ranges': also(
      ['kubespray/cilium-owner'],
      withVariables(CILIUM, 'cilium_loadbalancer_ip_pools: [{ name: a, ranges: [{ start: 10.0.0.9 }] }]'),
    ),
    'credentials for a registry': also(
      ['kubespray/ignored-setting'],
      withVariables('containerd_registry_auth: [{ registry: a.test, auth: "{{ secret }}" }]'),
    ),
    'another proxy behind a load balancer': withVariables(
      'loadbalancer_apiserver_type: envoy',
      'loadbalancer_apiserver: { address: 10.0.0.5 }',
    ),
    'a variable that the release does not read': also(
      ['kubespray/variable-too-new'],
      on('v2.22.2', 'containerd_registries_mirrors: {a: b}'),
    ),
    'a release older than the tables': on('v2.14.0', 'kube_network_plugin: contiv'),
  },
  invalid: {
    'no_proxy as a list': warning(withVariables('no_proxy: [localhost]')),
    'kubelet flags as a text from 2.27': error(on('v2.27.0', 'kubelet_custom_flags: --v=4')),
    "MetalLB's former range as a text": also(
      ['kubespray/strict-arp'],
      error(on('v2.21.0', 'metallb_ip_range: 10.0.0.200/30', 'metallb_enabled: true')),
    ),
    'a variable that only some releases read, with no pin': warning(
      on(NO_PIN, 'containerd_registries_mirrors: { docker.io: mirror }'),
    ),
    'a value beside a schema that names the variable': error({
      ...withVariables('dns_mode: core'),
      'schema.json': JSON.stringify({ properties: { dns_mode: {} } }, null, 2),
    }),
    'a value that a JSON file may replace': warning({
      ...withVariables('dns_mode: core'),
      'extra.json': JSON.stringify({ dns_mode: 'coredns' }, null, 2),
    }),
    'a typo in a choice': error(withVariables('container_manager: cri-o'), 1, fixedTo('container_manager: crio')),
    'a typo with no pin': error(on(NO_PIN, 'kube_proxy_mode: iptable')),
    'an empty choice': error(withVariables('dns_mode:')),
    'a choice of very old releases, with no pin': warning(on(NO_PIN, 'dns_mode: kubedns')),
    'an unheard-of choice on a new release': warning(on('v2.60.0', 'kube_network_plugin: antrea')),
    'a typo on a new release': warning(on('v2.60.0', 'kube_network_plugin: callico')),
    "Calico's modes in lower case": error(withVariables('calico_vxlan_mode: never')),
    'those, with the assertion off': warning(withVariables('calico_vxlan_mode: never', SKIPPING)),
    'a value that a command line may replace': warning({
      ...withVariables('dns_mode: unset'),
      ...running('v2.30.0', 'cluster.yml -e dns_mode=$MODE'),
    }),
    'IP in IP for IPv6': error(withVariables('calico_ipip_mode_ipv6: Always', 'ipv6_stack: true')),
    'a cluster id out of range': also(
      ['kubespray/cilium-owner'],
      error(withVariables('cilium_cluster_id: 256', CILIUM)),
    ),
    'a buffer that is a power of two': also(
      ['kubespray/cilium-owner'],
      error(withVariables('cilium_hubble_event_buffer_capacity: 4096', CILIUM)),
    ),
    'a quoted prefix that is calculated with': also(
      ['kubespray/cilium-owner'],
      error(withVariables('kube_network_node_prefix: "24"', CILIUM)),
    ),
    'a prefix with a slash': warning(withVariables('kube_network_node_prefix: /24')),
    'another local proxy': error(withVariables('loadbalancer_apiserver_type: envoy')),
    'labels as text': warning(withVariables('node_labels: "a=b,c=d"'), 1, { message: /must be a mapping/ }),
    'name servers with no value': warning(withVariables('upstream_dns_servers:')),
    'a certificate name with a port': warning(
      withVariables('supplementary_addresses_in_ssl_keys: ["10.0.0.1:6443"]'),
      1,
      { message: /not a bare IP address/ },
    ),
    'a range that is no list': also(
      ['kubespray/metallb-unused', 'kubespray/strict-arp'],
      error(withVariables(...METALLB, '  address_pools:', '    main:', '      ip_range: 10.0.0.200-10.0.0.210'), 5),
    ),
    'insecure registries as a list': warning(on('v2.22.2', 'containerd_insecure_registries: [registry.test]')),
    'sysctl settings as a mapping': warning(withVariables('additional_sysctl: { vm.swappiness: 0 }')),
    'a zone that is no list': warning(
      withVariables('coredns_external_zones:', '  - zones: corp.test', '    nameservers: [10.0.0.2]'),
      2,
    ),
    'a volume without its path': warning(withVariables('apiserver_extra_volumes:', '  - { name: a, hostPath: /a }'), 2),
    'a misspelt tunnel': also(['kubespray/cilium-owner'], warning(withVariables('cilium_tunnel_mode: genve', CILIUM))),
    'a mirror without capabilities': error(
      withVariables(
        'containerd_registries_mirrors:',
        '  - prefix: docker.io',
        '    mirrors:',
        '      - host: https://a',
      ),
      4,
    ),
  },
});

testRule('kubespray/string-boolean', {
  valid: {
    'a boolean in INI': inIni('helm_enabled=True'),
    'text that turns a switch on': inIni('metrics_server_enabled=true'),
    'a template': withVariables('helm_enabled: "{{ 1 == 1 }}"'),
    'JSON on the command line': running('v2.30.0', `cluster.yml -e '{"download_run_once": true}'`),
    'a command for another inventory': running('v2.30.0', '-i lab/hosts.ini cluster.yml -e helm_enabled=true'),
    'tags that leave the assertion out': running('v2.27.0', 'cluster.yml -e download_run_once=true --tags download'),
    'arguments that may hold such tags': running('v2.27.0', 'cluster.yml -e download_run_once=True ${TAGS}'),
    'a playbook without the assertion': running('v2.27.0', 'reset.yml -e helm_enabled=true'),
    'a variable that the release has dropped': also(
      ['kubespray/removed-variable'],
      on('v2.31.0', 'deploy_netchecker: "true"'),
    ),
  },
  invalid: {
    quotes: error(withVariables('helm_enabled: "true"'), 1, fixedTo('helm_enabled: True')),
    'lower case in INI': error(inIni('download_run_once=true'), `${INVENTORY}:2`),
    'no value': error(withVariables('helm_enabled:')),
    'tags from 2.28, when the assertion always runs': warning(
      running('v2.28.0', 'cluster.yml -e helm_enabled=true -t download'),
      'run.sh:1',
    ),
    'name=value on the command line': warning(running('v2.30.0', 'cluster.yml -e helm_enabled=true'), 'run.sh:1'),
    "an Azure driver's switch": error(
      withVariables('azure_csi_use_instance_metadata: "true"', 'azure_csi_enabled: true'),
    ),
    'text that fails to turn a switch off': warning(inIni('metallb_enabled=false'), `${INVENTORY}:2`),
  },
});

testRule('kubespray/unsupported-choice', {
  valid: {
    'weave on its last release': on('v2.28.1', 'kube_network_plugin: weave'),
    'weave with no pin': on(NO_PIN, 'kube_network_plugin: weave'),
    'nftables on its first release': on('v2.28.0', 'kube_proxy_mode: nftables'),
  },
  invalid: {
    canal: error(on('v2.22.0', 'kube_network_plugin: canal'), 1, { message: /up to 2\.21/ }),
    'canal with the assertion off': warning(on('v2.22.0', 'kube_network_plugin: canal', SKIPPING)),
    'weave where the assertion cannot be turned off': error(withVariables('kube_network_plugin: weave', SKIPPING)),
    'weave with a Kubernetes that came after it': warning(
      on(NO_PIN, 'kube_network_plugin: weave', 'kube_version: 1.34.1'),
    ),
    'weave on a commit between releases': error(on('13c70d3a', 'kube_network_plugin: weave'), 1, {
      message: /up to 2\.28/,
    }),
    nftables: error(on('v2.27.1', 'kube_proxy_mode: nftables'), 1, { message: /from 2\.28/ }),
  },
});

testRule('kubespray/cloud-provider', {
  valid: {
    'an in-tree provider up to 2.26': on('v2.26.0', 'cloud_provider: aws'),
    'an in-tree provider with no pin': on(NO_PIN, 'cloud_provider: aws'),
    'external alone up to 2.26': on('v2.26.0', 'cloud_provider: external'),
    'an empty value from 2.27': withVariables('cloud_provider: ""'),
    'a controller that is not asked for': withVariables('external_cloud_provider: aws'),
    manual: on('v2.27.1', 'cloud_provider: external', 'external_cloud_provider: manual'),
  },
  invalid: {
    'an in-tree provider from 2.27': error(on('v2.27.0', 'cloud_provider: aws'), 1, { message: /in-tree/ }),
    'a provider that never was': error(on(NO_PIN, 'cloud_provider: hetzner')),
    'an empty value up to 2.26': error(on('v2.26.0', 'cloud_provider: ""')),
    'external alone from 2.27': error(withVariables('cloud_provider: external'), 1, { message: /not set/ }),
    'manual too early': error(on('v2.27.0', 'cloud_provider: external', 'external_cloud_provider: manual'), 2),
  },
});

testRule('kubespray/refused-variable', {
  valid: {
    "Calico's old name with another plugin": also(['kubespray/cilium-owner'], withVariables('ipip: true', CILIUM)),
    "MetalLB's typo with MetalLB off": withVariables('matallb_auto_assign: true'),
    'a variable before it was refused': on('v2.27.1', 'etcd_kubeadm_enabled: false'),
    'a variable after it was refused': on('v2.28.0', 'containerd_config: {}'),
  },
  invalid: {
    'ipip, though off': error(withVariables('ipip: false')),
    'ipip with no sign of the release': warning(on(NO_PIN, 'ipip: false')),
    'an old typo': error(
      withVariables('calcio_ipam_autoallocateblocks: true'),
      1,
      fixedTo('calico_ipam_autoallocateblocks: true'),
    ),
    'etcd_kubeadm_enabled on 2.28': error(on('v2.28.0', 'etcd_kubeadm_enabled: false', SKIPPING)),
    'kubelet_static_pod_path on 2.31': error(on('v2.31.0', 'kubelet_static_pod_path: ""')),
  },
});

testRule('kubespray/admission-plugin-list', {
  valid: { 'commas from 2.28': withVariables('kube_apiserver_enable_admission_plugins: ["A,B"]') },
  invalid: { 'commas before': error(on('v2.25.0', 'kube_apiserver_enable_admission_plugins:', '  - A,B'), 2) },
});

const withIp = (text) => {
  const files = withVariables();
  return { ...files, [INVENTORY]: files[INVENTORY].replace('10.0.0.11', `10.0.0.11 ip=${text}`) };
};
testRule('kubespray/node-address', {
  valid: {
    ...Object.fromEntries(
      [
        'fd00::11',
        '"{{ ansible_host }}"',
        '"{{ ansible_eth1.ipv4.address }}"',
        '10.0.x.x',
        'NODEIP',
        'vm_address1',
      ].map((text) => [text, withIp(text)]),
    ),
    '<ip>': also(['cluster/placeholder'], withIp('<ip>')),
  },
  invalid: {
    ...Object.fromEntries(
      ['""', 'cp1.lan', '10.0.0.256', '10.0.0.11:22'].map((text) => [text, error(withIp(text), `${INVENTORY}:2`)]),
    ),
    'a prefix length': error(withIp('10.0.0.11/24'), `${INVENTORY}:2`, {
      fixed: { [INVENTORY]: withIp('10.0.0.11')[INVENTORY] },
    }),
  },
});

testRule('kubespray/dns-domain', {
  valid: { 'any name beside a domain': withVariables('cluster_name: Prod_EU', 'dns_domain: cluster.local') },
  invalid: {
    'a name that becomes the domain': error(withVariables('dns_domain: "{{ cluster_name }}"', 'cluster_name: Prod'), 2),
    'a final dot': error(withVariables('dns_domain: cluster.local.')),
  },
});

describe('the schema, as an editor applies it', () => {
  const schema = JSON.parse(readFileSync('schemas/kubespray-variables.schema.json', 'utf8'));
  const accepts = new Ajv({ allowUnionTypes: true }).compile(schema);

  test('accepts an empty file, templates, and variables that it does not list', () => {
    const templates = Object.fromEntries(Object.keys(schema.properties).map((name) => [name, '{{ other }}']));
    expect([null, templates, { own_variable: 1 }].map((file) => accepts(file))).toEqual([true, true, true]);
  });

  test('refuses a wrong choice and a wrong type', () => {
    expect([{ dns_mode: 'bind' }, { node_labels: ['a=b'] }].map((file) => accepts(file))).toEqual([false, false]);
  });
});
