import { groupBy } from '../core/collections.js';
import { folderOf, isWithin, nameOf } from '../core/paths.js';
import { linksByPath, type Link } from '../repo/links.js';
import { byNearness } from '../repo/nearness.js';
import { declaredClustersOf } from '../repo/scope.js';
import { defineQuery } from '../workspace/query.js';
import type { Cluster } from './cluster.js';
import { dependentFragments, fragments, type Fragment } from './fragment.js';
import { inventoryMachines } from './inventory-machines.js';
import { mergeFragments, type Declaration, type MalformedAddress } from './merge.js';

export interface Assembly {
  readonly clusters: readonly Cluster[];
  /** Where no file describes a cluster: the manifests, if they seem to be for one. */
  readonly manifestsOnly: Cluster | undefined;
  readonly malformed: readonly MalformedAddress[];
  readonly clustersOf: (path: string) => Cluster[];
}

type Parts = [Fragment, ...Fragment[]];

/** Decides which fragments are one cluster. A manifest joins each cluster that it is applied to, and in doubt none. */
export function assembleClusters(
  all: readonly Fragment[],
  declarationOf: (fragment: Fragment) => Declaration | undefined,
  linksOf: (path: string) => readonly Link[] = () => [],
): Assembly {
  const keyOf = (fragment: Fragment): unknown =>
    (fragment.installer && declarationOf(fragment)) ?? fragment.joinKey ?? fragment;
  const groups = [...groupBy(all, keyOf).values()];
  const owners = groups.filter((parts) => parts.some(({ installer }) => installer !== undefined));
  const loose = groups.filter((parts) => parts.every(({ installer }) => installer === undefined));

  const installed = owners.filter((parts) => parts.some((part) => part.installer !== undefined && !part.machinesOnly));
  const plain = owners.filter((parts) => parts.every((part) => part.installer === undefined || part.machinesOnly));
  // A kubeadm file names ranges but hardly any machines, which the one plain inventory beside it may.
  const guesses = (installed.some(showsMachines) ? [installed] : [installed, plain]).map(homeByLayout);
  const homesOf = homeFinder(owners, guesses, linksOf, declarationOf);
  for (const parts of loose) {
    const [first] = parts;
    // A template gives each cluster other values, so the clusters that share it do not share its output.
    const isRendered = first.at.file.derivation?.kind === 'rendered';
    const homes = isRendered && !declarationOf(first) ? guesses.map((guess) => guess(first.path)) : homesOf(first.path);
    for (const home of homes) home?.push(...parts);
  }

  const malformed: MalformedAddress[] = [];
  const clusters = owners.map((parts) => mergeFragments(parts, declarationOf(parts[0]), malformed));
  const clustersOf = (path: string): Cluster[] => homesOf(path).flatMap((home) => clusters[owners.indexOf(home)] ?? []);
  const [first, ...rest] = owners.length === 0 && seemOneCluster(all) ? all : [];
  return {
    clusters,
    manifestsOnly: first && mergeFragments([first, ...rest], undefined, malformed),
    malformed,
    clustersOf,
  };
}

/** Each load balancer has its pools in one folder, and the control plane's virtual address is given in one. */
function seemOneCluster(manifests: readonly Fragment[]): boolean {
  const bySubject = groupBy(manifests, ({ pools, network }) => pools?.[0]?.provider ?? (network && 'network'));
  return [...bySubject.values()].every((parts) => new Set(parts.map(({ path }) => folderOf(path))).size === 1);
}

function showsMachines(parts: Parts): boolean {
  return parts.some(({ roles }) => roles?.worker?.complete === true);
}

type Guess = (path: string) => Parts | undefined;

/** The only candidate, or else the only one that shares a folder or its name with the path. */
function homeByLayout(candidates: readonly Parts[]): Guess {
  const nearestTo = byNearness(candidates, ([first]) => first.path);
  const byName = groupBy(candidates, ([first]) => first.name);
  return (path) => {
    if (candidates.length <= 1) return candidates[0];
    const named = foldersIn(path).flatMap((segment) => byName.get(segment) ?? []);
    const { folder, near } = nearestTo(folderOf(path));
    if (near.length === 1 && named.every((parts) => parts === near[0])) return near[0];
    const namedNearby = new Set(named.filter(([first]) => isWithin(first.path, folder)));
    return namedNearby.size === 1 ? [...namedNearby][0] : undefined;
  };
}

function foldersIn(path: string): string[] {
  return path.split('/').slice(0, -1);
}

/** The clusters that a file is applied to: those that links lead to, directly or through whatever includes it. */
function homeFinder(
  owners: readonly Parts[],
  guesses: readonly Guess[],
  linksOf: (path: string) => readonly Link[],
  declarationOf: (fragment: Fragment) => Declaration | undefined,
): (path: string) => Parts[] {
  const byDeclaration = groupBy(owners, ([first]) => declarationOf(first)?.name);
  const describedAt = byNearness(owners, ([first]) => first.path);
  const known = new Map<string, Parts[]>();

  function follow({ kind, from, to }: Link): readonly Parts[] {
    if (kind === 'declared-in') return byDeclaration.get(to) ?? [];
    if (kind === 'includes') return homesOf(from);
    const { folder, near } = describedAt(to);
    return folder === to && near.length === 1 ? near : [];
  }

  function homesOf(path: string): Parts[] {
    if (known.has(path)) return known.get(path) ?? [];
    // Files can include one another.
    known.set(path, []);
    const found = linksOf(path);
    // The configuration has the last word.
    const declared = found.filter(({ kind }) => kind === 'declared-in');
    const linked = (declared.length > 0 ? declared : found).flatMap(follow);
    // What lies in a cluster's own folder stays its own when another cluster includes it.
    const isOwn = ([first]: Parts): boolean => foldersIn(path).includes(first.name ?? nameOf(folderOf(first.path)));
    const guessed = (declared.length > 0 ? [] : guesses).flatMap((guess) =>
      [guess(path)].filter((home) => home !== undefined),
    );
    const homes = [...new Set([...linked, ...guessed.filter((home) => linked.length === 0 || isOwn(home))])];
    known.set(path, homes);
    return homes;
  }
  return homesOf;
}

/** An installer's own description comes before a list of machines, and that before a manifest. */
function rankOf({ installer, machinesOnly }: Fragment): number {
  return installer === undefined ? 2 : Number(machinesOnly === true);
}

const assembly = defineQuery('assembly', (db) =>
  assembleClusters(
    [...db.get(fragments), ...db.get(inventoryMachines), ...db.get(dependentFragments)].sort(
      (left, right) => rankOf(left) - rankOf(right),
    ),
    ({ path, name }) => {
      const declared = declaredClustersOf(db, path);
      return declared.find((cluster) => cluster.name === name) ?? declared[0];
    },
    (path) => db.get(linksByPath)(path),
  ),
);

/** Every cluster, and each plain inventory as a list of machines. */
export const clusters = defineQuery('clusters', (db) => db.get(assembly).clusters);

/** Every cluster; in a repository that describes none, what its manifests alone show of one. */
export const addressPlans = defineQuery('address plans', (db) => {
  const { manifestsOnly } = db.get(assembly);
  return manifestsOnly ? [manifestsOnly] : db.get(clusters);
});

/** The clusters that a manifest is applied to. */
export const clustersOfFile = defineQuery('clusters of a file', (db) => db.get(assembly).clustersOf);

export const malformedAddresses = defineQuery('malformed addresses', (db) => db.get(assembly).malformed);
