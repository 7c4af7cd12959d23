import { ancestorsOf, isWithin } from '../../core/paths.js';
import { defineCollection, defineQuery, type Db } from '../../workspace/query.js';
import { allKustomizations, kustomizationAt } from './kustomization.js';

/** A folder that Flux or Argo CD builds. One without a kustomization stands for all the kustomizations beneath it. */
export interface Builder {
  readonly folder: string;
  readonly tool: 'flux' | 'argo';
  /** It writes components into the kustomization, whose patches then apply to those too. */
  readonly addsComponents?: boolean;
  /** No root reaches the object that names the folder. */
  readonly isOff?: boolean;
  /** And that is on purpose: its file is commented out. */
  readonly isSwitchedOff?: boolean;
}

/** Only rules read it, so whoever supplies it may build folders. */
export const builders = defineCollection<Builder>('folders that Flux or Argo CD builds');

function foldersReachedFrom(db: Db, starts: readonly Builder[]): ReadonlySet<string> {
  const reached = new Set(starts.map(({ folder }) => folder));
  const scanned = new Set([...reached].filter((folder) => !db.get(kustomizationAt, folder)));
  for (const { folder } of db.get(allKustomizations)) {
    const stop = ancestorsOf(folder).find((above) => scanned.has(above) || db.get(kustomizationAt, above));
    if (stop !== undefined && scanned.has(stop)) reached.add(folder);
  }
  for (const folder of reached)
    for (const { place } of db.get(kustomizationAt, folder)?.includes ?? [])
      if (place.is === 'folder') reached.add(place.path);
  return reached;
}

/** The folders of the kustomizations that a tool builds, itself or through others. */
export const foldersBuiltBy = defineQuery('folders built by a tool', (db, tool: Builder['tool']) =>
  foldersReachedFrom(
    db,
    db.get(builders).filter((builder) => builder.tool === tool),
  ),
);

const liveFolders = defineQuery('folders that a root reaches', (db) =>
  foldersReachedFrom(
    db,
    db.get(builders).filter(({ isOff }) => !isOff),
  ),
);

export const foldersMeantToBeBuilt = defineQuery('folders that are meant to be built', (db) =>
  foldersReachedFrom(
    db,
    db.get(builders).filter(({ isSwitchedOff }) => !isSwitchedOff),
  ),
);

/** Whether Flux or Argo CD deploys the repository, but not the nearest kustomization at or above this folder. */
export function isIdle(db: Db, folder: string): boolean {
  if (db.get(builders).length === 0) return false;
  const live = db.get(liveFolders);
  const nearest = [folder, ...ancestorsOf(folder)].find((each) => live.has(each) || db.get(kustomizationAt, each));
  return nearest !== undefined && !live.has(nearest);
}

/** Commented out of a kustomization above it, which is the usual way to switch an application off. */
export function isCommentedOut(db: Db, path: string): boolean {
  return ancestorsOf(path).some((folder) => {
    const text = db.get(kustomizationAt, folder)?.file.text ?? '';
    const entries = [...text.matchAll(/^[ \t]*#[ \t#]*- +(?:\.\/)?(\S+?)\/?[ \t]*$/gm)].map(([, entry = '']) => entry);
    return entries.some((entry) => isWithin(path.slice(folder === '' ? 0 : folder.length + 1), entry));
  });
}
