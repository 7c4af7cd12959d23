import { calico } from './addons/calico/index.js';
import { cilium } from './addons/cilium/index.js';
import { flannel } from './addons/flannel/index.js';
import { kubeVip } from './addons/kube-vip/index.js';
import { metallb } from './addons/metallb/index.js';
import { templates } from './ansible/rendering/index.js';
import { ansible } from './ansible/system.js';
import { fleet } from './cluster/fleet/index.js';
import { manifestReleases } from './cluster/manifest-releases.js';
import { k0s } from './installers/k0s/index.js';
import { k3s } from './installers/k3s/index.js';
import { kubeadm } from './installers/kubeadm/index.js';
import { kubean } from './installers/kubean/index.js';
import { kubespray } from './installers/kubespray/index.js';
import { rke } from './installers/rke/index.js';
import { rke2 } from './installers/rke2/index.js';
import { talos } from './installers/talos/index.js';
import { terraform } from './installers/terraform/index.js';
import { viya4 } from './installers/viya4/index.js';
import { kubernetesComponents } from './kubernetes/components/index.js';
import { gitops } from './kubernetes/gitops/index.js';
import { hidingNameHashes } from './kubernetes/hashed-names.js';
import { kubernetes } from './kubernetes/index.js';
import { kustomize } from './kubernetes/kustomize/index.js';
import { objectReferences } from './kubernetes/references/index.js';
import { objectShapes } from './kubernetes/shapes/index.js';
import { shell } from './repo/shell/index.js';
import type { System } from './repo/system.js';

/** In no particular order. */
export const systems: readonly System[] = [
  shell,
  ansible,
  ...[kubernetes, kustomize, gitops, objectShapes, objectReferences].map(hidingNameHashes),
  kubespray,
  kubernetesComponents,
  fleet,
  manifestReleases,
  rke,
  terraform,
  viya4,
  calico,
  cilium,
  flannel,
  metallb,
  k3s,
  rke2,
  kubeadm,
  k0s,
  talos,
  kubeVip,
  templates,
  kubean,
];
