import { groupBy } from '../../core/collections.js';
import { mapValue, stringValue } from '../../core/make-value.js';
import { childOf, folderOf, nameOf } from '../../core/paths.js';
import type { SourceFile } from '../../core/source-file.js';
import { withUnknowns } from '../../core/unknowns.js';
import { valueAt, type MapValue, type Value } from '../../core/value.js';
import { parseYaml } from '../../formats/yaml/index.js';
import { findFiles } from '../../repo/documents.js';
import { listScanned } from '../../repo/listing.js';
import { defineQuery, type Db } from '../../workspace/query.js';
import { helmReleases, type HelmRelease } from '../helm/release.js';
import { VALUES_FILE } from '../helm/values-files.js';
import type { Manifest } from '../manifest.js';
import { referencesIn, type Reference } from './names.js';
import { SHARED_KINDS } from './table.js';

const NAMES_SHARED_OBJECT = /cert-manager\.io\/(?:cluster-)?issuer|parentRefs/;

const under = (key: string, value: Value): MapValue => mapValue(value, [[stringValue(value, key), value]]);

/** The values as a HelmRelease would hold them, so that one table serves both. */
function asRelease(values: Value, namespace?: string): Manifest {
  const root = under('spec', under('values', withUnknowns(values)));
  return {
    apiVersion: '',
    kind: 'HelmRelease',
    name: undefined,
    namespace,
    at: values,
    root,
    written: root,
  };
}

const referencesInValues = defineQuery('references in a values file', (db, file: SourceFile): Reference[] => {
  const { documents, problems } = parseYaml(file, 'kubernetes');
  // The chart's own templates may make what its values name.
  if (problems.length > 0 || db.kind(childOf(folderOf(file.path), 'templates'))) return [];
  listScanned(db, file.path, 'helm-values');
  return documents
    .map((values) => asRelease(values))
    .flatMap(referencesIn)
    .filter(({ kind }) => SHARED_KINDS.has(kind));
});

/** A chart in the repository may make what its values name. */
function isRemoteChart(db: Db, { folder, wrapper }: HelmRelease): boolean {
  return folder === undefined && !(wrapper && db.kind(childOf(wrapper.folder, 'templates')));
}

/** The names in values that are not written in a HelmRelease itself, by the target that installs the chart. */
export const releaseReferences = defineQuery('references in the values of releases', (db) => {
  const releases = db.get(helmReleases).filter((release) => isRemoteChart(db, release));
  const byTarget = [...groupBy(releases, ({ target }) => target)].map(([target, ofTarget]) => {
    const owners = new Map(target.objects.map((object) => [object.at, object]));
    const references = ofTarget.flatMap(({ at, values, namespace, form }) => {
      const owner = form === 'flux' ? owners.get(at) : undefined;
      if (owner && !valueAt(owner.root, 'spec', 'valuesFrom')) return [];
      const all = referencesIn(asRelease(values, namespace));
      return owner
        ? all.filter((each) => each.at.file !== owner.root.file).map((each) => ({ ...each, object: owner }))
        : all;
    });
    return [target, references] as const;
  });
  return new Map(byTarget);
});

/** A values file does not show its namespace, so only its names of cluster-wide services can be judged. */
export const valuesFileReferences = defineQuery('references in values files', (db) =>
  findFiles(db, ({ path, text }) => VALUES_FILE.test(nameOf(path)) && NAMES_SHARED_OBJECT.test(text)).flatMap((file) =>
    db.get(referencesInValues, file),
  ),
);
