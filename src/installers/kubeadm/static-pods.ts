import { isKnown, written } from '../../core/fact.js';
import { folderOf } from '../../core/paths.js';
import { isUnsetAt, settingAt, textAt } from '../../core/settings.js';
import { entriesAt, itemsAt, valueAt, type Value } from '../../core/value.js';
import { flagsIn, type Component, type ComponentName } from '../../kubernetes/components/index.js';
import { isMisspelt, type KubeadmConfig } from './config.js';

const AUTHORITIES = [
  '/etc/ssl/certs',
  '/etc/pki',
  '/etc/ca-certificates',
  '/usr/share/ca-certificates',
  '/usr/local/share/ca-certificates',
];

/** The control plane's pods, by their key in a ClusterConfiguration, with what kubeadm mounts for each alone. */
export const STATIC_PODS: readonly (readonly [key: string, name: ComponentName, mounts: readonly string[]])[] = [
  ['apiServer', 'kube-apiserver', AUTHORITIES],
  ['controllerManager', 'kube-controller-manager', [...AUTHORITIES, '/etc/kubernetes/controller-manager.conf']],
  ['scheduler', 'kube-scheduler', ['/etc/kubernetes/scheduler.conf']],
];

/** Every path in a pod, unless patches or values that cannot be seen may add to them. */
function mountsOf(config: KubeadmConfig, cluster: Value, key: string, own: readonly string[]): string[] | undefined {
  const volumes = itemsAt(cluster, key, 'extraVolumes').map((volume) => textAt(volume, 'mountPath'));
  const certificates = settingAt(cluster, ['certificatesDir'], '/etc/kubernetes/pki');
  const isPatched = !isUnsetAt(config.init, 'patches') || !isUnsetAt(config.join, 'patches');
  const isHidden = volumes.length === 0 ? !isUnsetAt(cluster, key, 'extraVolumes') : !volumes.every(isKnown);
  if (isPatched || isHidden || !certificates.known || isMisspelt(config, 'extraVolumes')) return undefined;
  const etcd = ['caFile', 'certFile', 'keyFile'].flatMap((name) => textAt(cluster, 'etcd', 'external', name) ?? []);
  return [
    ...own,
    ...(key === 'scheduler' ? [] : [certificates.value]),
    ...(key === 'apiServer' ? etcd.map(({ value }) => folderOf(value)) : []),
    ...volumes.filter(isKnown).map(({ value }) => value),
  ];
}

export function componentsOf(config: KubeadmConfig): Component[] {
  const { cluster, init, join, kubernetesVersion } = config;
  const kubelets = [init, join].map((node): Component => ({
    name: 'kubelet',
    flags: flagsIn(valueAt(node, 'nodeRegistration', 'kubeletExtraArgs')),
    kubernetesVersion,
  }));
  const configured = (
    [
      ['kubelet', config.kubelet],
      ['kube-proxy', config.proxy],
    ] as const
  ).map(([name, document]): Component => ({
    name,
    flags: [],
    gates: [...entriesAt(document, 'featureGates')].map(([gate, { key }]) => written('featureGates', gate, key)),
    kubernetesVersion,
  }));
  if (!cluster) return [...kubelets, ...configured];
  const pods = STATIC_PODS.map(([key, name, own]): Component => {
    const mounts = mountsOf(config, cluster, key, own);
    const container = mounts && { mounts, setting: `${key}.extraVolumes` };
    return { name, flags: flagsIn(valueAt(cluster, key, 'extraArgs')), kubernetesVersion, container };
  });
  return [
    ...kubelets,
    ...configured,
    ...pods,
    { name: 'etcd', flags: flagsIn(valueAt(cluster, 'etcd', 'local', 'extraArgs')), kubernetesVersion },
  ];
}
