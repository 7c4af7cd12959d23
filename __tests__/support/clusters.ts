/** An RKE file. A node is `address`, `address roles` or `address roles name`, and takes one line, starting at line 2. */
export function rke(nodes: string[], rest = ''): string {
  const lines = nodes.map((node) => {
    const [address, roles = 'controlplane,etcd,worker', name] = node.split(' ');
    return `  - { address: '${address}', user: rke, role: [${roles}]${name ? `, hostname_override: ${name}` : ''} }\n`;
  });
  return `nodes:\n${lines.join('')}${rest}`;
}

/** RKE's ranges and DNS address, on the five lines that follow the nodes: pods on the fifth, services on the second. */
export function ranges({ pods = '10.42.0.0/16', services = '10.43.0.0/16', dns = '' }): string {
  const kubelet = dns && `  kubelet: { cluster_dns_server: ${dns} }\n`;
  return `services:\n  kube-api: { service_cluster_ip_range: ${services} }\n  kube-controller:\n    service_cluster_ip_range: ${services}\n    cluster_cidr: ${pods}\n${kubelet}`;
}

interface Kubespray {
  folder?: string;
  controlPlane?: string[];
  etcd?: string[];
  workers?: string[];
  /** Lines of group_vars/all.yml. */
  variables?: string;
  release?: string;
}

/** A Kubespray repository. Host `cpN` has the address 10.0.0.1N, and `wN` 10.0.0.2N. `[kube_control_plane]` is line 1. */
export function kubespray({
  folder = 'inventory/prod',
  controlPlane = ['cp1', 'cp2', 'cp3'],
  etcd = controlPlane,
  workers = ['w1'],
  variables = '',
  release = '2.30.0',
}: Kubespray = {}) {
  const line = (host: string) =>
    host.includes('=') ? host : `${host} ansible_host=10.0.0.${host.startsWith('w') ? 2 : 1}${host.at(-1)}`;
  const section = (group: string, hosts: string[]) => `[${group}]\n${hosts.map((host) => `${line(host)}\n`).join('')}`;
  return {
    [`${folder}/hosts.ini`]: `${section('kube_control_plane', controlPlane)}${section('etcd', etcd)}${section('kube_node', workers)}[k8s_cluster:children]\nkube_control_plane\nkube_node\n`,
    [`${folder}/group_vars/all.yml`]: `ansible_user: deploy\n${variables}\n`,
    'requirements.yml': `collections:\n  - name: https://github.com/kubernetes-sigs/kubespray\n    type: git\n    version: v${release}\n`,
  };
}
