import type { ExampleFiles } from '../../core/rule.js';

const ALL_ROLES = 'controlplane, etcd, worker';

/** The examples of shared rules are RKE files, the shortest way to write a cluster down. A node is `address`, `roles` and further lines. */
export function rkeFile(nodes: readonly (readonly string[])[], rest = ''): ExampleFiles {
  const listed = nodes.map(([address = '', roles = ALL_ROLES, ...more]) =>
    [`  - address: ${address}`, 'user: rke', `role: [${roles}]`, ...more].join('\n    '),
  );
  return { 'cluster.yml': `nodes:\n${listed.join('\n')}\n${rest}` };
}

export function oneNode(rest: string): ExampleFiles {
  return rkeFile([['10.0.0.11']], rest);
}

export function withPods(range: string): ExampleFiles {
  return oneNode(`services:\n  kube-controller:\n    cluster_cidr: ${range}\n`);
}

/** For the faults that only Kubespray has. */
export function kubesprayInventory(controlPlane: readonly string[], variables = ''): ExampleFiles {
  const sections = `[kube_control_plane]\n${controlPlane.join('\n')}\n\n[etcd]\ncp1\n\n[kube_node]\nw1 ansible_host=10.0.0.21\n`;
  const all = `\n[k8s_cluster:children]\nkube_control_plane\nkube_node\n${variables && `\n[all:vars]\n${variables}\n`}`;
  return { 'inventory/hosts.ini': sections + all };
}

export function kubesprayPin(version: string): ExampleFiles {
  const source = 'name: https://github.com/kubernetes-sigs/kubespray';
  return { 'requirements.yml': `collections:\n  - ${source}\n    type: git\n    version: v${version}\n` };
}

/** A MetalLB pool with its advertisement. */
export function metallbPool(range: string): ExampleFiles {
  const head = (kind: string): string => `apiVersion: metallb.io/v1beta1\nkind: ${kind}\nmetadata:\n  name: office\n`;
  return {
    'pool.yaml': `${head('IPAddressPool')}spec:\n  addresses:\n    - ${range}\n---\n${head('L2Advertisement')}`,
  };
}

export function k3sServer(...lines: readonly string[]): ExampleFiles {
  return { 'etc/rancher/k3s/config.yaml': ['write-kubeconfig-mode: "0640"', ...lines, ''].join('\n') };
}

export function kubeadmCluster(...lines: readonly string[]): ExampleFiles {
  return {
    'kubeadm.yaml': ['apiVersion: kubeadm.k8s.io/v1beta4', 'kind: ClusterConfiguration', ...lines, ''].join('\n'),
  };
}
