import { groupBy } from '../core/collections.js';
import { ancestorsOf, folderOf, isWithin } from '../core/paths.js';
import type { Db } from '../workspace/query.js';
import { declaredClusterOf, type DeclaredCluster } from './scope.js';

// Guesses from the layout of folders. They are the last resort, for files that no link joins.

function placesAround(path: string): string[] {
  return [path, ...ancestorsOf(path)];
}

export interface Nearby<T> {
  /** The smallest file or folder around a path that holds any candidate; the root if there is none. */
  readonly folder: string;
  readonly near: readonly T[];
}

/** Finds the candidates that are nearest to a file or folder. */
export function byNearness<T>(candidates: readonly T[], pathOf: (candidate: T) => string): (path: string) => Nearby<T> {
  const byPlace = groupBy(
    candidates.flatMap((candidate) => placesAround(pathOf(candidate)).map((place) => ({ place, candidate }))),
    ({ place }) => place,
  );
  return (path) => {
    const folder = placesAround(path).find((place) => byPlace.has(place)) ?? '';
    return { folder, near: byPlace.get(folder)?.map(({ candidate }) => candidate) ?? [] };
  };
}

/** How many folders up from `path` one must go to hold `other` too. */
export function stepsUpTo(path: string, other: string): number {
  return placesAround(path).findIndex((place) => isWithin(other, place));
}

/** Files with the same place lie together: in a declared cluster, or else in a folder. */
export function placeOf(db: Db, path: string): DeclaredCluster | string {
  return declaredClusterOf(db, path) ?? folderOf(path);
}
