import type { ExampleFiles, RuleExample } from '../../../core/rule.js';

export const HOSTS = 'inventory/hosts.ini';
export const VARIABLES = 'inventory/group_vars/all.yml';

export const CLUSTER_GROUP = '[k8s_cluster:children]\nkube_control_plane\nkube_node\n';

/** An INI inventory; a group's hosts are its lines. */
export function inventoryOf(groups: Readonly<Record<string, readonly string[]>> = {}, rest = CLUSTER_GROUP): string {
  const all = {
    kube_control_plane: ['cp1 ip=10.0.0.11', 'cp2 ip=10.0.0.12', 'cp3 ip=10.0.0.13'],
    etcd: ['cp1', 'cp2', 'cp3'],
    kube_node: ['w1 ip=10.0.0.21'],
    ...groups,
  };
  return [...Object.entries(all).map(([name, hosts]) => `[${name}]\n${hosts.join('\n')}\n`), rest].join('\n');
}

export function pinned(version: string): ExampleFiles {
  const source = 'name: https://github.com/kubernetes-sigs/kubespray';
  return { 'requirements.yml': `collections:\n  - ${source}\n    type: git\n    version: v${version}\n` };
}

/** The variables of a valid inventory, with the pin shown where the release matters. */
export function withVariables(wrong: string, right: string, version?: string): RuleExample {
  const pin = version === undefined ? {} : pinned(version);
  return {
    given: { [HOSTS]: inventoryOf() },
    wrong: { ...pin, [VARIABLES]: `${wrong}\n` },
    right: { ...pin, [VARIABLES]: `${right}\n` },
  };
}

export function withHosts(wrong: string, right: string, shown: ExampleFiles = {}): RuleExample {
  return { wrong: { ...shown, [HOSTS]: wrong }, right: { ...shown, [HOSTS]: right } };
}
