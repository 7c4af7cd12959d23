import { groupBy } from '../../core/collections.js';
import { folderOf, nameOf } from '../../core/paths.js';
import { declaredClusterOf, type DeclaredCluster } from '../../repo/scope.js';
import type { Db } from '../../workspace/query.js';
import { roleNamed, type FileNode } from './node-files.js';
import { isOn, isSet, joinTargetOf, namesOf, type NodeGroup } from './node.js';

type FileNodes = readonly [FileNode, ...FileNode[]];

export interface FileGroup extends NodeGroup {
  readonly nodes: FileNodes;
}

/** The folder that holds a cluster's nodes, whether or not they are sorted into `servers` and `agents`. */
export function scopeOf({ home }: Pick<FileNode, 'home'>): string {
  const parent = folderOf(home);
  return roleNamed(nameOf(parent)) ? folderOf(parent) : parent;
}

function startsCluster(node: FileNode): boolean {
  return node.role !== 'agent' && !isSet(node, 'server');
}

/** A server that stands alone has no use for a token. */
function awaitsOthers(node: FileNode): boolean {
  const hasToken = isSet(node, 'token') || isSet(node, 'token-file');
  return (
    isOn(node, 'cluster-init') === true || roleNamed(node.home) === 'server' || (node.role === 'server' && hasToken)
  );
}

function firstServerFirst(nodes: FileNodes): FileNodes {
  const rank = (node: FileNode): number => (startsCluster(node) ? 0 : node.role === 'server' ? 1 : 2);
  const [first = nodes[0], ...others] = nodes.toSorted((left, right) => rank(left) - rank(right));
  return [first, ...others];
}

/** A node belongs with the one that it registers at, and with those that register at the same place. */
function joinNeighbours(nodes: readonly FileNode[]): FileGroup[] {
  const starters = nodes.filter(startsCluster);
  const claims = nodes.flatMap((node) => [...new Set(namesOf(node))].map((name) => ({ name, node })));
  const owners = groupBy(claims, ({ name }) => name);
  const ownersOf = (host: string | undefined): FileNode[] => owners.get(host ?? '')?.map(({ node }) => node) ?? [];
  const starterAt = new Map(
    [...owners.keys()].map((host) => {
      const direct = ownersOf(host).filter(startsCluster);
      const [relay] = ownersOf(host);
      const found = direct.length > 0 || !relay ? direct : ownersOf(joinTargetOf(relay)?.value).filter(startsCluster);
      return [host, found.length === 1 ? found[0] : undefined];
    }),
  );
  const groups = groupBy(nodes, (node) => {
    const host = joinTargetOf(node)?.value;
    return host === undefined ? node : (starterAt.get(host) ?? host);
  });

  // One first server, and one address at which all the others register: the layout says what no name does.
  const [starter] = starters;
  const strangers = [...groups.keys()].filter((key) => typeof key === 'string');
  const isPair = starter && starters.length === 1 && strangers.length === 1 && groups.size === 2;
  if (isPair && awaitsOthers(starter))
    return [{ nodes: firstServerFirst([starter, ...nodes.filter((node) => node !== starter)]), certain: false }];
  return [...groups.values()].map((group) => ({ nodes: firstServerFirst(group), certain: true }));
}

/** The nodes of each declared cluster, and of each folder. A config.yaml goes with the files named after nodes beside it. */
export function placesOf(nodes: readonly FileNode[], db: Db): Map<DeclaredCluster | string, FileNodes> {
  const folders = new Set(nodes.filter(({ home, path }) => home === path).map(({ path }) => folderOf(path)));
  return groupBy(
    nodes,
    (node) => declaredClusterOf(db, node.at.file.path) ?? (folders.has(node.home) ? node.home : scopeOf(node)),
  );
}

/** A declared cluster wins. Otherwise only neighbours are compared, because environments reuse addresses. */
export function joinNodes(place: DeclaredCluster | string, nodes: FileNodes): FileGroup[] {
  return typeof place === 'string' ? joinNeighbours(nodes) : [{ nodes: firstServerFirst(nodes), certain: true }];
}
