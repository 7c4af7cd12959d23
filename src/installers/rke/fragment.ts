import { attach } from '../../cluster/attachment.js';
import { ROLES, type ClusterNode, type Release, type Role } from '../../cluster/cluster.js';
import type { Consequences } from '../../cluster/consequences.js';
import { nameFromPath, settingsFrom, type SettingsTable } from '../../cluster/fragment-parts.js';
import type { Fragment } from '../../cluster/fragment.js';
import { certificateNames } from '../../cluster/pools.js';
import { mapFact, UNKNOWN, defaulted, type Fact } from '../../core/fact.js';
import { isUnsetAt, keyNear, settingAt, splitAtCommas, textAt, textsAt, factAt } from '../../core/settings.js';
import { textOf } from '../../core/source-file.js';
import { itemsAt, valueAt, type MapValue, type Value } from '../../core/value.js';
import { nodePrefixesOf } from '../../kubernetes/components/index.js';
import { podRangeOf, serviceRangeOf, type RkeConfig } from './config.js';
import { rkeConfigs } from './files.js';

const ROLE_NAMES: Readonly<Record<Role, string>> = { 'control-plane': 'controlplane', etcd: 'etcd', worker: 'worker' };

const CONSEQUENCES: Consequences = {
  'no-control-plane': {
    severity: 'warning',
    symptom: 'RKE skips every step that needs the API, and may still report success.',
  },
  'no-etcd': { severity: 'error', symptom: 'RKE stops with "Cluster must have at least one etcd plane host".' },
  'no-worker': { severity: 'warning', symptom: 'RKE taints the other nodes, and its DNS pods run on workers only.' },
  'duplicate-connection': {
    severity: 'error',
    symptom: `RKE stops with "Cluster can't have duplicate node", even if the ports differ.`,
  },
  'duplicate-name': { severity: 'error', symptom: `RKE stops with "Cluster can't have duplicate node".` },
  'invalid-node-name': {
    severity: 'error',
    symptom:
      'RKE names a node by its hostname_override, or else its address, and stops with "Hostname_override for host is not valid".',
  },
  'dns-address': {
    severity: 'error',
    symptom: 'RKE does not derive it from the service range, and its DNS add-on job fails.',
  },
};

const SETTINGS: SettingsTable = {
  'services.kubelet.cluster_domain': [
    'cluster.local',
    'Running pods and the certificates of Services keep the old domain.',
  ],
  'services.kubelet.cluster_dns_server': [
    '10.43.0.10',
    'The address of the DNS Service cannot be changed ("field is immutable"), so the add-on job fails while the kubelets use the new address.',
  ],
  prefix_path: ['/', "RKE does not move etcd's data or the kubelet's, so both start empty under the new path."],
  'cloud_provider.name': ['', 'Nodes keep the provider ID, and often the name, that they registered with.'],
  'authorization.mode': ['rbac'],
  'dns.provider': ['coredns'],
  'ingress.provider': ['nginx'],
  'services.kube-api.secrets_encryption_config.enabled': ['false'],
  'services.kube-api.service_node_port_range': ['30000-32767'],
};

function nodeOf(node: MapValue, jumpHost: Fact<string | null>): ClusterNode {
  const address = factAt(node, 'address');
  const orAddress = (key: string): Fact<string> => (isUnsetAt(node, key) ? address : factAt(node, key));
  const nodeName = mapFact(orAddress('hostname_override'), (name) => name.toLowerCase());
  const roles = textsAt(node, 'role').map(({ value }) => value);
  const naming = valueAt(node, isUnsetAt(node, 'hostname_override') ? 'address' : 'hostname_override');
  return {
    name: nodeName.known ? nodeName.value : naming ? textOf(naming) : 'a node without an address',
    at: keyNear(node, 'address'),
    roles: ROLES.filter((role) => roles.includes(ROLE_NAMES[role])),
    address: orAddress('internal_address'),
    nodeName,
    connection: address,
    jumpHost,
  };
}

function showsEveryRole({ root, nodes }: RkeConfig): boolean {
  const names = Object.values(ROLE_NAMES);
  const isPlain = (roles: readonly Value[]): boolean =>
    roles.length > 0 && roles.every((role) => role.kind === 'string' && names.includes(role.value));
  return (
    nodes.length > 0 &&
    nodes.length === itemsAt(root, 'nodes').length &&
    nodes.every((node) => isPlain(itemsAt(node, 'role')))
  );
}

export function fragmentOf(config: RkeConfig, release: Release | undefined): Fragment {
  const { root, plugin } = config;
  const at = keyNear(root, 'nodes');
  const bastion = settingAt(root, ['bastion_host', 'address'], '');
  const jumpHost = bastion.known ? { ...bastion, name: 'bastion_host', value: bastion.value || null } : bastion;
  const complete = showsEveryRole(config);
  const dns = settingAt(root, ['dns', 'provider'], 'coredns');
  const name = textAt(root, 'cluster_name')?.value;
  // These plugins hand out pod addresses themselves, so a node without a block still works.
  const ownAddressing = !plugin.known || !['canal', 'flannel'].includes(plugin.value);
  return {
    path: at.file.path,
    at,
    name:
      name === undefined || name === 'local'
        ? nameFromPath(at.file.path, /^(rke|rancher)?[-_.]?(cluster|config)?$/)
        : name,
    installer: 'rke',
    release,
    kubernetesVersion: factAt(root, 'kubernetes_version'),
    nodes: config.nodes.map((node) => nodeOf(node, jumpHost)),
    roles: Object.fromEntries(ROLES.map((role) => [role, { name: `the ${ROLE_NAMES[role]} role`, at, complete }])),
    externalDatastore: !isUnsetAt(root, 'services', 'etcd', 'external_urls'),
    network: {
      podRanges: splitAtCommas(podRangeOf(config)),
      serviceRanges: splitAtCommas(serviceRangeOf(config, 'kube-api')),
      dnsAddress:
        dns.known && dns.value !== 'none'
          ? settingAt(root, ['services', 'kubelet', 'cluster_dns_server'], '10.43.0.10')
          : UNKNOWN,
      nodePrefixes: nodePrefixesOf(valueAt(root, 'services', 'kube-controller', 'extra_args'), at),
      plugin,
      bundledPlugin: mapFact(plugin, (name) => name !== 'none'),
      localApi: defaulted('nginx-proxy', '127.0.0.1:6443', at),
    },
    settings: settingsFrom(root, SETTINGS),
    attachments: [
      attach(rkeConfigs, config),
      ...textsAt(root, 'authentication', 'sans').map((each) => attach(certificateNames, each)),
    ],
    consequences: { ...CONSEQUENCES, ...(ownAddressing && { 'too-few-node-blocks': { severity: 'accepted' } }) },
  };
}
