import { metallbPool } from '../../src/cluster/rules/example.js';
import { settingsWith } from '../../src/installers/k0s/example.js';
import { staticPodWith } from '../../src/addons/kube-vip/examples.js';
import { clusterWith, joinWith } from '../../src/installers/kubeadm/example.js';
import { testMarked } from '../support/marked.js';

const error = { severity: 'error' } as const;
const VIP = { address: '10.0.0.10' };
const edited = (files, from, to) =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [path, String(text).replace(from, to)]));
const marking = (files, word) => edited(files, new RegExp(`^.*${word}.*$`, 'm'), '$& #!');
const under = (folder, files) =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [`${folder}/${path}`, text]));

const BGP = { ...VIP, bgp_enable: 'true' };
const OLD_NAME = { vip_address: '10.0.0.10', vip_cidr: '32' };

testMarked('kube-vip/prefix-length', {
  'BGP in a release with no default': [marking(staticPodWith('v0.8.1', BGP), 'image'), error],
  'the release before': staticPodWith('v0.8.0', BGP),
  'the release that derives it': staticPodWith('v0.8.3', BGP),
  'BGP with a length': staticPodWith('v0.8.1', { ...BGP, vip_cidr: '32' }),
  'a length that is filled in later': staticPodWith('v0.8.1', { ...BGP, vip_cidr: '${LENGTH}' }),
  'variables from elsewhere': edited(
    staticPodWith('v0.8.1', BGP),
    '      env:',
    '      envFrom: [{ configMapRef: { name: a } }]\n      env:',
  ),
  'a flag': edited(staticPodWith('v0.8.1', BGP), '      env:', '      args: [manager, --cidr=32]\n      env:'),
  'a tag that a kustomization replaces': {
    ...staticPodWith('v0.8.1', BGP),
    'kustomization.yaml':
      'resources: [kube-vip.yaml]\nimages:\n  - { name: ghcr.io/kube-vip/kube-vip, newTag: v0.8.9 }\n',
  },
  'vip_address before 0.9': staticPodWith('v0.8.9', OLD_NAME),
  'vip_address from 0.9': [marking(staticPodWith('v0.9.1', OLD_NAME), 'vip_address'), error],
  'vip_address on latest': [marking(staticPodWith('latest', OLD_NAME), 'vip_address'), { severity: 'warning' }],
  'a slash before 0.9': staticPodWith('v0.8.9', { ...VIP, vip_subnet: '/32' }),
  'a slash from 0.9': [marking(staticPodWith('v1.0.0', { ...VIP, vip_subnet: '/32' }), 'vip_subnet'), error],
  'no slash before 0.9': [marking(staticPodWith('v0.8.9', { ...VIP, vip_subnet: '32' }), 'vip_subnet'), error],
});

const FOUNDER = clusterWith('controlPlaneEndpoint: 10.0.0.10:6443');
const ADMIN = staticPodWith('v0.8.4', VIP, 'admin.conf');

testMarked('kubeadm/kube-vip-kubeconfig', {
  'the first node': {
    ...under('cp1', FOUNDER),
    ...under('cp1/manifests', marking(ADMIN, 'path:')),
    ...under('cp0', ADMIN),
  },
  'a mention in a comment': { ...FOUNDER, ...marking(ADMIN, 'path:'), 'up.sh': '# try super-admin.conf\n' },
  'a release before 1.29': [{ ...edited(FOUNDER, 'v1.34.3', 'v1.28.9'), ...ADMIN }, { also: ['kubeadm/api-version'] }],
  'no endpoint to wait for': { ...clusterWith(''), ...ADMIN },
  'a node that joins': [
    { ...under('cp1', FOUNDER), ...under('cp2', { ...joinWith(''), ...ADMIN }) },
    { also: ['kubeadm/discovery'] },
  ],
  'a script that swaps it': {
    ...FOUNDER,
    ...ADMIN,
    'up.sh': "sed -i 's#/admin.conf#/super-admin.conf#' /etc/kubernetes/manifests/vip.yaml\n",
  },
});

const service = (annotation, spec = '') => ({
  'ingress/service.yaml': `apiVersion: v1\nkind: Service\nmetadata:\n  name: edge\n  annotations:\n    ${annotation}\nspec:\n  type: LoadBalancer\n  ${spec}\n`,
});
const POD = staticPodWith('v0.5.5', { ...VIP, svc_enable: 'true' });

testMarked('cluster/service-uses-api-address', {
  'its loadBalancerIP': { ...POD, ...service('a: b', 'loadBalancerIP: 10.0.0.10 #!') },
  "kube-vip's annotation": { ...POD, ...service('kube-vip.io/loadbalancerIPs: fd00::1,10.0.0.10 #!') },
  "MetalLB's annotation, and kubeadm's endpoint": {
    ...FOUNDER,
    ...service('metallb.io/loadBalancerIPs: 10.0.0.10 #!'),
  },
  'a pool of that one address': [
    { ...FOUNDER, ...metallbPool('10.0.0.10/32'), ...service('a: b', 'loadBalancerIP: 10.0.0.10 #!') },
    { severity: 'notice', also: ['cluster/pool-contains-api'] },
  ],
  'another address': { ...POD, ...service('a: b', 'loadBalancerIP: 10.0.0.11') },
  'a shared lease': { ...POD, ...service('kube-vip.io/leaseName: plndr-cp-lock', 'loadBalancerIP: 10.0.0.10') },
  "another cluster's address": {
    ...under('east', FOUNDER),
    ...under('west', { ...clusterWith(''), ...service('a: b', 'loadBalancerIP: 10.0.0.10') }),
  },
});

const proxy = (settings, cluster = '') =>
  clusterWith(`${cluster}---\napiVersion: kubeproxy.config.k8s.io/v1alpha1\nkind: KubeProxyConfiguration\n${settings}`);
const LAYER_2 = metallbPool('10.0.0.240/28');
const ARP = { ...VIP, vip_arp: 'true' };

testMarked('cluster/strict-arp', {
  'the default with MetalLB': { ...proxy('mode: ipvs #!'), ...LAYER_2 },
  'false with kube-vip': {
    ...proxy('mode: ipvs\nipvs:\n  strictARP: false #!'),
    ...staticPodWith('v1.0.0', { ...ARP, svc_enable: 'true' }),
  },
  k0s: { ...settingsWith('network:', '  kubeProxy:', '    mode: ipvs #!'), ...LAYER_2 },
  'kube-vip for the control plane alone': { ...proxy('mode: ipvs'), ...staticPodWith('v1.0.0', ARP) },
  BGP: { ...proxy('mode: ipvs'), ...edited(LAYER_2, 'L2Advertisement', 'BGPAdvertisement') },
  iptables: { ...proxy('mode: iptables'), ...LAYER_2 },
  'no kube-proxy': { ...proxy('mode: ipvs', 'proxy:\n  disabled: true\n'), ...LAYER_2 },
  'a script that turns it on': {
    ...proxy('mode: ipvs'),
    ...LAYER_2,
    'up.sh': "kubectl get cm kube-proxy -o yaml | sed 's/strictARP: false/strictARP: true/' | kubectl apply -f -\n",
  },
});
