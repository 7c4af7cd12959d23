import type { Inventory } from '../../ansible/index.js';
import { isInstalled, type Cluster, type Role } from '../../cluster/cluster.js';
import { areSiblings, environments, type Environment } from '../../cluster/fleet/environments.js';
import { stageOf, withoutStage } from '../../cluster/fleet/stage.js';
import { NEWEST_KUBERNETES, supportOf } from '../../cluster/fleet/support.js';
import { compareText, groupBy } from '../../core/collections.js';
import type { Db } from '../../workspace/query.js';
import { showing } from '../compare/plan-values.js';
import { knownNames, shownName } from '../masking/names.js';
import { summariseCluster } from '../summarise.js';
import { driftBetween } from './drift.js';
import { groupProfile, profileOf, type Profile } from './profiles.js';
import type { FleetCluster, FleetSummary } from './summary.js';

function rowOf({ name, cluster }: Environment, today: string): FleetCluster {
  const { path, installer, version, kubernetesVersion, nodes } = summariseCluster(cluster);
  const support = kubernetesVersion === null ? undefined : supportOf(kubernetesVersion, today);
  const size = (role: Role): number | null => nodes[role].length || (cluster.roles[role].complete ? 0 : null);
  return {
    name: shownName(name),
    path,
    installer,
    version,
    kubernetesVersion,
    endOfSupport: support?.ends ?? null,
    support: support?.status ?? null,
    releasesBehind: support?.behind ?? null,
    nodes: { 'control-plane': size('control-plane'), etcd: size('etcd'), worker: size('worker') },
  };
}

/** Each joins the first family in which it is a sibling of most. */
function familiesOf(db: Db, all: readonly Environment[]): Profile[][] {
  const families: Environment[][] = [];
  for (const each of all) {
    const family = families.find(
      (members) => members.filter((member) => areSiblings(member, each)).length * 2 > members.length,
    );
    if (family) family.push(each);
    else families.push([each]);
  }
  return families.filter(({ length }) => length > 1).map((family) => family.map((each) => db.get(profileOf, each)));
}

function groupFamiliesOf(inventory: Inventory): Profile[][] {
  const staged = [...inventory.groups.values()].filter(
    ({ name, hosts }) => hosts.size > 0 && stageOf(name) !== undefined,
  );
  return [...groupBy(staged, ({ name }) => withoutStage(name)).values()]
    .filter(({ length }) => length > 1)
    .map((groups) => groups.map((group) => groupProfile(inventory, group)));
}

/** A row for each wanted cluster and inventory, and what differs between those that are siblings. */
export function summariseFleet(db: Db, today: string, isWanted: (cluster: Cluster) => boolean): FleetSummary {
  const all = db
    .get(environments)
    .filter(({ cluster }) => isWanted(cluster))
    .sort((left, right) => compareText(left.cluster.path, right.cluster.path));
  const show = showing(db.get(knownNames));
  const families = [
    ...familiesOf(db, all),
    ...all.flatMap(({ inventory }) => (inventory ? groupFamiliesOf(inventory) : [])),
  ];
  return {
    date: today,
    newestKubernetes: NEWEST_KUBERNETES,
    clusters: all
      .filter(({ cluster }) => isInstalled(cluster))
      .map((each) => rowOf(each, today))
      .sort((left, right) => (right.releasesBehind ?? -1) - (left.releasesBehind ?? -1)),
    inventories: all
      .filter(({ cluster }) => !isInstalled(cluster))
      .map(({ name, cluster: { path, nodes }, inventory }) => ({
        name: shownName(name),
        path,
        hosts: inventory?.hostsKnown === false ? null : nodes.length,
      })),
    drift: families.map((family) => driftBetween(family, show)).filter(({ differences }) => differences.length > 0),
  };
}
