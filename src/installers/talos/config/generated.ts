import type { Span } from '../../../core/source-file.js';
import { fromPlain, type Plain } from '../../../core/value.js';
import { compareMinors } from '../../../core/version.js';
import type { Config } from './config.js';

export type MachineRole = 'controlplane' | 'worker';

/** Stands for a value that the generator makes up, or takes from its options and secrets. */
export const GENERATED = '(generated)';

const PAIR = { crt: GENERATED, key: GENERATED };
const IMAGE = { image: GENERATED };
const RANGES = { dnsDomain: 'cluster.local', podSubnets: ['10.244.0.0/16'], serviceSubnets: ['10.96.0.0/12'] };
const POD_SECURITY = {
  name: 'PodSecurity',
  configuration: {
    apiVersion: 'pod-security.admission.config.k8s.io/v1alpha1',
    kind: 'PodSecurityConfiguration',
    defaults: {
      ...{ audit: 'restricted', enforce: 'baseline', warn: 'restricted' },
      ...{ 'audit-version': 'latest', 'enforce-version': 'latest', 'warn-version': 'latest' },
    },
    exemptions: { namespaces: ['kube-system'], runtimeClasses: [], usernames: [] },
  },
};

const document = (kind: string, keys: Record<string, Plain> = {}): Plain => ({ apiVersion: 'v1alpha1', kind, ...keys });

/** From 1.14 the settings of Kubernetes are documents. Only those that rules read are here. */
function asDocuments(type: MachineRole): Plain[] {
  const controlPlane = [
    document('KubeAdmissionControlConfig', POD_SECURITY),
    ...['APIServer', 'ControllerManager', 'Scheduler', 'Proxy', 'FlannelCNI'].map((name) =>
      document(`Kube${name}Config`),
    ),
  ];
  return [
    { version: 'v1alpha1', machine: { type }, cluster: {} },
    document('HostnameConfig', { auto: 'stable' }),
    document('KubeNetworkConfig', RANGES),
    document('KubePrismConfig', { port: 7445 }),
    document('KubeletConfig', IMAGE),
    ...(type === 'controlplane' ? controlPlane : []),
  ];
}

function plainConfig(type: MachineRole, contract: string | undefined): Plain[] {
  const from = (version: string): boolean => contract !== undefined && compareMinors(contract, version) >= 0;
  if (from('1.14')) return asDocuments(type);
  const isOld = contract !== undefined && !from('1.12');
  const isControlPlane = type === 'controlplane';
  const ca = isControlPlane ? PAIR : { crt: GENERATED, key: '' };
  const machine = {
    ...{ type, token: GENERATED, ca, certSANs: [], network: {} },
    kubelet: { ...IMAGE, defaultRuntimeSeccompProfileEnabled: true, disableManifestsDirectory: true },
    install: { disk: '/dev/sda', ...IMAGE, wipe: false, ...(from('1.12') && { grubUseUKICmdline: true }) },
    features: {
      ...(isOld && { rbac: true, stableHostname: true, apidCheckExtKeyUsage: true }),
      diskQuotaSupport: true,
      ...((contract === undefined || from('1.6')) && { kubePrism: { enabled: true, port: 7445 } }),
      ...(from('1.7') && { hostDNS: { enabled: true, ...(from('1.8') && { forwardKubeDNSToHost: true }) } }),
    },
    ...(isControlPlane &&
      from('1.8') && { nodeLabels: { 'node.kubernetes.io/exclude-from-external-load-balancers': '' } }),
  };
  const controlPlane = {
    ...{ secretboxEncryptionSecret: GENERATED, aggregatorCA: PAIR, serviceAccount: { key: GENERATED } },
    ...{ controllerManager: IMAGE, proxy: IMAGE, scheduler: IMAGE, etcd: { ca: PAIR } },
    apiServer: {
      ...IMAGE,
      ...(isOld && { certSANs: [GENERATED], disablePodSecurityPolicy: true }),
      admissionControl: [POD_SECURITY],
      auditPolicy: { apiVersion: 'audit.k8s.io/v1', kind: 'Policy', rules: [{ level: 'Metadata' }] },
    },
  };
  const cluster = {
    ...{
      id: GENERATED,
      secret: GENERATED,
      token: GENERATED,
      ca,
      controlPlane: { endpoint: GENERATED },
      network: RANGES,
    },
    ...((isControlPlane || from('1.8')) && { clusterName: GENERATED }),
    discovery: { enabled: true, registries: { kubernetes: { disabled: true }, service: {} } },
    ...(isControlPlane && controlPlane),
  };
  return [
    { version: 'v1alpha1', debug: false, persist: true, machine, cluster },
    ...(from('1.12') ? [document('HostnameConfig', { auto: 'stable' })] : []),
  ];
}

/**
 * What `talosctl gen config` makes for a version contract, with every value placed `at`. Without a contract it is what
 * all releases up to 1.13 agree on.
 */
export function generatedConfig(role: MachineRole, contract: string | undefined, at: Span): Config {
  return plainConfig(role, contract)
    .map((each) => fromPlain(each, at))
    .filter((each) => each.kind === 'map');
}
