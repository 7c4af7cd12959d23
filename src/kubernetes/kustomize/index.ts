import { kustomizationIn } from '../../repo/files.js';
import { links, type Link } from '../../repo/links.js';
import { nameSources } from '../../repo/names.js';
import type { System } from '../../repo/system.js';
import { supply, type Db } from '../../workspace/query.js';
import { allBuilds } from './build.js';
import { ownKustomizations } from './kustomization.js';
import { kustomizeNames } from './names.js';
import { rules } from './rules/index.js';
import { misnamedKustomizations } from './rules/misnamed-file.js';

export { builtFile, builtFolder, transform, type KustomizeBuild } from './build.js';
export { builders, type Builder } from './builders.js';
export { assemblies } from './copies.js';
export { rootFolders } from './graph.js';
export { kustomizationAt, ownKustomizations } from './kustomization.js';
export { helmValuesIn } from './reading.js';

/** The files and the other kustomizations that the owner's kustomizations build on. */
function kustomizedLinks(db: Db): Link[] {
  return db.get(ownKustomizations).flatMap(({ file, includes }) =>
    includes.flatMap(({ at, place }): Link[] => {
      const to = place.is === 'folder' ? kustomizationIn(db, place.path) : place.is === 'file' ? place.path : undefined;
      return to === undefined ? [] : [{ from: file.path, to, kind: 'includes', at }];
    }),
  );
}

export const kustomize: System = {
  name: 'kustomize',
  rules,
  supplies: [supply(links, kustomizedLinks), supply(nameSources, () => [kustomizeNames])],
  reads: [allBuilds, misnamedKustomizations],
};
