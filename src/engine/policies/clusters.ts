import type { Cluster, RoleGroup } from '../../cluster/cluster.js';
import { quote } from '../../core/wording.js';
import type { Fact, Known } from '../../core/fact.js';
import type { Span } from '../../core/source-file.js';
import { fromPlain, type Entry, type Value } from '../../core/value.js';
import type { Candidate } from './candidate.js';

function unknown({ file, start, end }: Span): Value {
  return { kind: 'unknown', reason: 'expression', file, start, end };
}

function list(items: readonly Value[], { file, start, end }: Span): Value {
  return { kind: 'list', items, file, start, end };
}

function map(fields: Readonly<Record<string, Value>>, { file, start, end }: Span): Value {
  const entries = Object.entries(fields).map(([name, value]): [string, Entry] => [
    name,
    {
      key: { kind: 'string', value: name, style: 'plain', file: value.file, start: value.start, end: value.end },
      value,
    },
  ]);
  return { kind: 'map', entries: new Map(entries), file, start, end };
}

/**
 * The cluster in the shape that it has in the report, with each value at the place that sets it.
 * `limit` is one that its variables ran into, and so the likely reason why a setting is unknown.
 */
export function clusterCandidate(cluster: Cluster, limit: string | undefined): Candidate {
  const { at, name, release, roles, network } = cluster;
  const unsettled = { ...unknown(at), ...(limit !== undefined && { limit }) };
  const fact = (given: Fact<string>): Value => (given.known ? fromPlain(given.value, given.at) : unsettled);
  const ranges = (given: readonly Known<{ readonly text: string }>[]): Value =>
    given[0]
      ? list(
          given.map((range) => fromPlain(range.value.text, range.at)),
          given[0].at,
        )
      : unsettled;
  const members = (group: RoleGroup): Value =>
    group.complete
      ? list(
          group.members.map((member) => fromPlain(member.node.name, member.at)),
          group.at,
        )
      : unknown(at);
  const pools = cluster.pools.map((pool) =>
    map({ name: fromPlain(pool.name, pool.at), addresses: ranges(pool.ranges) }, pool.at),
  );
  const fields = {
    name: fromPlain(name, at),
    path: fromPlain(cluster.path, at),
    installer: fromPlain(cluster.installer, at),
    version: release ? fromPlain(release.version, release.at ?? at) : unknown(at),
    kubernetesVersion: fact(cluster.kubernetesVersion),
    live: fromPlain(cluster.live, at),
    nodes: map(
      { 'control-plane': members(roles['control-plane']), etcd: members(roles.etcd), worker: members(roles.worker) },
      at,
    ),
    network: map(
      {
        plugin: fact(network.plugin),
        apiEndpoint: fact(network.apiEndpoint),
        pods: ranges(network.podRanges),
        services: ranges(network.serviceRanges),
        nodes: ranges(network.nodeRanges),
        pools: list(pools, at),
      },
      at,
    ),
  };
  return { value: map(fields, at), options: { name: `cluster ${quote(name)}`, at } };
}
