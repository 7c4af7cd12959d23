import type { Inventory } from '../../ansible/inventory.js';
import { isInstalled, type Cluster } from '../../cluster/cluster.js';
import type { Change } from '../../core/subject.js';
import { compareText } from '../../core/collections.js';
import type { SourceFile } from '../../core/source-file.js';
import type { Db } from '../../workspace/query.js';
import { namesOf, shownName } from '../masking/names.js';
import type { PlanEntry } from '../report.js';
import { documentChanges } from './plan-documents.js';
import { hostChanges } from './plan-hosts.js';
import { beyond, playChanges } from './plan-plays.js';
import { settingChanges } from './plan-settings.js';
import { withSiblings } from './plan-siblings.js';
import { showing } from './plan-values.js';
import { variableChanges } from './plan-variables.js';

/** A cluster of one revision, with the inventory that it is made of. */
export interface Planned {
  readonly revision: Db;
  readonly cluster: Cluster;
  readonly inventory: Inventory | undefined;
  /** Those of its checked files that the change touches, apart from the inventory's. */
  readonly documents: readonly SourceFile[];
}

export function planEntry(planned: Planned, status: PlanEntry['status']): PlanEntry {
  const { cluster } = planned;
  const sides = { ...(status === 'added' && { after: planned }), ...(status === 'removed' && { before: planned }) };
  const kind = isInstalled(cluster) ? 'cluster' : 'inventory';
  return {
    name: shownName(cluster.name),
    path: cluster.path,
    kind,
    status,
    hosts: hostChanges(sides),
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
  return {
    ...planEntry(change.after, changed ? 'changed' : 'unchanged'),
    hosts,
    variables: withSiblings(variables, change),
  };
}
