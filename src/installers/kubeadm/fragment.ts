import { installerTraits } from '../../cluster/add-ons.js';
import { attach } from '../../cluster/attachment.js';
import type { ClusterNode, Role } from '../../cluster/cluster.js';
import type { Consequences } from '../../cluster/consequences.js';
import { nameFromPath, settingsFrom, type SettingsTable } from '../../cluster/fragment-parts.js';
import type { Fragment } from '../../cluster/fragment.js';
import { certificateNames } from '../../cluster/pools.js';
import { parseAddress } from '../../core/addresses.js';
import { isKnown, mapFact, UNKNOWN, written, type Fact } from '../../core/fact.js';
import { isUnsetAt, keyNear, settingAt, splitAtCommas, switchAt, textAt, textsAt } from '../../core/settings.js';
import { valueAt, itemsAt, type Value } from '../../core/value.js';
import {
  addressOfEndpoint,
  flagSetting,
  nodePrefixesOf,
  splitEndpoint,
  strictArpOf,
} from '../../kubernetes/components/index.js';
import { parseEach, parseLabel } from '../../kubernetes/labels.js';
import { statedRelease } from '../../repo/scope.js';
import type { Db } from '../../workspace/query.js';
import { podRangesOf, serviceRangesOf, type KubeadmConfig } from './config.js';
import { kubeadmConfigs } from './files.js';

const CONSEQUENCES: Consequences = {
  'invalid-address': { severity: 'error', symptom: `kubeadm refuses the file ("couldn't parse subnet").` },
  'invalid-node-name': {
    severity: 'error',
    symptom: 'kubeadm refuses the file ("nodeRegistration.name: Invalid value").',
  },
  'range-too-small': {
    severity: 'error',
    symptom:
      'kubeadm refuses a pod subnet that is "smaller than the size of node subnet", and a service subnet that is "too small".',
  },
  'pods-within-services': { severity: 'warning', symptom: 'kubeadm does not check this.' },
  'services-within-pods': { severity: 'warning', symptom: 'kubeadm does not check this.' },
};

const SETTINGS: SettingsTable = {
  'networking.dnsDomain': [
    'cluster.local',
    'Running pods, the certificates and the issuer of service account tokens keep the old domain.',
  ],
  certificatesDir: [
    '/etc/kubernetes/pki',
    'kubeadm does not move the certificates, and the components start without them.',
  ],
  'etcd.local.dataDir': ['/var/lib/etcd', "kubeadm does not move etcd's data, so it starts empty."],
  clusterName: ['kubernetes'],
  imageRepository: ['registry.k8s.io'],
};

function nodeOf(document: Value, endpoint: Value | undefined, roles: readonly Role[]): ClusterNode[] {
  const name = mapFact(textAt(document, 'nodeRegistration', 'name') ?? UNKNOWN, (text) => text.toLowerCase());
  const nodeIp = flagSetting(valueAt(document, 'nodeRegistration', 'kubeletExtraArgs'), 'node-ip', UNKNOWN);
  const address = [textAt(endpoint, 'advertiseAddress'), splitAtCommas(nodeIp)[0]]
    .filter(isKnown)
    .find(({ value }) => (parseAddress(value)?.first ?? 0n) !== 0n);
  const known = name.known ? name : address;
  const list = flagSetting(valueAt(document, 'nodeRegistration', 'kubeletExtraArgs'), 'node-labels', UNKNOWN);
  const labels = list.known ? parseEach(list, parseLabel) : [];
  // The schema judges the effect.
  const taints = itemsAt(document, 'nodeRegistration', 'taints').flatMap((taint) => {
    const key = textAt(taint, 'key');
    return key ? { at: key.at, key: key.value, value: textAt(taint, 'value')?.value } : [];
  });
  return known
    ? [{ name: known.value, at: known.at, roles, address: address ?? UNKNOWN, nodeName: name, labels, taints }]
    : [];
}

export function nodesOf({ init, join }: KubeadmConfig, founder: KubeadmConfig | undefined): ClusterNode[] {
  const control: Role[] = isUnsetAt(founder?.cluster, 'etcd', 'external')
    ? ['control-plane', 'etcd']
    : ['control-plane'];
  // A file with both serves one machine, whichever command is run on it.
  if (init) return nodeOf(init, valueAt(init, 'localAPIEndpoint'), control);
  const plane = valueAt(join, 'controlPlane');
  return join ? nodeOf(join, valueAt(plane, 'localAPIEndpoint'), plane?.kind === 'map' ? control : ['worker']) : [];
}

function installsAddon({ cluster, init }: KubeadmConfig, phase: string, key: string): boolean {
  const skipped = textsAt(init, 'skipPhases').some(({ value }) => ['addon', 'addon/all', phase].includes(value));
  return !skipped && switchAt(cluster, key, 'disabled') === false;
}

/** Whether kubeadm installs CoreDNS, which then has the tenth address of the service range. */
export function installsDns(config: KubeadmConfig): boolean {
  return installsAddon(config, 'addon/coredns', 'dns');
}

/** A command line can skip it too, so it is never known to be on. */
function skippedProxy({ init }: KubeadmConfig, cluster: Value): Fact<boolean> | undefined {
  const phase = textsAt(init, 'skipPhases').find(({ value }) => value === 'addon/kube-proxy');
  if (phase) return { ...phase, value: false };
  return switchAt(cluster, 'proxy', 'disabled')
    ? written('proxy.disabled', false, keyNear(cluster, 'proxy', 'disabled'))
    : undefined;
}

export function clusterFragment(config: KubeadmConfig, cluster: Value, db: Db): Fragment {
  const at = keyNear(cluster, 'kind');
  const endpoint = settingAt(cluster, ['controlPlaneEndpoint'], undefined);
  const virtual = addressOfEndpoint(endpoint);
  const name = textAt(cluster, 'clusterName')?.value;
  const dns = textsAt(config.kubelet, 'clusterDNS').find(({ value }) => parseAddress(value));
  return {
    path: config.file.path,
    at,
    name:
      name === undefined || name === 'kubernetes'
        ? nameFromPath(config.file.path, /^(kubeadm)?[-_.]?(init|cluster)?[-_.]?(config)?$/)
        : name,
    installer: 'kubeadm',
    release: statedRelease(db, 'kubeadm', config.file.path),
    kubernetesVersion: config.kubernetesVersion,
    externalDatastore: !isUnsetAt(cluster, 'etcd', 'external'),
    network: {
      podRanges: podRangesOf(config),
      serviceRanges: serviceRangesOf(config),
      nodePrefixes: nodePrefixesOf(valueAt(cluster, 'controllerManager', 'extraArgs'), at),
      dnsAddress: installsDns(config) ? dns : undefined,
      apiEndpoint: mapFact(endpoint, (text) =>
        splitEndpoint(text).port === undefined && !text.includes(':') ? `${text}:6443` : text,
      ),
      virtualAddresses: virtual.known ? [virtual] : [],
      kubeProxy: skippedProxy(config, cluster),
      strictArp: installsAddon(config, 'addon/kube-proxy', 'proxy') ? strictArpOf(config.proxy, db) : undefined,
    },
    settings: settingsFrom(cluster, SETTINGS),
    attachments: [
      attach(kubeadmConfigs, config),
      attach(installerTraits, { trait: 'publishes-pod-range', at }),
      ...textsAt(cluster, 'apiServer', 'certSANs').map((each) => attach(certificateNames, each)),
    ],
    consequences: CONSEQUENCES,
  };
}

/** The node of a file. It joins the fragment of its cluster, or else stands alone. */
export function nodeFragment(config: KubeadmConfig, nodes: readonly ClusterNode[], isAlone: boolean): Fragment {
  const at = nodes[0]?.at ?? config.file.span(0, 0);
  return { path: config.file.path, at, installer: 'kubeadm', machinesOnly: isAlone, nodes, consequences: CONSEQUENCES };
}
