import { formatAddress, parseAddress, parseCidr } from '../../cluster/addresses.js';
import type { ClusterNode, Role, Setting } from '../../cluster/cluster.js';
import type { Consequences } from '../../cluster/consequences.js';
import { nameFromPath } from '../../cluster/fragment-parts.js';
import type { Fragment, FragmentNetwork } from '../../cluster/fragment.js';
import { defaulted, mapFact, UNKNOWN, type Fact } from '../../source/fact.js';
import type { Span } from '../../source/source-file.js';
import { fromPlain } from '../../source/value.js';
import { nodePrefixesOf } from '../components/index.js';
import { flagsOf } from './components.js';
import { scopeOf, type FileGroup } from './joining.js';
import { isOn, isSet, partsOf, settingOf, type NodeConfig } from './node.js';
import type { Product } from './product.js';

export const DEFAULT_RANGES = { 'cluster-cidr': '10.42.0.0/16', 'service-cidr': '10.43.0.0/16' } as const;

export function rangesOf(server: NodeConfig, name: keyof typeof DEFAULT_RANGES): Fact<string>[] {
  return isSet(server, name) ? partsOf(server, name) : [settingOf(server, name, DEFAULT_RANGES[name])];
}

/** The tenth address of each service range. */
export function defaultDnsOf(server: NodeConfig): string | undefined {
  const ranges = rangesOf(server, 'service-cidr').map((range) => (range.known ? parseCidr(range.value) : undefined));
  return ranges.every((range) => range !== undefined)
    ? ranges.map(({ family, first }) => formatAddress(family, first + 10n)).join()
    : undefined;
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
  const plugin = settingOf(server, ...server.product.plugin);
  return {
    podRanges: rangesOf(server, 'cluster-cidr'),
    serviceRanges: rangesOf(server, 'service-cidr'),
    dnsAddress: partsOf(server, 'cluster-dns')[0],
    nodePrefixes: isSeen ? nodePrefixesOf(controller, server.at) : {},
    plugin: server.productCertain
      ? mapFact(plugin, (name) =>
          plugin.known && plugin.name === 'cni'
            ? name.replace(/^multus,/, '')
            : name === 'none'
              ? name
              : `flannel (${name})`,
        )
      : UNKNOWN,
  };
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
  const settings = new Map<string, Setting>();
  if (server) {
    const fixedBecause = 'Certificates and the DNS settings of every pod keep the old domain.';
    settings.set('cluster-domain', { value: settingOf(server, 'cluster-domain', 'cluster.local'), fixedBecause });
    for (const name of ['disable', 'tls-san']) settings.set(name, { value: settingOf(server, name, '') });
  }
  return {
    installer: product.name,
    nodes,
    roles: { 'control-plane': servers, etcd: servers, worker: { ...servers, name: 'agents', complete: false } },
    externalDatastore: !runsEtcd,
    kubernetesVersion: server?.version,
    network: server && networkOf(server),
    settings,
    consequences: consequencesOf(product),
  };
}

export function fragmentOfFiles({ nodes, certain }: FileGroup): Fragment {
  const [first] = nodes;
  const server = first.role === 'server' ? first : undefined;
  const isShared = nodes.length > 1;
  const runsEtcd =
    !isSet(first, 'datastore-endpoint') &&
    (!first.product.needsClusterInit || isSet(first, 'server') || isOn(first, 'cluster-init') === true);
  // A file without a name or an address of its own may serve any number of machines, and a node of unknown role may be a server.
  const complete =
    certain &&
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
