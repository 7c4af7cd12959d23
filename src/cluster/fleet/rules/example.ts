import type { ExampleFiles } from '../../../core/rule.js';
import { rkeFile } from '../../rules/example.js';

/** A cluster in a folder of its own, with a node at each address. */
export function environment(name: string, addresses: readonly string[], rest = ''): ExampleFiles {
  const nodes = addresses.map((address) => [address]);
  return { [`${name}/cluster.yml`]: rkeFile(nodes, rest)['cluster.yml'] ?? '' };
}

export function running(name: string, address: string, version: string): ExampleFiles {
  return environment(name, [address], `kubernetes_version: v${version}-rancher1-1\n`);
}

export function pinnedByAnsible(version: string): ExampleFiles {
  return {
    'inventory/hosts.ini': `[k3s_servers]\ncp1 ansible_host=10.0.0.11\n\n[all:vars]\nk3s_version=${version}+k3s1\n`,
  };
}

export function upgradePlan(version: string, image = 'rancher/k3s-upgrade'): ExampleFiles {
  const head = 'apiVersion: upgrade.cattle.io/v1\nkind: Plan\nmetadata:\n  name: servers\n';
  return { 'manifests/plan.yaml': `${head}spec:\n  version: ${version}+k3s1\n  upgrade:\n    image: ${image}\n` };
}
