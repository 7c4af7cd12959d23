import { nameOf } from '../../core/paths.js';
import type { SourceFile } from '../../core/source-file.js';
import { withUnknowns } from '../../core/unknowns.js';
import { entriesAt, itemsAt } from '../../core/value.js';
import { parseYaml } from '../../formats/yaml/index.js';
import { findFiles } from '../../repo/documents.js';
import { listScanned } from '../../repo/listing.js';
import { defineQuery } from '../../workspace/query.js';
import type { ShapedObject } from './shaped-object.js';
import { builtInKinds } from './tables.js';
import { validate } from './validate.js';

const TARGET_LISTS = ['targetCustomizations', 'targets', 'overrideTargets'];
const SELECTORS = ['clusterSelector', 'clusterGroupSelector'];

const bundleIn = defineQuery('a Fleet bundle', (db, file: SourceFile): ShapedObject[] => {
  const { documents, problems } = parseYaml(file, 'kubernetes');
  const root = documents[0] && withUnknowns(documents[0]);
  if (problems.length > 0 || root?.kind !== 'map') return [];
  listScanned(db, file.path, 'fleet-bundle');
  const { kinds, schemas } = builtInKinds();
  const violations = TARGET_LISTS.flatMap((list) => itemsAt(root, list))
    .flatMap((target) => [...entriesAt(target)].filter(([name]) => SELECTORS.includes(name)))
    .flatMap(([step, { key, value }]) => validate({ value, at: key, step }, kinds.get('selector'), schemas).violations)
    // Fleet's reader turns a number or a boolean into the text that the field takes.
    .filter(({ kind, value }) => kind !== 'type' || (value.kind !== 'number' && value.kind !== 'boolean'));
  const object = {
    apiVersion: '',
    kind: 'Fleet bundle',
    name: undefined,
    namespace: undefined,
    at: root,
    root,
    written: root,
  };
  const set = { key: file.path, isApplied: false, objects: [] };
  return [{ object, set, source: undefined, isCertain: false, violations, dated: [] }];
});

/** The label selectors by which Rancher's Fleet chooses the clusters for a bundle. */
export const fleetBundles = defineQuery('Fleet bundles', (db) =>
  findFiles(db, ({ path, text }) => /^fleet\.ya?ml$/.test(nameOf(path)) && text.includes('Selector:')).flatMap((file) =>
    db.get(bundleIn, file),
  ),
);
