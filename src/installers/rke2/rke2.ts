import validator from '../../formats/schema/compiled/rke2.js';
import { K3S, optionsOf, type Product } from '../k3s/index.js';
import { RKE2_PLAYBOOKS } from './playbooks.js';

export const RKE2: Product = {
  name: 'rke2',
  title: 'RKE2',
  coverage: { ...K3S.coverage, tool: 'RKE2' },
  validator,
  joinPort: '9345',
  plugin: ['cni', 'canal'],
  localApi: '127.0.0.1:6443',
  needsClusterInit: false,
  strictAgents: false,
  critical: { 'disable-kube-proxy': 'false' },
  packaged:
    'coredns ingress-nginx traefik traefik-crd metrics-server snapshot-controller snapshot-controller-crd snapshot-validation-webhook security-responder canal calico calico-crd cilium flannel multus kube-proxy'
      .split(' ')
      .map((name) => `rke2-${name}`),
  whyAbsent: (option) => (optionsOf(K3S.validator).has(option) ? 'only K3s has it' : undefined),
  switchedOffBy: { 'kube-proxy': ['disable-kube-proxy', 'true'] },
  playbooks: RKE2_PLAYBOOKS,
  yieldsTo: K3S,
};
