import { expect, test } from '@jest/globals';
import { also, checkFiles, places, testRule } from '../../support/rule-tester.js';
import { finding, given, hosts, HOSTS, on, VARIABLES } from './support.js';

const balancer = (address, port = 6443) => `loadbalancer_apiserver: { address: ${address}, port: ${port} }`;
const BALANCER = balancer('10.0.0.10');
const named = (name) => `apiserver_loadbalancer_domain_name: ${name}`;

testRule('kubespray/api-balancer-name', {
  valid: {
    'an IPv6 address': given('loadbalancer_apiserver: { address: "fd00::10" }'),
    'no name up to 2.28': on('2.28.1', BALANCER),
    'no name from 2.30': given(BALANCER),
    'no name with the release unknown': on(undefined, BALANCER),
    'a name and no address': given('loadbalancer_apiserver: { port: 6443 }', named('api.example.com')),
    'both load balancers and a name': given(
      BALANCER,
      'loadbalancer_apiserver_localhost: true',
      named('api.example.com'),
    ),
    'an empty name that nothing uses': given(named('""')),
  },
  invalid: {
    'an address with its port': finding(
      'warning',
      given('loadbalancer_apiserver: { address: "10.0.0.10:6443" }'),
      1,
      'bare',
    ),
    'a URL for a name': finding('warning', given(named('https://api.example.com'), BALANCER), 1, 'bare'),
    'neither address nor name up to 2.28': finding(
      'warning',
      on('2.28.1', 'loadbalancer_apiserver: { ip: 10.0.0.10 }'),
      1,
    ),
    'no name in 2.29': finding('warning', on('2.29.1', BALANCER), 1, 'lb-apiserver.kubernetes.local'),
    'neither name nor address': finding('error', given('loadbalancer_apiserver: { port: 6443 }'), 1),
    'both load balancers': finding('warning', given(BALANCER, 'loadbalancer_apiserver_localhost: true'), 2),
    'an empty name': finding('error', given(BALANCER, named('""')), 2),
    'a name that /etc/hosts used to hold': finding('notice', given(BALANCER, named('api.lab.local')), 2),
  },
});

const NO_LOCAL = 'loadbalancer_apiserver_localhost: false';

testRule('kubespray/api-not-balanced', {
  valid: {
    'another port on a control plane host': given(balancer('10.0.0.11', 8443)),
    'one control plane host': hosts({ kube_control_plane: ['cp1 ip=10.0.0.11'], etcd: ['cp1'] }, balancer('10.0.0.11')),
    'an external load balancer': given(NO_LOCAL, BALANCER),
    'no worker apart from the control plane': hosts({ kube_node: ['cp1'] }, NO_LOCAL),
  },
  invalid: {
    'no load balancer at all': finding('warning', given(NO_LOCAL), 1),
    'the address of a control plane host': finding('warning', given(balancer('10.0.0.12')), 1, '"cp2"'),
  },
});

const [VIP_ON, FOR_API, ARP, VIP] = [
  'kube_vip_enabled: true',
  'kube_vip_controlplane_enabled: true',
  'kube_vip_arp_enabled: true',
  'kube_vip_address: 10.0.0.10',
];
const STRICT = 'kube_proxy_strict_arp: true';

testRule('kubespray/kube-vip-mode', {
  valid: {
    'Services alone, with no address': also(
      ['kubespray/strict-arp'],
      given(VIP_ON, ARP, 'kube_vip_services_enabled: true'),
    ),
    BGP: also(['kubespray/kube-vip-endpoint'], given(VIP_ON, FOR_API, VIP, 'kube_vip_bgp_enabled: true')),
    'an address from a lookup': also(
      ['kubespray/strict-arp'],
      given(VIP_ON, FOR_API, ARP, `kube_vip_address: "{{ lookup('env', 'VIP') }}"`),
    ),
  },
  invalid: {
    'nothing to hold': finding('warning', given(VIP_ON), 1, 'no address to hold'),
    'no address': also(['kubespray/strict-arp'], finding('warning', given(VIP_ON, FOR_API, ARP), 2)),
    'a mode without kube-vip': finding('warning', given('kube_vip_enabled: false', FOR_API, ARP, VIP), 2),
  },
});

testRule('kubespray/kube-vip-endpoint', {
  valid: {
    'a DNS name': also(['kubespray/strict-arp'], given(VIP_ON, FOR_API, ARP, VIP, balancer('api.example.com'))),
    'kube-vip off': given(VIP, balancer('10.0.0.9')),
  },
  invalid: {
    'no load balancer': also(['kubespray/strict-arp'], finding('notice', given(VIP_ON, FOR_API, ARP, VIP), 4)),
  },
});

const METALLB = 'metallb_enabled: true';
const metallb = (range, ...rest) => [
  METALLB,
  'metallb_config:',
  `  address_pools: { office: { ip_range: ["${range}"] } }`,
  ...rest,
  STRICT,
];
const FREE = '10.0.0.200-10.0.0.250';
const peer = (more, defaults = '') =>
  `  layer3: { ${defaults} metallb_peers: { router: { peer_address: 10.0.0.1, peer_asn: 1, my_asn: 2, ${more} } } }`;

testRule('kubespray/metallb-unused', {
  valid: {
    'the former range, with no pin': also(
      ['kubespray/strict-arp'],
      on(undefined, METALLB, 'metallb_ip_range: [10.0.0.200/30]'),
    ),
    'MetalLB off': given(...metallb(FREE).slice(1)),
    'a pool of a BGP peer': also(
      ['kubespray/metallb-peer-port'],
      given(...metallb(FREE, peer('address_pool: [office]'))),
    ),
    'a typo that another rule reports': also(
      ['kubespray/metallb-unknown-pool'],
      given(...metallb(FREE, '  layer2: [offce]')),
    ),
    'pools in a manifest': also(['kubespray/strict-arp'], {
      ...given(METALLB),
      'pool.yaml.j2': 'kind: IPAddressPool\n',
    }),
    'a release with the former variables': also(
      ['kubespray/missing-setting', 'kubespray/strict-arp'],
      on('2.21.0', METALLB),
    ),
  },
  invalid: {
    'no pools in either form, with no pin': also(
      ['kubespray/strict-arp'],
      finding('warning', on(undefined, METALLB), 1),
    ),
    'no pools': also(['kubespray/strict-arp'], finding('warning', given(METALLB), 1)),
  },
});

testRule('kubespray/metallb-unknown-pool', {
  valid: { 'a name from a fact': given(...metallb(FREE, '  layer2: ["{{ ansible_hostname }}"]')) },
  invalid: {
    "a peer's pool": also(['kubespray/metallb-peer-port'], {
      ...finding('warning', given(...metallb(FREE, peer('address_pool: [offce]'))), 4),
      fixed: { [VARIABLES]: given(...metallb(FREE, peer('address_pool: [office]')))[VARIABLES] },
    }),
  },
});

testRule('kubespray/metallb-peer-port', {
  valid: { 'a default port': given(...metallb(FREE, peer('address_pool: [office]', 'defaults: { peer_port: 179 },'))) },
  invalid: {
    'an unknown release': finding('warning', on(undefined, ...metallb(FREE, peer('address_pool: [office]'))), 4),
  },
});

test.each([
  ['a node', '10.0.0.20-10.0.0.30', 'warning cluster/pool-contains-node'],
  ["kube-vip's address", '10.0.0.8-10.0.0.10', 'warning cluster/pool-contains-api'],
  ['the default pod range', '10.233.64.0/28', 'warning cluster/pool-overlap'],
  ['a range that runs backwards', '10.0.0.250-10.0.0.200', 'error metallb/invalid-address'],
  ['a placeholder', '<first>-<last>', 'warning cluster/placeholder'],
])('a pool with %s gets one finding of the shared rules', async (_, range, expected) => {
  const report = await checkFiles(given(...metallb(range, '  layer2: [office]'), VIP_ON, FOR_API, ARP, VIP, BALANCER));
  expect(places(report)).toEqual([`${expected} ${VARIABLES}:3`]);
});

testRule('kubespray/calico-backend', {
  valid: {
    'another plugin': given('kube_network_plugin: flannel', 'calico_ipip_mode: Always', 'calico_vxlan_mode: Never'),
    'both tunnels, which an assertion refuses': also(
      ['kubespray/calico-encapsulation'],
      given('calico_ipip_mode: Always'),
    ),
  },
  invalid: { 'peering with a router': finding('warning', given('peer_with_router: true'), 1, 'by default') },
});

testRule('kubespray/cloud-plugin', {
  valid: { 'an earlier release': given('kube_network_plugin: cloud') },
  invalid: { 'a release after the tables': finding('warning', on('2.99.0', 'kube_network_plugin: cloud'), 1) },
});

testRule('kubespray/no-ip-stack', {
  valid: {
    'IPv6 by the former switch': also(
      ['kubespray/deprecated-variable'],
      given('ipv4_stack: false', 'enable_dual_stack_networks: true'),
    ),
    'a release that always has IPv4': on('2.27.0', 'ipv4_stack: false'),
  },
  invalid: { 'both written out': finding('warning', given('ipv4_stack: false', 'ipv6_stack: false'), 1) },
});

const workers = (...lines) => ({ kube_node: lines });

testRule('kubespray/empty-address', {
  valid: { 'an empty IPv6 address with IPv4 on': hosts(workers('w1 access_ip6=""')) },
  invalid: {
    'a variable for every host, once': finding('error', given('access_ip:'), 1),
    'an IPv6 address with IPv4 off': finding(
      'error',
      hosts(workers('w1 ip6=""'), 'ipv4_stack: false', 'ipv6_stack: true'),
      `${HOSTS}:12`,
    ),
  },
});

testRule('kubespray/duplicate-access-address', {
  valid: {
    'addresses behind NAT': hosts(
      workers('w1 ip=10.0.0.21 access_ip=192.0.2.1', 'w2 ip=10.0.0.22 access_ip=192.0.2.2'),
    ),
    'a shared ip, which the shared rule reports': also(
      ['cluster/duplicate-address'],
      hosts(workers('w1 ip=10.0.0.21 access_ip=10.0.0.21', 'w2 ip=10.0.0.21 access_ip=10.0.0.21')),
    ),
  },
  invalid: { 'a variable for every host, once': finding('warning', given('access_ip: 192.0.2.1'), 1) },
});
