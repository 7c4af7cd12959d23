import { UNKNOWN } from '../../core/fact.js';
import { isUnsetAt, textAt, textsAt } from '../../core/settings.js';
import { entriesAt, itemsAt, valueAt, type Value } from '../../core/value.js';
import { flagsIn, type Component, type ComponentName, type Flag } from '../../kubernetes/components/index.js';
import { SERVICES, type RkeConfig, type Service } from './config.js';

const PROGRAMS: Readonly<Record<Service, ComponentName>> = {
  etcd: 'etcd',
  'kube-api': 'kube-apiserver',
  'kube-controller': 'kube-controller-manager',
  scheduler: 'kube-scheduler',
  kubelet: 'kubelet',
  kubeproxy: 'kube-proxy',
};

/** What every one of these containers has from its image or from RKE's sidecar. */
const IN_IMAGE = ['/etc/ssl', '/usr', '/opt/rke-tools'];

const OWN_MOUNTS: Partial<Record<Service, string>> = {
  etcd: '/var/lib/rancher/etcd',
  'kube-api': '/var/log/kube-audit',
  kubelet:
    '/etc/cni /opt/cni /var/lib/cni /var/lib/calico /etc/resolv.conf /sys /var/lib/docker /var/lib/kubelet /var/lib/rancher /var/run /run /etc/ceph /host/dev /host/usr /host/etc /var/log/containers /var/log/pods',
  kubeproxy: '/run /lib/modules',
};

/** The paths in a service's container that RKE mounts itself. */
export function ownMountsOf(service: Service): string[] {
  return ['/etc/kubernetes', ...(OWN_MOUNTS[service]?.split(' ') ?? [])];
}

/** RKE passes this setting on as a flag. The schema has judged its form, but not its numbers. */
function portRangeOf(settings: Value | undefined): Flag[] {
  const value = textAt(settings, 'service_node_port_range');
  return value && /^\d+-\d+$/.test(value.value) ? [{ name: 'service-node-port-range', at: value.at, value }] : [];
}

function componentOf({ root }: RkeConfig, service: Service): Component {
  const settings = valueAt(root, 'services', service);
  const repeated = [...entriesAt(settings, 'extra_args_array')].flatMap(([name, { key, value }]) =>
    textsAt(value).map((item) => ({ name, at: key, value: item })),
  );
  const binds = textsAt(settings, 'extra_binds');
  const seesAll =
    isUnsetAt(root, 'prefix_path') || textAt(root, 'prefix_path')?.value === '/'
      ? isUnsetAt(settings, 'extra_binds') ||
        (binds.length > 0 && binds.length === itemsAt(settings, 'extra_binds').length)
      : false;
  const mounts = [...IN_IMAGE, ...ownMountsOf(service), ...binds.map(({ value }) => value.split(':')[1] ?? value)];
  const extraArgs = valueAt(settings, 'extra_args');
  return {
    name: PROGRAMS[service],
    flags: [
      ...(extraArgs?.kind === 'map' ? flagsIn(extraArgs) : []),
      ...repeated,
      ...(service === 'kube-api' ? portRangeOf(settings) : []),
    ],
    kubernetesVersion: textAt(root, 'kubernetes_version') ?? UNKNOWN,
    container: seesAll ? { mounts, setting: 'extra_binds' } : undefined,
  };
}

export function componentsOf(config: RkeConfig): Component[] {
  return SERVICES.map((service) => componentOf(config, service));
}
