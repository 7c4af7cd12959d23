import { KUBEAN } from '../kubespray/index.js';
import { kubeanRelease, sprayJobTag } from './images.js';
import { defineSubject } from '../../finding/subject.js';
import validateCluster from '../../formats/schema/compiled/kubean-cluster.js';
import validateOperation from '../../formats/schema/compiled/kubean-operation.js';
import { validate } from '../../formats/schema/index.js';
import { entriesAt, itemsAt, stringAt, valueAt } from '../../source/value.js';
import {
  declaresKind,
  loadManifests,
  mayHoldManifests,
  withLayers,
  type Layered,
  type Manifest,
  type ManifestOwner,
} from '../kubernetes/index.js';
import type { Context, System } from '../system.js';
import { addPlaceholders } from './contents.js';
import { link } from './linking.js';
import { API_GROUP, resources, type Resource } from './model.js';
import { rules } from './rules/index.js';

const VALIDATORS = new Map([
  ['Cluster', validateCluster],
  ['ClusterOperation', validateOperation],
]);
/** Kinds that hold nothing to check, and those of the first releases. */
const UNCHECKED_KIND = /^(Manifest|LocalArtifactSet|KuBean\w+|CustomResourceDefinition)$/;
/** An image has a rule of its own, and the text of a shell action is free. */
const WITHOUT_PLACEHOLDERS = ['image', 'action', 'preHook', 'postHook'];

const OWNER: ManifestOwner = {
  kind: 'kubean',
  isOwn: (text) =>
    text.includes(API_GROUP) &&
    /apiVersion"? *: *["']?kubean\.io\//.test(text) &&
    declaresKind(text, (kind) => !UNCHECKED_KIND.test(kind)),
  owns: ({ apiVersion, kind }) => apiVersion.startsWith(API_GROUP) && !UNCHECKED_KIND.test(kind),
};

const loaded = defineSubject<Manifest>('kubean manifests');

function resourceOf(manifest: Layered, context: Context): Resource {
  const { root, kind, at, isPatch, isPatched } = manifest;
  const spec = valueAt(root, 'spec');
  for (const part of [spec, ...itemsAt(spec, 'preHook'), ...itemsAt(spec, 'postHook')])
    for (const [name, { value }] of entriesAt(part))
      if (!WITHOUT_PLACEHOLDERS.includes(name)) addPlaceholders(context, value, name);

  const validator = VALIDATORS.get(kind);
  const all = validator ? validate(root, validator, { name: `the ${kind}`, at, nullIsAbsent: true }) : [];
  return {
    ...manifest,
    release: kubeanRelease(
      context.statedRelease('kubean', at.file.path)?.version ?? sprayJobTag(stringAt(spec, 'image')?.value ?? ''),
    ),
    violations: all.filter((violation) => violation.kind !== 'missing-key' || !(isPatch || isPatched)),
  };
}

export const kubean: System = {
  name: 'kubean',
  installers: ['kubean'],
  coverage: { kubean: KUBEAN },
  rules,
  recognises: (file) => mayHoldManifests(file) && OWNER.isOwn(file.text),
  load(files, context) {
    for (const file of files)
      for (const manifest of loadManifests(file, context, OWNER) ?? []) context.add(loaded, manifest);
  },
  // After templates, which may render a ConfigMap, and before Ansible's rules gather the inventories.
  async derive(context) {
    const all = withLayers(context.workspace, context.all(loaded)).map((manifest) => resourceOf(manifest, context));
    for (const resource of all) context.add(resources, resource);
    await link(context, all);
  },
};
