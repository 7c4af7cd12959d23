import type { ExampleFiles, RuleExample } from '../../../../finding/rule.js';

export const INVENTORY = 'inventory/prod/hosts.ini';
export const VARIABLES = 'inventory/prod/group_vars/k8s_cluster.yml';

const HOSTS = `[kube_control_plane]
cp1 ansible_host=10.0.0.11

[etcd]
cp1

[kube_node]
worker1 ansible_host=10.0.0.21

[k8s_cluster:children]
kube_control_plane
kube_node
`;

/** A sound cluster with no variables, for a tag or a branch of Kubespray. */
export function clusterFor(release: string): ExampleFiles {
  const source = '  - name: https://github.com/kubernetes-sigs/kubespray\n    type: git';
  return { [INVENTORY]: HOSTS, 'requirements.yml': `collections:\n${source}\n    version: ${release}\n` };
}

export function changing(wrong: string, right: string, release = 'v2.30.0', path = VARIABLES): RuleExample {
  return { given: clusterFor(release), wrong: { [path]: `${wrong}\n` }, right: { [path]: `${right}\n` } };
}
