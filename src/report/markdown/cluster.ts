import type { ClusterSummary } from '../../engine/report.js';
import { listOf } from '../../core/wording.js';
import { truncate } from '../plain.js';
import { diagram } from './diagram.js';
import { code, link, tableRow } from './escape.js';
import { placeLink, sentence, type Locate } from './finding.js';

const LONGEST_NAME = 120;

function names(items: readonly (string | null)[]): string {
  return listOf(items.flatMap((item) => (item === null ? [] : [code(truncate(item, LONGEST_NAME))])));
}

function members(items: readonly string[]): string {
  return items.length > 0 ? `${items.length}: ${names(items)}` : '';
}

function release({ installer, version, evidence }: ClusterSummary, locate: Locate): string {
  if (version === null) return code(installer);
  const url = evidence?.file === undefined ? undefined : locate(evidence.file, evidence.line).url;
  return `${code(`${installer} ${version}`)}${evidence ? ` (${link(sentence(evidence.description), url)})` : ''}`;
}

/** A cluster as a small table of what the files show, with or without its diagram. */
export function clusterCard(cluster: ClusterSummary, locate: Locate, withDiagram: boolean): string {
  const { name, path, live, nodes, network, kubernetesVersion } = cluster;
  const rows = Object.entries({
    Installer: release(cluster, locate),
    Kubernetes: names([kubernetesVersion]),
    'Control plane': members(nodes['control-plane']),
    etcd: members(nodes.etcd),
    Workers: members(nodes.worker),
    'API endpoint': names([network.apiEndpoint]),
    'Network plugin': names([network.plugin]),
    Pods: names(network.pods),
    Services: names(network.services),
    'Node subnets': names(network.nodes),
    'Load balancer pools': names(network.pools.flatMap(({ addresses }) => addresses)),
  }).filter(([, value]) => value !== '');
  const header = tableRow(['Described in', placeLink(locate, path || '.')]);
  const table = [header, '| :-- | :-- |', ...rows.map(tableRow)].join('\n');
  return [`#### ${code(name)}${live ? ' (live)' : ''}`, table, withDiagram && diagram(cluster)]
    .filter(Boolean)
    .join('\n\n');
}
