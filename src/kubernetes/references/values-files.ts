import { mapValue, stringValue } from '../../core/make-value.js';
import { childOf, folderOf, nameOf } from '../../core/paths.js';
import type { SourceFile } from '../../core/source-file.js';
import { withUnknowns } from '../../core/unknowns.js';
import type { MapValue, Value } from '../../core/value.js';
import { parseYaml } from '../../formats/yaml/index.js';
import { findFiles } from '../../repo/documents.js';
import { listScanned } from '../../repo/listing.js';
import { defineQuery } from '../../workspace/query.js';
import type { Manifest } from '../manifest.js';
import { referencesIn, type Reference } from './names.js';
import { SHARED_KINDS } from './table.js';

const VALUES_FILE = /(?:^|[-_.])values(?:[-_.].*)?\.ya?ml$/;
const NAMES_SHARED_OBJECT = /cert-manager\.io\/(?:cluster-)?issuer|parentRefs/;

const under = (key: string, value: Value): MapValue => mapValue(value, [[stringValue(value, key), value]]);

/** The values as a HelmRelease would hold them, so that one table serves both. */
function asRelease(values: Value): Manifest {
  const root = under('spec', under('values', withUnknowns(values)));
  return {
    apiVersion: '',
    kind: 'HelmRelease',
    name: undefined,
    namespace: undefined,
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
    .map(asRelease)
    .flatMap(referencesIn)
    .filter(({ kind }) => SHARED_KINDS.has(kind));
});

/** A values file does not show its namespace, so only its names of cluster-wide services can be judged. */
export const valuesFileReferences = defineQuery('references in values files', (db) =>
  findFiles(db, ({ path, text }) => VALUES_FILE.test(nameOf(path)) && NAMES_SHARED_OBJECT.test(text)).flatMap((file) =>
    db.get(referencesInValues, file),
  ),
);
