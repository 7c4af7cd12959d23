import { ancestorsOf } from '../../core/paths.js';
import { defineCollection, defineQuery } from '../../workspace/query.js';
import { allKustomizations, kustomizationAt } from './kustomization.js';

/** A folder that Flux or Argo CD builds. One without a kustomization stands for all the kustomizations beneath it. */
export interface Builder {
  readonly folder: string;
  readonly tool: 'flux' | 'argo';
  /** It writes components into the kustomization, whose patches then apply to those too. */
  readonly addsComponents?: boolean;
}

/** Only rules read it, so whoever supplies it may build folders. */
export const builders = defineCollection<Builder>('folders that Flux or Argo CD builds');

/** The folders of the kustomizations that a tool builds, itself or through others. */
export const foldersBuiltBy = defineQuery(
  'folders built by a tool',
  (db, tool: Builder['tool']): ReadonlySet<string> => {
    const reached = new Set(db.get(builders).flatMap((builder) => (builder.tool === tool ? builder.folder : [])));
    const scanned = new Set([...reached].filter((folder) => !db.get(kustomizationAt, folder)));
    for (const { folder } of db.get(allKustomizations)) {
      const stop = ancestorsOf(folder).find((above) => scanned.has(above) || db.get(kustomizationAt, above));
      if (stop !== undefined && scanned.has(stop)) reached.add(folder);
    }
    for (const folder of reached)
      for (const { place } of db.get(kustomizationAt, folder)?.includes ?? [])
        if (place.is === 'folder') reached.add(place.path);
    return reached;
  },
);
