import { entriesAt, itemsAt, stringAt, valueAt } from '../../core/value.js';
import validateCluster from '../../formats/schema/compiled/kubean-cluster.js';
import validateOperation from '../../formats/schema/compiled/kubean-operation.js';
import { validate } from '../../formats/schema/index.js';
import { declaresKind, withLayers, type Layered, type ManifestOwner } from '../../kubernetes/index.js';
import { findManifests } from '../../kubernetes/loading.js';
import { notePlaceholders } from '../../repo/placeholders.js';
import { statedRelease } from '../../repo/scope.js';
import { defineQuery, type Db } from '../../workspace/query.js';
import { kubeanRelease, sprayJobTag } from './images.js';
import { API_GROUP, type Resource } from './model.js';

const VALIDATORS = new Map([
  ['Cluster', validateCluster],
  ['ClusterOperation', validateOperation],
]);
/** Kinds that hold nothing to check, and those of the first releases. */
const UNCHECKED_KIND = /^(Manifest|LocalArtifactSet|KuBean\w+|CustomResourceDefinition)$/;
/** The text of a shell action is free. */
const WITHOUT_PLACEHOLDERS = ['action', 'preHook', 'postHook'];

const OWNER: ManifestOwner = {
  kind: 'kubean',
  isOwn: (text) =>
    text.includes(API_GROUP) &&
    /apiVersion"? *: *["']?kubean\.io\//.test(text) &&
    declaresKind(text, (kind) => !UNCHECKED_KIND.test(kind)),
  owns: ({ apiVersion, kind }) => apiVersion.startsWith(API_GROUP) && !UNCHECKED_KIND.test(kind),
};

function resourceOf(manifest: Layered, db: Db): Resource {
  const { root, kind, at, isPatch, isPatched } = manifest;
  const spec = valueAt(root, 'spec');
  for (const part of [spec, ...itemsAt(spec, 'preHook'), ...itemsAt(spec, 'postHook')])
    for (const [name, { value }] of entriesAt(part))
      if (!WITHOUT_PLACEHOLDERS.includes(name)) notePlaceholders(db, value, name);

  const validator = VALIDATORS.get(kind);
  const all = validator ? validate(root, validator, { name: `the ${kind}`, at, nullIsAbsent: true }) : [];
  return {
    ...manifest,
    release: kubeanRelease(
      statedRelease(db, 'kubean', at.file.path)?.version ?? sprayJobTag(stringAt(spec, 'image')?.value ?? ''),
    ),
    violations: all.filter((violation) => violation.kind !== 'missing-key' || !(isPatch || isPatched)),
  };
}

/** Every object of kubean's API group. */
export const resources = defineQuery('kubean resources', (db) =>
  withLayers(db, findManifests(db, OWNER)).map((manifest) => resourceOf(manifest, db)),
);
