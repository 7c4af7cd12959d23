import type { Inventory } from '../../ansible/inventory.js';
import { groupBy } from '../../core/collections.js';
import { folderOf } from '../../core/paths.js';
import { entriesAt, stringAt, valueAt } from '../../core/value.js';
import { configMaps, withLayers, type Layered, type Manifest } from '../../kubernetes/index.js';
import { defineQuery } from '../../workspace/query.js';
import { clusterOf } from './clusters.js';
import { contentsFor } from './contents.js';
import {
  HOSTS_KEY,
  SSH_KEY,
  VARIABLES_KEY,
  type KubeanCluster,
  type LinkedOperation,
  type Operation,
  type Resource,
} from './model.js';
import { isBuiltInAction, operationOf } from './operations.js';
import { Directory, nearest } from './references.js';
import { resources } from './resources.js';

const KUBESPRAY_GROUP = /kube[-_](?:control.plane|master|node)\b/;
const KUBESPRAY_VARIABLE = /^(?:kube_\w+|container_manager|etcd_deployment_type) *:/m;

/** The ConfigMaps that belong together. */
interface Pair {
  readonly owner: Layered;
  readonly hosts: Layered | undefined;
  readonly variables: Layered | undefined;
}

/** Other tools keep files of these names in ConfigMaps too. */
function holds(configMap: Manifest, key: string, sign: RegExp): boolean {
  const text = stringAt(configMap.written, 'data', key)?.value;
  return text !== undefined && (configMap.namespace === 'kubean-system' || sign.test(text));
}

const holdsHosts = (configMap: Manifest): boolean => holds(configMap, HOSTS_KEY, KUBESPRAY_GROUP);
const holdsVariables = (configMap: Manifest): boolean => holds(configMap, VARIABLES_KEY, KUBESPRAY_VARIABLE);
const folderOfObject = ({ at }: Manifest): string => folderOf(at.file.path);

function only<T>(items: readonly T[] | undefined): T | undefined {
  return items?.length === 1 ? items[0] : undefined;
}

function declaredPair(owner: Resource, directory: Directory): Pair {
  const spec = valueAt(owner.root, 'spec');
  directory.follow(spec, 'sshAuthRef', 'Secret', SSH_KEY);
  const hosts = directory.follow(spec, 'hostsConfRef', 'ConfigMap', HOSTS_KEY);
  return { owner, hosts, variables: directory.follow(spec, 'varsConfRef', 'ConfigMap', VARIABLES_KEY) };
}

/** ConfigMaps that no Cluster resource names: a later version of one that is named, or those of a cluster that is declared elsewhere. */
function loosePairs(all: readonly Layered[], declared: readonly Pair[]): Pair[] {
  const used = new Set(declared.flatMap(({ hosts, variables }) => [hosts, variables]));
  const loose = all.filter((configMap) => !used.has(configMap));
  const [hosts, variables] = [loose.filter(holdsHosts), loose.filter(holdsVariables)];
  const [hostsIn, variablesIn] = [groupBy(hosts, folderOfObject), groupBy(variables, folderOfObject)];
  const pairs = hosts.map((owner): Pair => {
    const rivals = hostsIn.get(folderOfObject(owner)) ?? [];
    const partner = only(nearest(owner.at.file, variablesIn.get(folderOfObject(owner)) ?? []));
    const isMutual = partner !== undefined && only(nearest(partner.at.file, rivals)) === owner;
    const earlier = only(declared.filter((pair) => pair.hosts !== undefined && pair.hosts.name === owner.name));
    return { owner, hosts: owner, variables: isMutual ? partner : earlier?.variables };
  });
  const paired = new Set(pairs.map((pair) => pair.variables));
  return [
    ...pairs,
    ...variables.filter((owner) => !paired.has(owner)).map((owner) => ({ owner, hosts: undefined, variables: owner })),
  ];
}

interface Linked {
  readonly inventories: readonly Inventory[];
  readonly clusters: readonly KubeanCluster[];
  readonly operations: readonly LinkedOperation[];
}

/** Follows the references from operations to clusters to ConfigMaps. */
export const linked = defineQuery('kubean links', (db): Linked => {
  const [all, found] = [db.get(resources), db.get(configMaps)];
  if (all.length === 0 && !found.some((configMap) => holdsHosts(configMap) || holdsVariables(configMap)))
    return { inventories: [], clusters: [], operations: [] };
  const maps = withLayers(db, found);
  const directory = new Directory(db, all, maps);
  const ofKind = (kind: string): Resource[] => all.filter((resource) => resource.kind === kind && !resource.isPatch);

  const declared = new Map<Manifest, Pair>(ofKind('Cluster').map((owner) => [owner, declaredPair(owner, directory)]));
  const loose = loosePairs(maps, [...declared.values()]);
  const looseIn = groupBy(loose, ({ owner }) => folderOfObject(owner));

  function pairOf({ resource, steps }: Operation): Pair | undefined {
    for (const { node, action } of steps)
      if (isBuiltInAction(node) === false) directory.follow(node, 'actionSourceRef', 'ConfigMap', action?.value);
    const owner = directory.cluster(stringAt(resource.root, 'spec', 'cluster'));
    if (entriesAt(resource.root, 'spec').has('hostsConfRef')) return undefined;
    const folder = folderOfObject(resource);
    const beside = owner && folderOfObject(owner) === folder ? undefined : only(looseIn.get(folder));
    return beside ?? (owner && declared.get(owner));
  }

  const paired = ofKind('ClusterOperation')
    .map(operationOf)
    .map((operation) => ({ operation, pair: pairOf(operation) }));
  const byPair = groupBy(paired, ({ pair }) => pair);
  const { hostsIn, variablesIn } = contentsFor(db);
  const clusters = new Map<Pair | undefined, KubeanCluster>();
  const inventories = new Set<Inventory>();
  for (const pair of [...declared.values(), ...loose]) {
    const { owner, hosts, variables } = pair;
    const inventory = hosts && hostsIn(hosts);
    if (inventory) inventories.add(inventory);
    const cluster = clusterOf(db, {
      owner,
      hosts: inventory?.rejected ? undefined : inventory,
      variables: variables && variablesIn(variables),
      configMaps: [hosts, variables].filter((configMap) => configMap !== undefined),
      operations: (byPair.get(pair) ?? []).map(({ operation }) => operation),
    });
    clusters.set(pair, cluster);
  }

  const latest = new Map<string, Operation>();
  const inOrder = paired.map(({ operation, pair }): LinkedOperation => {
    const { root, at } = operation.resource;
    const key = `${at.file.path}\0${stringAt(root, 'spec', 'cluster')?.value ?? String(at.start)}`;
    const previous = latest.get(key);
    latest.set(key, operation);
    return {
      ...operation,
      cluster: clusters.get(pair),
      previous: previous?.resource.at.file === at.file ? previous : undefined,
    };
  });
  return { inventories: [...inventories], clusters: [...clusters.values()], operations: inOrder };
});

export const kubeanClusters = defineQuery('kubean clusters', (db) => db.get(linked).clusters);

export const operations = defineQuery('kubean operations', (db) => db.get(linked).operations);
