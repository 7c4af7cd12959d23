import { isIP } from 'node:net';
import type { Inventory } from '../../ansible/index.js';
import { groupBy, memoize } from '../../core/collections.js';
import type { Known } from '../../core/fact.js';
import { defineQuery } from '../../workspace/query.js';
import { clusters } from '../assemble.js';
import { isInstalled, type Cluster, type ClusterNode } from '../cluster.js';
import { nameFromPath } from '../fragment-parts.js';
import { inventoryOf } from '../inventories.js';
import { stageOf, withoutStage } from './stage.js';

/** A cluster, or an inventory that no installer reads, as one of several. */
export interface Environment {
  /** The cluster's name. An inventory that is named by its path gets the part that tells it from the others. */
  readonly name: string;
  readonly cluster: Cluster;
  readonly inventory: Inventory | undefined;
  readonly stage: number | undefined;
}

const SAYS_NOTHING = /^(?:hosts?|inventory|inventories|env(?:ironment)?s?|ansible|main|)$/i;

function shortNameOf({ name, path }: Cluster): string {
  return name === path ? (nameFromPath(path, SAYS_NOTHING) ?? name) : name;
}

export const environments = defineQuery('environments', (db): Environment[] => {
  const namesakes = groupBy(db.get(clusters), shortNameOf);
  return db.get(clusters).map((cluster) => ({
    name: namesakes.get(shortNameOf(cluster))?.length === 1 ? shortNameOf(cluster) : cluster.path,
    cluster,
    inventory: inventoryOf(cluster, db),
    stage: stageOf(cluster.name, cluster.path),
  }));
});

/** All environments at once, where there are several. */
export const severalEnvironments = defineQuery('several environments', (db) =>
  db.get(environments).length > 1 ? [db.get(environments)] : [],
);

export interface Machine {
  readonly node: ClusterNode;
  readonly address: Known<string>;
}

/** The machine that runs the installer, or a name that each network resolves for itself. */
const NO_ONE_MACHINE = /^(?:127\.|0\.0\.0\.0$|169\.254\.|::1$|localhost\b)|^[^.:]*$/;

/** Its machines by how they are reached: two ports or jump hosts at one address lead to two machines. */
export const machinesOf = memoize(({ cluster }: Environment): ReadonlyMap<string, Machine> => {
  const nodes = cluster.nodes.filter(({ roles }) => roles.length > 0 || !isInstalled(cluster));
  return new Map(
    nodes.flatMap((node): [string, Machine][] => {
      const route = node.connection ?? node.address;
      if (!route.known) return [];
      const [destination = ''] = route.value.split(' ');
      const value = node.connection ? destination.replace(/:\d+$/, '') : destination;
      return NO_ONE_MACHINE.test(value) ? [] : [[route.value, { node, address: { ...route, value } }]];
    }),
  );
});

/** Nobody copies more machines than this by mistake. */
const MOST_MISTAKES = 20;

/** Whether the common machines lie outside every subnet of the environment's other machines. */
function areStrangersIn(environment: Environment, common: readonly string[]): boolean {
  const subnets = (isCommon: boolean): string[] =>
    [...machinesOf(environment)]
      .filter(([key, { address }]) => common.includes(key) === isCommon && isIP(address.value))
      .map(([, { address }]) => subnetOf(address.value));
  const [own, strange] = [subnets(false), subnets(true)];
  return strange.length > 0 && own.length > strange.length && strange.every((subnet) => !own.includes(subnet));
}

/** More than a mistake or two: they are the same machines, or separate networks with one address plan. */
function shareAddressPlan(left: Environment, right: Environment): boolean {
  const common = [...machinesOf(left).keys()].filter((key) => machinesOf(right).has(key));
  const fewest = Math.min(machinesOf(left).size, machinesOf(right).size);
  if (common.length > 2) return common.length > Math.min(fewest / 4, MOST_MISTAKES);
  // One address is most of a very small environment.
  const isStray = differInStage(left, right) && [left, right].some((each) => areStrangersIn(each, common));
  return common.length > fewest / 2 && !isStray;
}

const groupsIn = memoize((inventory: Inventory): ReadonlySet<string> => {
  const names = [...inventory.groups.keys()].filter((name) => name !== 'all' && name !== 'ungrouped');
  // Some estates give each host a numbered group of its own.
  return new Set(names.map((name) => withoutStage(name.replace(/\d/g, ''))).filter(Boolean));
});

function haveSameGroups(left: Inventory, right: Inventory): boolean {
  const [ours, theirs] = [groupsIn(left), groupsIn(right)];
  const { length } = [...ours].filter((name) => theirs.has(name));
  return length > 0 && length * 2 >= Math.min(ours.size, theirs.size) && length * 4 >= Math.max(ours.size, theirs.size);
}

function differInStage(left: Environment, right: Environment): boolean {
  return left.stage !== undefined && right.stage !== undefined && left.stage !== right.stage;
}

/** Whether two are versions of one thing, as staging and production are, and not two things for different purposes. */
export function areSiblings(left: Environment, right: Environment): boolean {
  if (left.cluster.installer !== right.cluster.installer) return false;
  if (isInstalled(left.cluster)) return true;
  if (differInStage(left, right) && withoutStage(left.cluster.path) === withoutStage(right.cluster.path)) return true;
  return !!left.inventory && !!right.inventory && haveSameGroups(left.inventory, right.inventory);
}

/** Whether two should have no address in common. One cluster may be described twice, as during a move to another installer. */
export function areApart(left: Environment, right: Environment): boolean {
  return (differInStage(left, right) || areSiblings(left, right)) && !shareAddressPlan(left, right);
}

/** Each pair that has a key in common which no third has. What three have is a shared service, or a convention. */
export function pairsSharing(
  all: readonly Environment[],
  keysOf: (environment: Environment) => Iterable<string>,
): { pair: [Environment, Environment]; keys: string[] }[] {
  const holders = groupBy(
    all.flatMap((environment, index) => [...keysOf(environment)].map((key) => ({ key, environment, index }))),
    ({ key }) => key,
  );
  const twos = [...holders.values()].flatMap(([first, second, third]) => (second && !third ? [{ first, second }] : []));
  return [...groupBy(twos, ({ first, second }) => `${first.index} ${second.index}`).values()].map((same) => ({
    pair: [same[0].first.environment, same[0].second.environment],
    keys: same.map(({ first }) => first.key),
  }));
}

/** The /24 of an IPv4 address, or the start of an IPv6 one. Files rarely give the real subnet, and this is the usual one. */
export function subnetOf(address: string): string {
  return address.replace(/[.:][\da-f]*$/i, '');
}
