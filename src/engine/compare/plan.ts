import type { Inventory } from '../../ansible/inventory.js';
import { isInstalled, type Cluster, type ClusterNode } from '../../cluster/cluster.js';
import type { Change } from '../../core/subject.js';
import { compareText } from '../../core/collections.js';
import type { SourceFile } from '../../core/source-file.js';
import type { Db } from '../../workspace/query.js';
import { namesOf, shownName } from '../masking/names.js';
import type { PlanEntry } from '../report.js';
import { documentChanges } from './plan-documents.js';
import { beyond, playChanges } from './plan-plays.js';
import { settingChanges } from './plan-settings.js';
import { showing } from './plan-values.js';
import { variableChanges } from './plan-variables.js';

const NO_HOSTS: PlanEntry['hosts'] = { added: [], removed: [], readdressed: [], moved: [] };

/** A cluster of one revision, with the inventory that it is made of. */
export interface Planned {
  readonly revision: Db;
  readonly cluster: Cluster;
  readonly inventory: Inventory | undefined;
  /** Those of its checked files that the change touches, apart from the inventory's. */
  readonly documents: readonly SourceFile[];
}

/** Each machine with its address and its roles or, where no installer gives it any, its groups. */
function machinesOf({ cluster, inventory }: Planned): Map<string, { address: string | undefined; roles: string[] }> {
  const groupsOf = (name: string): string[] => {
    const host = inventory?.hosts.get(name);
    return host && inventory
      ? inventory
          .groupsOf(host)
          .map((group) => group.name)
          .filter((group) => group !== 'all' && group !== 'ungrouped')
      : [];
  };
  const describe = ({
    name,
    address,
    roles,
  }: ClusterNode): [string, { address: string | undefined; roles: string[] }] => [
    name,
    {
      address: address.known ? address.value : undefined,
      roles: (isInstalled(cluster) ? [...new Set(roles)] : groupsOf(name)).sort(compareText),
    },
  ];
  const others = inventory?.hostsKnown
    ? [...inventory.hosts.keys()].map((name) => [name, { address: undefined, roles: [] as string[] }] as const)
    : [];
  return new Map([...others, ...cluster.nodes.map(describe)]);
}

function hostChanges(change: Change<Planned>): PlanEntry['hosts'] {
  const [olds, news] = [machinesOf(change.before), machinesOf(change.after)];
  const kept = [...news].flatMap(([host, after]) => {
    const before = olds.get(host);
    return before ? [{ host: shownName(host), before, after }] : [];
  });
  return {
    added: [...news.keys()].filter((host) => !olds.has(host)).map(shownName),
    removed: [...olds.keys()].filter((host) => !news.has(host)).map(shownName),
    readdressed: kept.flatMap(({ host, before: { address: before }, after: { address: after } }) =>
      before && after && before !== after ? [{ host, before: shownName(before), after: shownName(after) }] : [],
    ),
    moved: kept.flatMap(({ host, before: { roles: before }, after: { roles: after } }) =>
      before.join() === after.join() ? [] : [{ host, before, after }],
    ),
  };
}

export function planEntry(planned: Planned, status: PlanEntry['status']): PlanEntry {
  const { cluster } = planned;
  const names =
    status === 'added' || status === 'removed' ? { [status]: [...machinesOf(planned).keys()].map(shownName) } : {};
  const kind = isInstalled(cluster) ? 'cluster' : 'inventory';
  return {
    name: shownName(cluster.name),
    path: cluster.path,
    kind,
    status,
    hosts: { ...NO_HOSTS, ...names },
    variables: [],
  };
}

/** What a change does to a cluster. `filesChanged` is false where only something outside its files, such as a version pin, can have. */
export function planChange(change: Change<Planned>, filesChanged: boolean): PlanEntry | undefined {
  const clusters = { before: change.before.cluster, after: change.after.cluster };
  const sides = [change.before, change.after];
  const names = namesOf(
    sides.map(({ cluster }) => cluster),
    sides.flatMap(({ inventory }) => inventory ?? []),
  );
  const show = showing(names);
  const settings = settingChanges(clusters, names);
  const [before, after] = [change.before.inventory, change.after.inventory];
  const revisions = { before: change.before.revision, after: change.after.revision };
  const ofPlays = before && after ? playChanges(revisions, { before, after }, show) : [];
  if (!filesChanged && settings.length + ofPlays.length === 0) return undefined;

  const hosts = hostChanges(change);
  const readdressed = new Set(hosts.readdressed.map((move) => JSON.stringify([[move.host], move.before, move.after])));
  const ofHosts = before && after ? variableChanges({ before, after }, show) : [];
  const ofDocuments = documentChanges(
    { before: change.before.documents, after: change.after.documents },
    clusters,
    show,
  );
  const variables = [
    ...(ofDocuments ?? []).filter(({ name }) => !settings.some((setting) => setting.name === name)),
    ...settings.filter(({ name }) => !ofHosts.some((variable) => variable.name === name)),
    ...beyond(ofPlays, [...ofHosts, ...settings]),
    ...ofHosts.filter(
      (variable) => !readdressed.has(JSON.stringify([variable.hosts, variable.before, variable.after])),
    ),
  ].sort((left, right) => compareText(left.name, right.name));
  const changed = variables.length > 0 || Object.values(hosts).some((list) => list.length > 0);
  // That nothing changes is said only where it is known.
  if (!changed && !ofDocuments) return undefined;
  return { ...planEntry(change.after, changed ? 'changed' : 'unchanged'), hosts, variables };
}
