import { stringAt, valueAt, type Value } from '../../core/value.js';
import { parseYaml } from '../../formats/yaml/index.js';
import { findFiles } from '../../repo/documents.js';
import { hasRole } from '../../repo/files.js';
import { defineQuery } from '../../workspace/query.js';
import { isKind } from '../gitops/objects.js';
import { isOnlyPatch } from '../kustomize/layers.js';
import { manifestsIn, type Manifest } from '../manifest.js';

export const SOURCE_GROUP = 'source.toolkit.fluxcd.io';
const FLUX_GROUP = /^apiVersion: *["']?(?:kustomize|source|helm)\.(?:toolkit|extensions)\.fluxcd\.io\//m;

export const isKustomization = (object: Manifest): boolean =>
  isKind(object, 'kustomize.toolkit.fluxcd.io', 'Kustomization');
export const isHelmRelease = (object: Manifest): boolean => isKind(object, 'helm.toolkit.fluxcd.io', 'HelmRelease');

/** The objects in the owner's Flux files as they are written, whether or not anything applies them. */
export const declaredObjects = defineQuery('declared Flux objects', (db) =>
  findFiles(db, ({ path, text }) => hasRole(path, 'yaml') && FLUX_GROUP.test(text)).flatMap(
    (file) => manifestsIn(file).manifests,
  ),
);

export const declaredKustomizations = defineQuery('declared Flux Kustomizations', (db) =>
  db
    .get(declaredObjects)
    .filter(
      (object) =>
        isKustomization(object) &&
        valueAt(object.root, 'spec', 'sourceRef') &&
        !isOnlyPatch(db, object.written.file.path),
    ),
);

/** The `sync` settings of the Flux Operator: in a FluxInstance, or in the values of the chart that makes one. */
export const operatorSyncs = defineQuery('Flux Operator syncs', (db): Value[] =>
  findFiles(
    db,
    ({ path, text }) => hasRole(path, 'yaml') && /^ +sync:/m.test(text) && /FluxInstance|^ *instance:/m.test(text),
  )
    .flatMap((file) => parseYaml(file, 'kubernetes').documents)
    .flatMap((root) => {
      const isInstance = stringAt(root, 'kind')?.value === 'FluxInstance';
      const instance = isInstance
        ? valueAt(root, 'spec')
        : (valueAt(root, 'spec', 'values', 'instance') ?? valueAt(root, 'instance'));
      const sync = valueAt(instance, 'sync');
      return sync && stringAt(sync, 'path') && stringAt(sync, 'url') ? [sync] : [];
    }),
);
