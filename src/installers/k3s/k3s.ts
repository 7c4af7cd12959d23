import validator from '../../formats/schema/compiled/k3s.js';
import { K3S_PLAYBOOKS } from './k3s-playbooks.js';
import type { Product } from './product.js';
import { MINORS_READ } from './releases.js';

const SUCCESSORS = new Map([
  ['no-deploy', 'disable'],
  ['no-flannel', 'flannel-backend: none'],
  ['cluster-secret', 'token'],
]);

export const K3S: Product = {
  name: 'k3s',
  title: 'K3s',
  coverage: { tool: 'K3s', ...MINORS_READ },
  validator,
  joinPort: '6443',
  plugin: ['flannel-backend', 'vxlan'],
  localApi: '127.0.0.1:6444',
  needsClusterInit: true,
  strictAgents: true,
  critical: {
    'flannel-backend': 'vxlan',
    'flannel-external-ip': 'false',
    'flannel-ipv6-masq': 'false',
    'disable-network-policy': 'false',
    'disable-helm-controller': 'false',
    'secrets-encryption': 'false',
  },
  packaged: ['coredns', 'servicelb', 'traefik', 'local-storage', 'metrics-server', 'runtimes'],
  whyAbsent: (option) =>
    SUCCESSORS.has(option) ? `current releases have ${SUCCESSORS.get(option) ?? ''} instead` : undefined,
  switchedOffBy: {
    flannel: ['flannel-backend', 'none'],
    'network-policy': ['disable-network-policy', 'true'],
    'helm-controller': ['disable-helm-controller', 'true'],
    'cloud-controller': ['disable-cloud-controller', 'true'],
    'kube-proxy': ['disable-kube-proxy', 'true'],
  },
  playbooks: K3S_PLAYBOOKS,
};
