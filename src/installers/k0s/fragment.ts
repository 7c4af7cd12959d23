import { attach } from '../../cluster/attachment.js';
import { ROLES, type ClusterNode, type Release, type Role } from '../../cluster/cluster.js';
import type { Consequences } from '../../cluster/consequences.js';
import { nameFromPath, settingsFrom, type SettingsTable } from '../../cluster/fragment-parts.js';
import type { Fragment, FragmentNetwork } from '../../cluster/fragment.js';
import { certificateNames } from '../../cluster/pools.js';
import { parseAddress } from '../../core/addresses.js';
import { isKnown, mapFact, UNKNOWN, written, type Fact, type Known } from '../../core/fact.js';
import { isDnsName } from '../../core/names.js';
import { isUnsetAt, keyNear, settingAt, switchAt, textAt, textsAt, factAt } from '../../core/settings.js';
import { textOf } from '../../core/source-file.js';
import { entryAt, itemsAt, valueAt } from '../../core/value.js';
import { addressOfEndpoint, nodePrefixesOf, strictArpOf } from '../../kubernetes/components/index.js';
import { parseEach, parseLabel, parseTaint } from '../../kubernetes/labels.js';
import type { Db } from '../../workspace/query.js';
import { rangeOf, vrrpInstancesOf, type K0sConfig } from './config.js';
import { k0sConfigs } from './files.js';
import type { HostRole, K0sHost } from './hosts.js';

const ROLES_OF: Readonly<Record<HostRole, readonly Role[]>> = {
  controller: ['control-plane', 'etcd'],
  worker: ['worker'],
  'controller+worker': ROLES,
  single: ['control-plane', 'worker'],
};

const CONSEQUENCES: Consequences = {
  'no-control-plane': { severity: 'error', symptom: 'k0sctl stops with "no hosts with a controller role defined".' },
  'no-worker': {
    severity: 'warning',
    symptom: 'A k0s controller runs no kubelet, so the cluster has no nodes at all.',
  },
  'duplicate-connection': {
    severity: 'error',
    symptom: 'k0sctl stops with "is not unique", even if the bastions differ.',
  },
  'duplicate-address': { severity: 'error', symptom: 'k0sctl stops with "privateAddress is not unique".' },
  'duplicate-name': { severity: 'error', symptom: 'k0sctl stops with "hostname is not unique".' },
  'invalid-address': { severity: 'error', symptom: 'k0s refuses its configuration ("invalid CIDR address").' },
  'node-removed': {
    severity: 'warning',
    symptom: 'k0sctl leaves a host that is no longer listed running; "reset: true" takes it out.',
  },
};

const SETTINGS: SettingsTable = {
  'storage.type': ['etcd', "k0s does not move the cluster's state, so it starts empty."],
  'network.clusterDomain': ['cluster.local', 'Running pods and the certificates of Services keep the old domain.'],
  'network.dualStack.enabled': ['false'],
  'network.kubeProxy.mode': ['iptables'],
  'network.nodeLocalLoadBalancing.enabled': ['false'],
  'network.controlPlaneLoadBalancing.enabled': ['false'],
};

function nodeOf({ root, role, flags, connection: block }: K0sHost, keepsOwnEtcd: boolean): ClusterNode {
  const address = factAt(block, 'address');
  const port = block ? settingAt(block, ['port'], '22') : UNKNOWN;
  const isDirect = port.known && port.value === '22';
  const connection = port.known ? mapFact(address, (host) => (isDirect ? host : `${host}:${port.value}`)) : UNKNOWN;
  const bastion = block ? settingAt(block, ['bastion', 'address'], '') : UNKNOWN;
  const hostname = mapFact(factAt(root, 'hostname'), (name) => name.toLowerCase());
  const own = mapFact(factAt(root, 'privateAddress'), (text) => parseAddress(text)?.text);
  const written = valueAt(block, 'address');
  const lists = (name: string): Known<string>[] =>
    flags
      .filter((flag) => flag.name === name && role !== 'controller')
      .map((flag) => ({ ...flag.written, value: flag.value }));
  return {
    name: [hostname, connection, own].find(isKnown)?.value ?? (written ? textOf(written) : 'localhost'),
    at: keyNear(root),
    roles: (role ? ROLES_OF[role] : []).filter((each) => each !== 'etcd' || keepsOwnEtcd),
    // Behind a forwarded port, the address is not the host's own.
    address: isUnsetAt(root, 'privateAddress') && isDirect ? address : own,
    // A controller that runs no kubelet is no node, so any name will do.
    nodeName: role === 'controller' && hostname.known && !isDnsName(hostname.value) ? UNKNOWN : hostname,
    labels: lists('--labels').flatMap((list) => parseEach(list, parseLabel)),
    taints: lists('--taints').flatMap((list) => parseEach(list, parseTaint)),
    connection,
    jumpHost:
      bastion.known && !entryAt(root, 'openSSH')
        ? { ...bastion, name: 'bastion', value: bastion.value || null }
        : UNKNOWN,
  };
}

function networkOf(config: K0sConfig, db: Db): FragmentNetwork {
  const { spec, at, hosts } = config;
  const second = (key: string): Fact<string>[] =>
    switchAt(spec, 'network', 'dualStack', 'enabled') ? [factAt(spec, 'network', 'dualStack', key)] : [];
  const floating = switchAt(spec, 'network', 'controlPlaneLoadBalancing', 'enabled')
    ? vrrpInstancesOf(config).flatMap((instance) => textsAt(instance, 'virtualIPs'))
    : [];
  const virtual = floating
    .map((range) => mapFact(range, (text) => parseAddress(text.split('/')[0] ?? '')?.text))
    .filter(isKnown);
  const endpoint = factAt(spec, 'api', 'externalAddress');
  const external = addressOfEndpoint(endpoint);
  if (external.known && virtual.every(({ value }) => value !== external.value)) virtual.push(external);
  const proxy = valueAt(spec, 'network', 'kubeProxy');
  const plugin = settingAt(spec, ['network', 'provider'], 'kuberouter');
  const overruled = hosts.some(({ flags }) =>
    flags.some(({ name }) => name === '--kube-controller-manager-extra-args'),
  );
  return {
    podRanges: [rangeOf(config, 'podCIDR'), ...second('IPv6podCIDR')],
    serviceRanges: [rangeOf(config, 'serviceCIDR'), ...second('IPv6serviceCIDR')],
    nodePrefixes: overruled ? {} : { 4: nodePrefixesOf(valueAt(spec, 'controllerManager', 'extraArgs'), at)[4] },
    plugin,
    bundledPlugin: mapFact(plugin, (name) => name !== 'custom'),
    kubeProxy: switchAt(proxy, 'disabled')
      ? written('kubeProxy.disabled', false, keyNear(spec, 'network', 'kubeProxy', 'disabled'))
      : undefined,
    apiEndpoint: endpoint,
    virtualAddresses: virtual,
    strictArp: switchAt(proxy, 'disabled') === false ? strictArpOf(proxy, db) : undefined,
  };
}

export function versionOf({ cluster }: K0sConfig): Fact<string> {
  return factAt(cluster, 'spec', 'k0s', 'version');
}

export function fragmentOf(config: K0sConfig, release: Release | undefined, db: Db): Fragment {
  const { at, cluster, hosts, spec } = config;
  const storage = settingAt(spec, ['storage', 'type'], 'etcd');
  const keepsOwnEtcd =
    storage.known && storage.value === 'etcd' && isUnsetAt(spec, 'storage', 'etcd', 'externalCluster');
  // While a host is being reset, the list shows the cluster neither as it is nor as it will be.
  const complete =
    hosts.length > 0 &&
    hosts.length === itemsAt(cluster, 'spec', 'hosts').length &&
    hosts.every(({ role, isLeaving }) => role && !isLeaving);
  const controllers = { name: 'the controller role', at, complete };
  const network = networkOf(config, db);
  const name = textAt(cluster, 'metadata', 'name')?.value;
  const allocatesBlocks = network.plugin?.known && network.plugin.value === 'kuberouter';
  return {
    path: at.file.path,
    at,
    name:
      name === undefined || name === 'k0s-cluster'
        ? nameFromPath(at.file.path, /^(k0s(ctl)?)?[-_.]?(cluster|config)?$/)
        : name,
    installer: 'k0s',
    release,
    kubernetesVersion: versionOf(config),
    nodes: hosts.map((host) => nodeOf(host, keepsOwnEtcd)),
    roles: {
      'control-plane': controllers,
      etcd: { ...controllers, complete: complete && storage.known && storage.value === 'etcd' },
      worker: { name: 'the worker role', at, complete },
    },
    externalDatastore: storage.known && !keepsOwnEtcd,
    ...(spec.kind !== 'unknown' && { network, settings: settingsFrom(spec, SETTINGS) }),
    attachments: [
      attach(k0sConfigs, config),
      ...textsAt(spec, 'api', 'sans').map((each) => attach(certificateNames, each)),
    ],
    consequences: { ...CONSEQUENCES, ...(!allocatesBlocks && { 'too-few-node-blocks': { severity: 'accepted' } }) },
  };
}
