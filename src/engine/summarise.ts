import type { Cluster, Role } from '../cluster/cluster.js';
import type { Finding } from '../core/finding.js';
import { textHoldsSecret } from '../core/secrets.js';
import type { Fact, Known } from '../core/fact.js';
import { traceToFile } from '../core/source-file.js';
import { rangeOf } from './locate.js';
import { shownName } from './masking/names.js';
import type { ClusterSummary, Counts } from './report.js';

function valueOf(fact: Fact<string>): string | null {
  return fact.known && !textHoldsSecret(fact.value) ? shownName(fact.value) : null;
}

function textsOf(ranges: readonly Known<{ readonly text: string }>[]): string[] {
  return ranges.map(({ value }) => value.text);
}

export function summariseCluster(cluster: Cluster): ClusterSummary {
  const { name, path, installer, release, live, network } = cluster;
  const names = (role: Role): string[] =>
    [...new Set(cluster.roles[role].members.map(({ node }) => node.name))].map(shownName);
  const shownAt = release?.at && rangeOf(traceToFile(release.at).span);
  return {
    name: shownName(name),
    path,
    installer,
    version: release?.version ?? null,
    evidence: release
      ? { description: release.evidence, ...(shownAt && { file: shownAt.file, line: shownAt.line }) }
      : null,
    kubernetesVersion: valueOf(cluster.kubernetesVersion),
    live,
    nodes: { 'control-plane': names('control-plane'), etcd: names('etcd'), worker: names('worker') },
    network: {
      plugin: valueOf(network.plugin),
      apiEndpoint: valueOf(network.apiEndpoint),
      pods: textsOf(network.podRanges),
      services: textsOf(network.serviceRanges),
      nodes: textsOf(network.nodeRanges),
      pools: cluster.pools.map((pool) => ({ name: pool.name, addresses: textsOf(pool.ranges) })),
    },
  };
}

export function countFindings(findings: readonly Finding[]): Counts {
  const of = (wanted: Finding['severity']): number => findings.filter(({ severity }) => severity === wanted).length;
  return { errors: of('error'), warnings: of('warning'), notices: of('notice') };
}
