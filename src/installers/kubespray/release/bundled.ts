import type { Setting } from '../../../cluster/cluster.js';
import { defaulted, UNKNOWN } from '../../../core/fact.js';
import { minorOf } from '../../../workspace/version-text.js';
import type { KubesprayCluster } from '../model.js';
import type { Build } from './tables.js';

/** The version variables of the components that the cluster runs and does not pin. */
function unpinnedComponents({ first }: KubesprayCluster): string[] {
  const chosen = ['container_manager', 'kube_network_plugin'].map((name) => first.text(name));
  return ['etcd', ...chosen.flatMap((fact) => (fact.known ? fact.value.replace('-', '_') : []))]
    .map((component) => `${component}_version`)
    .filter((name) => first.leavesAlone(name));
}

/** The versions of etcd, the runtime and the network plugin that a build chooses for the cluster, by variable. */
export function bundledVersions(cluster: KubesprayCluster, build: Build, kubernetes = ''): Map<string, string> {
  return new Map(
    unpinnedComponents(cluster).flatMap((name) =>
      [name, `${name}/${minorOf(kubernetes)}`]
        .flatMap((key) => build.valuesOf('bundled', key))
        .map((version) => [name, version] as const),
    ),
  );
}

/** The same for the release in use. They are known only if it is known exactly. */
export function bundledDefaults(cluster: KubesprayCluster): [name: string, setting: Setting][] {
  const { release, first, inventory } = cluster;
  const [build] = release.isExact ? release.builds : [];
  const kubernetes = first.text('kube_version');
  const versions = build && bundledVersions(cluster, build, kubernetes.known ? kubernetes.value : undefined);
  return unpinnedComponents(cluster).map((name) => {
    const version = versions?.get(name);
    return [name, { value: version === undefined ? UNKNOWN : defaulted(name, version, inventory.at) }];
  });
}
