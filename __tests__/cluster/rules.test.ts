import { kubespray, ranges, rke } from '../support/clusters.js';
import { also, testRule } from '../support/rule-tester.js';

const file = (nodes: string[], rest = '') => ({ 'cluster.yml': rke(nodes, rest) });
const one = (rest: string) => file(['192.168.1.11'], rest);
const HOSTS = 'inventory/prod/hosts.ini';
const VARIABLES = 'inventory/prod/group_vars/all.yml';
const EXTERNAL_ETCD = 'services:\n  etcd: { external_urls: [https://e:2379], ca_cert: a, cert: b, key: c, path: /k }\n';

testRule('cluster/no-control-plane', {
  valid: {
    'one node with every role': one(''),
    'a plain inventory': { 'hosts.ini': '[web]\nweb1 ansible_host=10.0.0.1\n' },
  },
  invalid: {
    'an RKE file': { files: file(['10.0.0.1 etcd,worker']), at: ['cluster.yml:1'], severity: 'warning' },
    'a Kubespray inventory, which fails on it': {
      files: kubespray({ controlPlane: [], etcd: ['cp1'] }),
      at: [`${HOSTS}:1`],
      severity: 'error',
    },
  },
});

testRule('cluster/no-etcd', {
  valid: { 'an external etcd': file(['10.0.0.1 controlplane,worker'], EXTERNAL_ETCD) },
  invalid: { 'no member': { files: file(['10.0.0.1 controlplane,worker']), at: ['cluster.yml:1'], severity: 'error' } },
});

testRule('cluster/no-worker', {
  valid: { 'only some nodes being workers': file(['10.0.0.1 controlplane,etcd', '10.0.0.2 worker']) },
  invalid: { 'no worker': { files: file(['10.0.0.1 controlplane,etcd']), at: ['cluster.yml:1'], message: /worker/ } },
});

testRule('cluster/etcd-quorum', {
  valid: {
    'one member': one(''),
    'two control plane nodes with three members': kubespray({
      controlPlane: ['cp1', 'cp2'],
      etcd: ['cp1', 'cp2', 'w1'],
    }),
    'an etcd group of another product': {
      'hosts.ini': '[etcd]\ndb1 ansible_host=10.0.0.1\ndb2 ansible_host=10.0.0.2\n',
    },
  },
  invalid: {
    'RKE, which installs it': { files: file(['10.0.0.1', '10.0.0.2']), at: ['cluster.yml:1'], severity: 'warning' },
    'Kubespray, which refuses it': {
      files: kubespray({ controlPlane: ['cp1', 'cp2'] }),
      at: [`${HOSTS}:4`],
      severity: 'error',
      help: /1 or 3/,
    },
  },
});

testRule('cluster/duplicate-address', {
  valid: {
    'two clusters with the same addresses': { ...kubespray(), ...kubespray({ folder: 'inventory/stage' }) },
    'one address with two ports': kubespray({
      workers: [
        'w1 ansible_host=10.0.0.9 ansible_port=2201 ip=10.1.0.1',
        'w2 ansible_host=10.0.0.9 ansible_port=2202 ip=10.1.0.2',
      ],
    }),
    'addresses that were blanked out': file(['10.x.x.x controlplane,etcd a', '10.x.x.x worker b']),
  },
  invalid: {
    'an RKE address, once': { files: file(['10.0.0.1', '10.0.0.1 worker']), at: ['cluster.yml:3'], severity: 'error' },
    'a copied ip': {
      files: kubespray({ workers: ['w1 ansible_host=10.0.0.21 ip=10.1.0.1', 'w2 ansible_host=10.0.0.22 ip=10.1.0.1'] }),
      at: [`${HOSTS}:11`],
      message: /"w1" and "w2"/,
    },
  },
});

testRule('cluster/duplicate-name', {
  valid: {
    'a name that only follows a repeated address': also(
      ['cluster/duplicate-address'],
      file(['10.0.0.1', '10.0.0.1 worker']),
    ),
  },
  invalid: {
    'names that differ only in case': {
      files: file(['10.0.0.1 controlplane,etcd a', '10.0.0.2 worker A']),
      at: ['cluster.yml:3'],
      severity: 'error',
    },
  },
});

testRule('cluster/node-name', {
  valid: {
    'a full name and an address': file(['node1.example.com', '10.0.0.2 worker']),
    'upper case that RKE lowers': file(['10.0.0.1 controlplane,etcd,worker Node1']),
  },
  invalid: {
    "a sample's stand-in": {
      files: file(['10.0.0.1 controlplane,etcd,worker sample_head']),
      at: ['cluster.yml:2'],
      severity: 'warning',
    },
    'an underscore': {
      files: file(['10.0.0.1 controlplane,etcd,worker gpu_1']),
      at: ['cluster.yml:2'],
      message: /underscore/,
      help: /"gpu-1"/,
    },
    'a range of hosts, once': {
      files: kubespray({ workers: ['Worker[1:3] a=1'] }),
      at: [`${HOSTS}:10`],
      message: /upper-case/,
    },
  },
});

testRule('cluster/invalid-address', {
  valid: {
    'a value that is filled in later': one(ranges({ pods: '${PODS}' })),
    'a placeholder, which has its own rule': also(['cluster/placeholder'], one(ranges({ pods: '<PODS>' }))),
  },
  invalid: {
    'a range without a prefix': { files: one(ranges({ pods: '10.42.0.0' })), at: ['cluster.yml:7'], severity: 'error' },
    'a range that was blanked out': {
      files: one(ranges({ pods: '10.42.x.y/16' })),
      at: ['cluster.yml:7'],
      severity: 'warning',
    },
    'a name for the DNS address': {
      files: one(ranges({ dns: 'coredns' })),
      at: ['cluster.yml:8'],
      message: /not an IP address/,
    },
  },
});

testRule('cluster/host-bits', {
  valid: { 'RKE, which masks them': one(ranges({ pods: '10.42.1.0/16' })) },
  invalid: {
    Kubespray: {
      files: kubespray({ variables: 'kube_pods_subnet: "10.96.4.0/18"' }),
      at: [`${VARIABLES}:2`],
      fixed: { [VARIABLES]: 'ansible_user: deploy\nkube_pods_subnet: "10.96.0.0/18"\n' },
    },
  },
});

testRule('cluster/range-overlap', {
  valid: { 'neighbouring ranges': one(ranges({})) },
  invalid: {
    'equal ranges': {
      files: one(ranges({ pods: '10.43.0.0/16' })),
      at: ['cluster.yml:7'],
      severity: 'warning',
      message: /same range/,
    },
    'a service range over the default pod range': {
      files: kubespray({ variables: 'kube_service_addresses: 10.233.0.0/16' }),
      at: [`${VARIABLES}:2`],
      severity: 'error',
      message: /the default/,
    },
    'a pod range around the service range, which Kubespray lets through': {
      files: kubespray({ variables: 'kube_pods_subnet: 10.233.0.0/16' }),
      at: [`${VARIABLES}:2`],
      severity: 'warning',
    },
  },
});

testRule('cluster/address-in-range', {
  valid: { 'nodes known by name': file(['node1.example.com'], ranges({ pods: '10.0.0.0/16' })) },
  invalid: {
    'a written range, once for all nodes': {
      files: file(['10.0.0.1', '10.0.0.2 worker'], ranges({ pods: '10.0.0.0/16' })),
      at: ['cluster.yml:8'],
    },
    'a default range, on the node': { files: file(['10.42.0.5']), at: ['cluster.yml:2'], message: /the default/ },
  },
});

testRule('cluster/public-range', {
  valid: { 'shared address space': one(ranges({ pods: '100.64.0.0/16' })), 'public node addresses': file(['8.8.4.4']) },
  invalid: { 'a slip next to private space': { files: one(ranges({ pods: '172.32.0.0/16' })), at: ['cluster.yml:7'] } },
});

testRule('cluster/range-too-small', {
  valid: {
    'a block for each node': file(['10.0.0.1', '10.0.0.2 worker'], ranges({ pods: '10.42.0.0/23' })),
    'Calico, which cuts its own blocks': kubespray({ variables: 'kube_pods_subnet: 10.42.0.0/23' }),
  },
  invalid: {
    'fewer blocks than nodes': {
      files: kubespray({ variables: 'kube_pods_subnet: 10.42.0.0/23\nkube_network_plugin: flannel' }),
      at: [`${VARIABLES}:2`],
      severity: 'error',
      message: /2 nodes, and there are 4/,
    },
    'less than one block': { files: one(ranges({ pods: '10.42.0.0/26' })), at: ['cluster.yml:7'] },
    'four Service addresses': { files: one(ranges({ services: '10.43.0.8/30' })), at: ['cluster.yml:4'] },
  },
});

testRule('cluster/dns-address', {
  valid: {
    'a range and an address changed together': one(ranges({ services: '10.96.0.0/16', dns: '10.96.0.10' })),
    'a cache on each node': one(ranges({ dns: '169.254.20.10' })),
  },
  invalid: {
    "the API's address": {
      files: one(ranges({ dns: '10.43.0.1' })),
      at: ['cluster.yml:8'],
      severity: 'error',
      fixed: one(ranges({ dns: '10.43.0.10' })),
    },
    'the default left behind, on the range': {
      files: one(ranges({ services: '10.96.0.0/16' })),
      at: ['cluster.yml:4'],
      help: /10\.96\.0\.10/,
    },
  },
});

const virtual = (address: string) =>
  `kube_vip_address: ${address}\nkube_vip_enabled: true\nkube_vip_controlplane_enabled: true\nkube_vip_arp_enabled: true\nkube_proxy_strict_arp: true`;

testRule('cluster/virtual-address', {
  valid: {
    'a free address': also(['kubespray/kube-vip-endpoint'], kubespray({ variables: virtual('10.0.0.10') })),
    'the only control plane node': also(
      ['kubespray/kube-vip-endpoint'],
      kubespray({ controlPlane: ['cp1'], variables: virtual('10.0.0.11') }),
    ),
  },
  invalid: {
    "a node's address": {
      files: kubespray({ variables: virtual('10.0.0.12') }),
      at: [`${VARIABLES}:2`],
      message: /"cp2"/,
      also: ['kubespray/kube-vip-endpoint'],
    },
  },
});

testRule('cluster/placeholder', {
  valid: { 'one in a comment': one('# replace <TAG>\n') },
  invalid: {
    'a Kubespray inventory with no real address': {
      files: kubespray({ controlPlane: ['cp1 ansible_host=<IP>'], workers: ['cp1 ansible_user=a'] }),
      at: [`${HOSTS}:4`],
      severity: 'warning',
    },
    'an address among real ones': {
      files: file(['<IP1>', '192.168.1.12']),
      at: ['cluster.yml:2'],
      severity: 'warning',
      message: /"<IP1>"/,
      also: ['cluster/etcd-quorum'],
    },
    'a file with no real address, which may be a sample': {
      files: file(['<IP1>']),
      at: ['cluster.yml:2'],
      severity: 'warning',
    },
  },
});
