import { ansible } from './ansible/index.js';
import { kubernetesComponents } from './components/index.js';
import { k0s } from './k0s/index.js';
import { k3s } from './k3s/index.js';
import { kubeVip } from './kube-vip/index.js';
import { kubeadm } from './kubeadm/index.js';
import { kubean } from './kubean/index.js';
import { kubernetes } from './kubernetes/index.js';
import { kubespray } from './kubespray/index.js';
import { metallb } from './metallb/index.js';
import { rke } from './rke/index.js';
import { rke2 } from './rke2/index.js';
import { shell } from './shell/index.js';
import { syntax } from './syntax/index.js';
import type { System } from './system.js';
import { templates } from './templates/index.js';
import { terraform } from './terraform/index.js';
import { viya4 } from './viya4/index.js';

/** In the order that their stages run: a system comes after those that it builds on. */
export const systems: readonly System[] = [
  syntax,
  shell,
  ansible,
  kubernetes,
  kubespray,
  kubernetesComponents,
  rke,
  terraform,
  viya4,
  metallb,
  k3s,
  rke2,
  kubeadm,
  k0s,
  kubeVip,
  templates,
  kubean,
];
