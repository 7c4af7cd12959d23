import type { Cluster, RoleGroup } from '../../cluster/cluster.js';
import { quote } from '../../core/wording.js';
import type { Fact, Known } from '../../core/fact.js';
import { listValue, mapValue, stringValue } from '../../core/make-value.js';
import type { Span } from '../../core/source-file.js';
import { fromPlain, type Value } from '../../core/value.js';
import type { Candidate } from './candidate.js';

function unknown({ file, start, end }: Span): Value {
  return { kind: 'unknown', reason: 'expression', file, start, end };
}

function map(fields: Readonly<Record<string, Value>>, at: Span): Value {
  return mapValue(
    at,
    Object.entries(fields).map(([name, value]) => [stringValue(value, name), value]),
  );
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
      ? listValue(
          given[0].at,
          given.map((range) => fromPlain(range.value.text, range.at)),
        )
      : unsettled;
  const members = (group: RoleGroup): Value =>
    group.complete
      ? listValue(
          group.at,
          group.members.map((member) => fromPlain(member.node.name, member.at)),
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
        pools: listValue(at, pools),
      },
      at,
    ),
  };
  return { value: map(fields, at), options: { name: `cluster ${quote(name)}`, at } };
}
