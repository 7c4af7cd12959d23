import { bundledParts, type BundledPart } from '../../cluster/add-ons.js';
import { attach } from '../../cluster/attachment.js';
import { parseAddress } from '../../core/addresses.js';
import type { ClusterNode, Role } from '../../cluster/cluster.js';
import type { Consequences } from '../../cluster/consequences.js';
import { nameFromPath } from '../../cluster/fragment-parts.js';
import type { Fragment, FragmentNetwork } from '../../cluster/fragment.js';
import { defaulted, mapFact, UNKNOWN } from '../../core/fact.js';
import type { Span } from '../../core/source-file.js';
import { fromPlain } from '../../core/value.js';
import { nodePrefixesOf } from '../../kubernetes/components/index.js';
import { flagsOf } from './components.js';
import { scopeOf, type FileGroup } from './joining.js';
import { isOn, isSet, partsOf, placeOf, settingOf, type NodeConfig } from './node.js';
import type { Product } from './product.js';
import { rangesOf, settingsOf } from './settings.js';

/** Multus can be added to a running cluster, and flannel given another backend. */
function pluginNamed(option: string, value: string): string {
  if (option === 'cni') return value.replace(/^multus,/, '');
  return value === 'none' ? value : 'flannel';
}

function networkOf(server: NodeConfig): FragmentNetwork {
  const flags = flagsOf(server, 'kube-controller-manager-arg');
  const isSeen =
    server.complete &&
    partsOf(server, 'kube-controller-manager-arg').every(({ known }) => known) &&
    !isSet(server, 'kube-controller-arg');
  const controller = fromPlain(
    Object.fromEntries(flags.map(({ name, value }) => [name, value?.value ?? 'true'])),
    flags[0]?.at ?? server.at,
  );
  const [option, fallback] = server.product.plugin;
  const plugin = server.productCertain
    ? mapFact(settingOf(server, option, fallback), (name) => pluginNamed(option, name))
    : UNKNOWN;
  const hasOwnPorts = ['lb-server-port', 'https-listen-port', 'supervisor-port'].some((name) => isSet(server, name));
  return {
    podRanges: rangesOf(server, 'cluster-cidr'),
    serviceRanges: rangesOf(server, 'service-cidr'),
    dnsAddress: partsOf(server, 'cluster-dns')[0],
    nodePrefixes: isSeen ? nodePrefixesOf(controller, server.at) : {},
    plugin,
    bundledPlugin: mapFact(plugin, (name) => name !== 'none'),
    kubeProxy: mapFact(settingOf(server, 'disable-kube-proxy', 'false'), (text) => text !== 'true'),
    localApi:
      server.productCertain && !hasOwnPorts ? defaulted('lb-server-port', server.product.localApi, server.at) : UNKNOWN,
  };
}

/** Both come only with the product that packages servicelb. */
function bundledPartsOf(server: NodeConfig): BundledPart[] {
  if (!server.productCertain || !server.complete || !server.product.packaged.includes('servicelb')) return [];
  const disabled = settingOf(server, 'disable', '');
  const parts: BundledPart[] = [];
  if (disabled.known && !disabled.value.split(',').includes('servicelb'))
    parts.push({
      does: 'load-balancing',
      name: 'The bundled servicelb',
      at: placeOf(server, 'disable'),
      remedy: 'Add servicelb to "disable" on every server.',
    });
  if (isOn(server, 'disable-network-policy') === false)
    parts.push({
      does: 'network-policy',
      name: 'the bundled network policy controller',
      at: server.at,
      remedy: 'Set disable-network-policy on every server.',
    });
  return parts;
}

function consequencesOf({ title }: Product): Consequences {
  return {
    'invalid-address': {
      severity: 'error',
      symptom: `${title} exits at start with "invalid cluster-cidr", "invalid service-cidr" or "invalid cluster-dns".`,
    },
    'duplicate-name': {
      severity: 'warning',
      symptom: `${title} refuses the second with "Node password rejected, duplicate hostname".`,
    },
    'no-worker': { severity: 'accepted' },
    'no-etcd': { severity: 'accepted' },
  };
}

/** The roles of a node. `runsEtcd` says whether the servers of its cluster do. */
export function rolesOf(node: NodeConfig, runsEtcd: boolean): Role[] {
  if (node.role !== 'server') return node.role === 'agent' ? ['worker'] : [];
  const parts: readonly (readonly [Role, boolean, string])[] = [
    ['control-plane', true, 'disable-apiserver'],
    ['etcd', runsEtcd, 'disable-etcd'],
    ['worker', true, 'disable-agent'],
  ];
  return parts.filter(([, runs, option]) => runs && isOn(node, option) !== true).map(([role]) => role);
}

/** What the options say of a node. The name is put in lower case before it is registered. */
export function identityOf(node: NodeConfig): Pick<ClusterNode, 'address' | 'nodeName'> {
  const [address = UNKNOWN] = partsOf(node, 'node-ip');
  const hasId = isSet(node, 'with-node-id') && isOn(node, 'with-node-id') !== false;
  return {
    address: address.known && parseAddress(address.value) ? address : UNKNOWN,
    nodeName: hasId ? UNKNOWN : mapFact(settingOf(node, 'node-name'), (name) => name.toLowerCase()),
  };
}

export interface Layout {
  readonly nodes: readonly ClusterNode[];
  /** The server whose options speak for the cluster. */
  readonly server: NodeConfig | undefined;
  readonly servers: { readonly name: string; readonly at: Span; readonly complete: boolean };
  readonly runsEtcd: boolean;
}

export function describeCluster(
  product: Product,
  { nodes, server, servers, runsEtcd }: Layout,
): Omit<Fragment, 'path' | 'at'> {
  return {
    installer: product.name,
    nodes,
    roles: { 'control-plane': servers, etcd: servers, worker: { ...servers, name: 'agents', complete: false } },
    externalDatastore: !runsEtcd,
    kubernetesVersion: server?.version,
    network: server && networkOf(server),
    settings: server && settingsOf(server),
    consequences: consequencesOf(product),
    attachments: server && bundledPartsOf(server).map((part) => attach(bundledParts, part)),
  };
}

/** A variable that no host is known for describes a cluster only if it gives one a range. */
export function fragmentOfVariable(server: NodeConfig): Fragment | undefined {
  const { product, at } = server;
  if (!isSet(server, 'cluster-cidr') && !isSet(server, 'service-cidr')) return undefined;
  const servers = { name: 'servers', at, complete: false };
  return {
    ...describeCluster(product, { nodes: [], server, servers, runsEtcd: false }),
    name: nameFromPath(at.file.path, /^(main|defaults|vars|all|roles|(group|host)_vars)$/) ?? product.name,
    path: at.file.path,
    at,
  };
}

export function fragmentOfFiles({ nodes, certain, mayLackNodes }: FileGroup): Fragment {
  const [first] = nodes;
  const server = first.role === 'server' ? first : undefined;
  const isShared = nodes.length > 1;
  const runsEtcd =
    !isSet(first, 'datastore-endpoint') &&
    (!first.product.needsClusterInit || isSet(first, 'server') || isOn(first, 'cluster-init') === true);
  // A file without a name or an address of its own may serve any number of machines, and a node of unknown role may be a server.
  const complete =
    certain &&
    !mayLackNodes &&
    isShared &&
    server !== undefined &&
    !isSet(server, 'server') &&
    nodes.every(
      (node) =>
        node.role === 'agent' || (node.role === 'server' && (isSet(node, 'node-name') || isSet(node, 'node-ip'))),
    );
  const members = nodes.map((node): ClusterNode => {
    const identity = identityOf(node);
    const { value: name } = identity.nodeName?.known ? identity.nodeName : defaulted('', node.name, node.at);
    return { name, at: node.at, roles: rolesOf(node, runsEtcd), ...identity };
  });
  return {
    ...describeCluster(first.product, {
      nodes: members,
      server,
      servers: { name: 'servers', at: first.at, complete },
      runsEtcd,
    }),
    name: nameFromPath(isShared ? scopeOf(first) : first.home, /^(nodes|hosts|files|config|)$/) ?? first.product.name,
    path: first.at.file.path,
    at: first.at,
    files: nodes.flatMap(({ files }) => files),
  };
}
