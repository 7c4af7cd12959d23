import { APPLIED, CHART, objects, pool, service, valuesWith } from '../../src/addons/cilium/examples.js';
import { k3sServer, kubeadmCluster, metallbPool, oneNode } from '../../src/cluster/rules/example.js';
import { chartAt } from '../../src/kubernetes/helm/examples.js';
import { testRule } from '../support/rule-tester.js';

const IPAM = 'ipam: { mode: kubernetes }';
const cilium = (...lines) => ({ ...CHART, ...valuesWith(...lines) });
const ciliumAt = (version, ...lines) => ({ ...chartAt('cilium', version), ...valuesWith(...lines) });
const bare = (...lines) => k3sServer('flannel-backend: none', 'disable-network-policy: true', ...lines);
const applied = (...texts) => ({ ...APPLIED, ...objects(...texts) });
const V = 'app/values.yaml';
const K3S = 'etc/rancher/k3s/config.yaml';
const LB = 'lb/objects.yaml';
const LAN = pool('lan', 'blocks: [{ cidr: 10.0.0.192/27 }]');

const TALOS = {
  'talconfig.yaml': `clusterName: home
talosVersion: v1.10.5
kubernetesVersion: v1.33.2
endpoint: https://192.168.1.11:6443
cniConfig: { name: none }
nodes:
  - { hostname: cp1, ipAddress: 192.168.1.11, controlPlane: true, installDisk: /dev/sda }
  - { hostname: w1, ipAddress: 192.168.1.21, controlPlane: false, installDisk: /dev/sda }
`,
};
const onTalos = (...lines) => ({ ...TALOS, ...cilium(...lines, IPAM, 'securityContext: { privileged: true }') });

const release = (values, rest = '') => `apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: { name: cilium }
spec:
  interval: 1h
  chart:
    spec: { chart: cilium, version: 1.18.2, sourceRef: { kind: HelmRepository, name: cilium } }
  values: { ${values} }
${rest}`;

const ansible = (task) => ({
  'inventory/hosts.ini': '[web]\nweb1\n',
  'site.yml': '- hosts: web\n  roles: [cni]\n',
  'roles/cni/defaults/main.yml': 'cni_version: 1.18.2\ncni_values:\n  tunnel: vxlan\n',
  'roles/cni/tasks/main.yml': `- kubernetes.core.helm:
    name: cilium
    namespace: kube-system
    chart_ref: cilium/cilium
    chart_version: "{{ cni_version }}"
    values: "{{ cni_values }}"
${task}`,
});

testRule('cilium/values', {
  valid: {
    'free keys and nulls': cilium('podLabels: { a: b }', 'l7Proxy: null', 'somethingOfOurOwn: 1'),
    'a key that only templates read': cilium('devices: eth0'),
  },
  invalid: {
    'a near miss': { files: cilium('kubeproxyReplacement: true'), at: [`${V}:1`], severity: 'warning' },
    'a harmless near miss': {
      files: cilium('cgroup: { automount: { enabled: false } }'),
      at: [`${V}:1`],
      severity: 'notice',
    },
    'a wrong type': { files: cilium('hubble: true'), at: [`${V}:1`], severity: 'error' },
    'a newer release': { files: ciliumAt('1.99.0', 'hubble: true'), at: [`${V}:1`], severity: 'warning' },
  },
});

testRule('cilium/removed-value', {
  valid: {
    'an older release': ciliumAt('1.14.5', 'kubeProxyReplacement: strict', 'tunnel: vxlan'),
    'a pool in another mode': cilium('ipam: { mode: kubernetes, operator: { clusterPoolIPv4PodCIDR: 10.1.0.0/16 } }'),
    'a task that never runs': ansible('  when: false\n'),
    'a task with unseen values': ansible('    values_files: [/tmp/values.yaml]\n'),
  },
  invalid: {
    tunnel: { files: cilium('tunnel: disabled'), at: [`${V}:1`], severity: 'error' },
    "a role's defaults": { files: ansible(''), at: ['roles/cni/defaults/main.yml:3'], severity: 'error' },
  },
});

testRule('cilium/conflicting-values', {
  valid: {
    'no masquerading': cilium('routingMode: native', 'enableIPv4Masquerade: false'),
    'a cloud': cilium('routingMode: native', 'eni: { enabled: true }'),
    'an unknown layer': applied(release('routingMode: native', '  valuesFrom: [{ kind: Secret, name: more }]\n')),
    'a standalone UI': cilium('hubble: { ui: { enabled: true, standalone: { enabled: true } } }'),
  },
  invalid: {
    'a HelmRelease': { files: applied(release('routingMode: native')), at: [`${LB}:8`], severity: 'error' },
    'a UI without its relay': { files: cilium('hubble: { ui: { enabled: true } }'), at: [`${V}:1`] },
    'direct routes in a tunnel': { files: cilium('autoDirectNodeRoutes: true'), at: [`${V}:1`], severity: 'warning' },
  },
});

const wrapper = (values, more = {}) => ({
  'cilium/Chart.yaml':
    'apiVersion: v2\nname: cilium\nversion: 1.0.0\ndependencies: [{ name: cilium, version: 1.18.2 }]\n',
  'cilium/values.yaml': values,
  'app.yaml':
    'apiVersion: argoproj.io/v1alpha1\nkind: Application\nmetadata: { name: net }\nspec:\n  project: default\n  destination: { name: in-cluster }\n  source: { repoURL: https://git.example.com/home.git, path: cilium }\n',
  ...more,
});

testRule('cilium/misplaced-values', {
  valid: {
    'a key that a template reads': wrapper('hubble: { host: a }\n', {
      'cilium/templates/a.yaml': '{{ .Values.hubble.host }}\n',
    }),
  },
  invalid: { 'a key at the root': { files: wrapper('hubble: { enabled: true }\n'), at: ['cilium/values.yaml:1'] } },
});

testRule('cilium/kube-proxy', {
  valid: {
    'both on': { ...bare(), ...cilium('kubeProxyReplacement: true', IPAM) },
    'a reference': {
      ...bare('disable-kube-proxy: true'),
      ...cilium('kubeProxyReplacement: true', 'k8sServiceHostRef: { name: a, key: b }', IPAM),
    },
    'two copies that differ': {
      ...bare('disable-kube-proxy: true'),
      ...cilium(IPAM),
      ...applied(release(`${IPAM}, debug: { enabled: true }`)),
    },
  },
  invalid: {
    'no replacement': {
      files: { ...bare('disable-kube-proxy: true'), ...cilium(IPAM) },
      at: [`${V}:1`],
      message: /kubeProxyReplacement/,
    },
    'no host': {
      files: { ...kubeadmCluster('proxy: { disabled: true }'), ...cilium('kubeProxyReplacement: true', IPAM) },
      at: [`${V}:1`],
      message: /k8sServiceHost/,
    },
  },
});

testRule('cilium/api-address', {
  valid: {
    KubePrism: onTalos('k8sServiceHost: localhost', 'k8sServicePort: 7445'),
    'the endpoint': onTalos('k8sServiceHost: 192.168.1.11'),
    'a name': onTalos('k8sServiceHost: api.example.com'),
    'loopback with servers only': { ...bare(), ...cilium('k8sServiceHost: 127.0.0.1', 'k8sServicePort: 6443', IPAM) },
  },
  invalid: {
    'loopback with workers': { files: onTalos('k8sServiceHost: localhost', 'k8sServicePort: 6443'), at: [`${V}:2`] },
    "a worker's address": { files: onTalos('k8sServiceHost: 192.168.1.21'), at: [`${V}:1`] },
  },
});

const native = (range) => ({ ...bare(), ...cilium(`ipv4NativeRoutingCIDR: ${range}`, 'routingMode: native', IPAM) });

testRule('cilium/pod-range', {
  valid: {
    'a wider range': native('10.0.0.0/8'),
    'a pool of its own': {
      ...oneNode('network: { plugin: none }\n'),
      ...cilium('ipam: { operator: { clusterPoolIPv4PodCIDRList: [10.42.0.0/16] } }'),
    },
  },
  invalid: {
    'another range': { files: native('10.244.0.0/16'), at: [`${V}:1`], severity: 'warning' },
    'the default pool over Services': {
      files: { ...bare(), ...cilium('rollOutCiliumPods: true') },
      at: [`${V}:1`],
      severity: 'notice',
    },
  },
});

testRule('cilium/host-limits', {
  valid: {
    'privileged mode': onTalos(),
    'host routing': onTalos('bpf: { masquerade: true, hostLegacyRouting: true }'),
  },
  invalid: {
    'the default capabilities': { files: { ...TALOS, ...cilium(IPAM) }, at: [`${V}:1`], severity: 'warning' },
    masquerading: { files: onTalos('bpf: { masquerade: true }'), at: [`${V}:1`], severity: 'notice' },
  },
});

testRule('cilium/invalid-pool', {
  valid: {
    'host bits and one address': applied(pool('a', 'blocks: [{ cidr: 10.0.0.9/28 }, { start: 10.0.0.99 }]')),
    'a variable': applied(pool('a', 'blocks: [{ cidr: "${RANGE}" }]')),
    'a disabled pool': applied(LAN, pool('b', 'disabled: true', 'blocks: [{ cidr: 10.0.0.200/32 }]')),
  },
  invalid: {
    'a bare address': { files: applied(pool('a', 'blocks: [{ cidr: 10.0.0.9 }]')), at: [`${LB}:6`], severity: 'error' },
    'an overlap': { files: applied(LAN, pool('b', 'blocks: [{ cidr: 10.0.0.200/32 }]')), at: [`${LB}:13`] },
    cidrs: {
      files: applied(pool('a', 'cidrs: [{ cidr: 10.0.0.0/28 }]').replace('/v2', '/v2alpha1'), release(IPAM)),
      at: [`${LB}:6`],
    },
  },
});

const sharing = (name) =>
  service(name, '10.0.0.200').replace('annotations:', 'annotations:\n    lbipam.cilium.io/sharing-key: dns');
const asking = (rest) =>
  release(`ingressController: { service: { ${rest}annotations: { lbipam.cilium.io/ips: 10.0.0.5 } } }`);

testRule('cilium/requested-address', {
  valid: {
    'a sharing key': applied(LAN, sharing('a'), sharing('b')),
    'an unknown pool': applied(LAN, pool('b', 'blocks: [{ cidr: "${RANGE}" }]'), service('a', '10.0.0.5')),
    'another class': applied(LAN, `${service('a', '10.0.0.5')}  loadBalancerClass: tailscale\n`),
    'values for a ClusterIP': applied(LAN, asking('type: ClusterIP, ')),
  },
  invalid: {
    'Helm values': { files: applied(LAN, asking('')), at: [`${LB}:15`], message: /none of/ },
    'one address twice': {
      files: applied(LAN, service('a', '10.0.0.200'), service('b', '10.0.0.200')),
      at: [`${LB}:24`],
    },
    'a reserved end': {
      files: applied(`${LAN}  allowFirstLastIPs: "No"\n`, service('a', '10.0.0.192')),
      at: [`${LB}:14`],
    },
    'a selector': {
      files: applied(`${LAN}  serviceSelector: { matchLabels: { a: b } }\n`, service('a', '10.0.0.200')),
      at: [`${LB}:14`],
    },
  },
});

const POLICY =
  'apiVersion: cilium.io/v2alpha1\nkind: CiliumL2AnnouncementPolicy\nmetadata: { name: lan }\nspec: { loadBalancerIPs: true }\n';

testRule('cilium/l2-announcement', {
  valid: { 'both on': applied(POLICY, release('kubeProxyReplacement: true, l2announcements: { enabled: true }')) },
  invalid: {
    'announcements off': { files: applied(POLICY, release('kubeProxyReplacement: true')), at: [`${LB}:3`] },
    'no replacement': { files: applied(POLICY, release('l2announcements: { enabled: true }')), at: [`${LB}:3`] },
    'local traffic': {
      files: applied(POLICY, LAN, `${service('a', '10.0.0.200')}  externalTrafficPolicy: Local\n`),
      at: [`${LB}:23`],
      severity: 'notice',
    },
  },
});

testRule('cluster/pool-contains-node', {
  valid: { "Cilium's pool beside the nodes": { ...oneNode(''), ...applied(LAN) } },
  invalid: {
    'a part of the network': {
      files: { ...oneNode(''), ...applied(pool('a', 'blocks: [{ cidr: 10.0.0.0/27 }]')) },
      at: [`${LB}:6`],
      severity: 'warning',
    },
    'the whole network': {
      files: { ...oneNode(''), ...applied(pool('a', 'blocks: [{ cidr: 10.0.0.0/24 }]')) },
      at: [`${LB}:6`],
      severity: 'notice',
    },
  },
});

testRule('cluster/two-plugins', {
  valid: {
    chaining: { ...k3sServer('flannel-backend: vxlan'), ...cilium('cni: { chainingMode: flannel }') },
    "a play's own cluster": {
      'k0sctl.yaml':
        'apiVersion: k0sctl.k0sproject.io/v1beta1\nkind: Cluster\nspec:\n  hosts:\n    - { role: single, ssh: { address: 10.0.0.5 } }\n  k0s: { version: v1.33.1+k0s.0 }\n',
      'ansible/site.yml':
        '- hosts: localhost\n  tasks:\n    - kubernetes.core.helm: { name: calico, namespace: calico, chart_ref: projectcalico/tigera-operator }\n',
    },
  },
  invalid: {
    Flannel: {
      files: { ...k3sServer('flannel-backend: vxlan'), ...cilium(IPAM) },
      at: [`${K3S}:2`],
      severity: 'warning',
    },
    'the policy controller': {
      files: { ...k3sServer('flannel-backend: none'), ...cilium(IPAM) },
      at: [`${K3S}:2`],
      severity: 'notice',
    },
  },
});

const balancers = { ...k3sServer('disable: [traefik]'), ...metallbPool('10.0.0.240/28') };

testRule('cluster/two-load-balancers', {
  valid: { 'a class': { ...balancers, 'notes/values.yaml': 'loadBalancerClass: metallb\n' } },
  invalid: { servicelb: { files: balancers, at: [`${K3S}:2`] } },
});

const pods = (list) => cilium(`ipam: { operator: { clusterPoolIPv4PodCIDRList: [${list}] } }`);

testRule('change/add-on-network', {
  valid: {
    'a further range': { before: pods('10.1.0.0/16'), files: pods('10.1.0.0/16, 10.2.0.0/16') },
    'a wider pool': { before: applied(LAN), files: applied(LAN.replace('/27', '/26')) },
    'a default written out': {
      before: cilium('rollOutCiliumPods: true'),
      files: cilium('ipam: { mode: cluster-pool }'),
    },
  },
  invalid: {
    'another range': { before: pods('10.1.0.0/16'), files: pods('10.2.0.0/16'), at: [`${V}:1`] },
    'a narrower pool': { before: applied(LAN), files: applied(LAN.replace('/27', '/28')), at: [`${LB}:6`] },
  },
});

const calico = (spec) =>
  `apiVersion: operator.tigera.io/v1\nkind: Installation\nmetadata: { name: default }\nspec: { ${spec} }\n`;
const SAMPLE = 'calicoNetwork: { ipPools: [{ cidr: 192.168.0.0/16 }] }';
const KUBEADM = kubeadmCluster('networking: { podSubnet: 10.200.0.0/16 }');

testRule('calico/pool-outside-pod-range', {
  valid: { 'no pools': { ...KUBEADM, ...applied(calico('')) } },
  invalid: {
    'a chart': {
      files: { ...KUBEADM, ...chartAt('tigera-operator', 'v3.30.0'), ...valuesWith(`installation: { ${SAMPLE} }`) },
      at: [`${V}:1`],
      severity: 'error',
    },
    'a file that nothing builds': {
      files: { ...KUBEADM, 'calico.yaml': calico(SAMPLE) },
      at: ['calico.yaml:4'],
      severity: 'warning',
    },
    'another installer': { files: { ...bare(), ...applied(calico(SAMPLE)) }, at: [`${LB}:4`], severity: 'warning' },
  },
});

const flannel = (range) => ({ ...chartAt('flannel', 'v0.27.0'), ...valuesWith(`podCidr: ${range}`) });

testRule('kubernetes/flannel-network', {
  valid: { 'a chart with a wider network': { ...KUBEADM, ...flannel('10.0.0.0/8') } },
  invalid: { 'a chart with another network': { files: { ...KUBEADM, ...flannel('10.244.0.0/16') }, at: [`${V}:1`] } },
});
