import { kubernetesRoute, type Upgrader } from '../../cluster/upgrade.js';
import { KUBEADM } from './release.js';

export const upgrader: Upgrader = {
  installer: 'kubeadm',
  coverage: KUBEADM,
  kubernetesSuffix: '',
  procedure:
    'Install that kubeadm. Run "kubeadm upgrade apply" on the first control plane node and "kubeadm upgrade node" on each other node, then drain each and upgrade its kubelet. ' +
    'An upgrade reads the kubeadm-config ConfigMap, so make the edits to settings there too.',
  route: kubernetesRoute,
};
