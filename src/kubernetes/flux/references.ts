import { groupBy, memoize } from '../../core/collections.js';
import type { Diagnostic } from '../../core/diagnostic.js';
import { replaceWithin } from '../../core/fix.js';
import { isWithin } from '../../core/paths.js';
import { didYouMean } from '../../core/suggest.js';
import { stringAt, valueAt, type StringValue, type Value } from '../../core/value.js';
import { quote } from '../../core/wording.js';
import { filesWithRole } from '../../repo/files.js';
import { defineQuery, type Db } from '../../workspace/query.js';
import { manifestsIn, type Manifest } from '../manifest.js';
import type { Build, Target } from '../target.js';
import { isInUnfollowedArtifact } from './artifacts.js';
import { fluxTargets } from './roots.js';
import type { FluxCluster } from './subjects.js';
import type { FluxTarget } from './tree.js';

/** One Flux object names another. */
export interface Reference {
  readonly from: Manifest;
  readonly kind: string;
  readonly name: StringValue;
  /** Absent where it cannot be seen, and then any will do. */
  readonly namespace: string | undefined;
}

export interface Absence extends Pick<Diagnostic, 'at' | 'message' | 'related' | 'fix' | 'identity'> {
  /** What the files show of the mistake. Without it, the object may be made by hand. */
  readonly evidence: 'typo' | 'namespace' | 'kind' | 'unlisted' | undefined;
  /** A person or a script may have applied it: it lies outside the folders that Flux reads, or is right as it is written. */
  readonly mayBeAppliedByHand?: boolean;
}

/** The reference in an item with a `name`, and perhaps a `kind` and a `namespace`. */
export function referenceIn(from: Manifest, item: Value | undefined, defaultKind?: string): Reference[] {
  const [name, given] = [stringAt(item, 'name'), valueAt(item, 'namespace')];
  const kind = valueAt(item, 'kind') ? stringAt(item, 'kind')?.value : defaultKind;
  const namespace = given ? stringAt(given)?.value : from.namespace;
  return name && kind !== undefined ? [{ from, kind, name, namespace }] : [];
}

const objectsByKind = memoize((target: Target) => groupBy(target.objects, ({ kind }) => kind));
const objectsByName = memoize((target: Build) => groupBy(target.objects, ({ name }) => name));

export function resolve(target: Build, { kind, name, namespace }: Reference): Manifest | undefined {
  return objectsByName(target)
    .get(name.value)
    ?.find(
      (object) => object.kind === kind && (namespace === undefined || (object.namespace ?? namespace) === namespace),
    );
}

/** Whether an object has a name that a variable decides, and that may be this one. */
function mayBeNamed({ root }: Manifest, name: string): boolean {
  const value = valueAt(root, 'metadata', 'name');
  const text = value?.kind === 'unknown' ? (value.text ?? '') : undefined;
  return (
    text !== undefined && name.startsWith(text.split(/[${]/)[0] ?? '') && name.endsWith(text.split(/[)}]/).at(-1) ?? '')
  );
}

const appliedFiles = defineQuery('files that Flux applies', (db) =>
  groupBy(
    db.get(fluxTargets).flatMap((target) => target.objects.map(({ written }) => ({ target, file: written.file }))),
    ({ file }) => file,
  ),
);

const filesMentioning = defineQuery('YAML files that hold a word', (db, word: string) =>
  filesWithRole(db, 'yaml').filter(({ text }) => text.includes(word)),
);

/** Whether the object is written in a file that a broken build hides, or in one that does not parse. */
function mayBeHidden(db: Db, target: FluxTarget, { name, kind }: Reference, elsewhere: readonly Manifest[]): boolean {
  if (!target.gaps.some((gap) => gap.kind === 'broken')) return false;
  return (
    elsewhere.length > 0 ||
    db
      .get(filesMentioning, name.value)
      .some((file) => file.text.includes(kind) && manifestsIn(file).problems.length > 0)
  );
}

function isInReach({ deliveries }: FluxTarget, { written: { file } }: Manifest): boolean {
  return deliveries.some(({ content: { folder } }) => folder !== undefined && isWithin(file.path, folder));
}

/** Settings and credentials outside the folders that Flux reads are there to be applied before it starts. */
function isAppliedByHand(target: FluxTarget, object: Manifest): boolean {
  const { kind, written } = object;
  return (
    !isInReach(target, object) && (kind === 'Secret' || kind === 'ConfigMap' || /bootstrap/i.test(written.file.path))
  );
}

/** Says what is known of an object that the cluster does not get. Nothing, if it does, or may. */
export function absenceOf({ db, target }: FluxCluster, reference: Reference, verb: string): Absence | undefined {
  const { from, kind, name, namespace } = reference;
  const ofKind = objectsByKind(target).get(kind) ?? [];
  if (resolve(target, reference) ?? ofKind.some((object) => mayBeNamed(object, name.value))) return undefined;
  const namesakes = objectsByName(target).get(name.value) ?? [];
  const elsewhere = db
    .get(filesMentioning, name.value)
    .flatMap((file) => manifestsIn(file).manifests)
    .filter(
      (object) =>
        object.kind === kind &&
        object.name === name.value &&
        !namesakes.some(({ written }) => written.file === object.written.file),
    );
  // Where the root is not in the files, another part of the repository may be applied to the same cluster.
  if (mayBeHidden(db, target, reference, elsewhere) || (!target.isRooted && elsewhere.length > 0)) return undefined;
  if (elsewhere.some(({ written }) => isInUnfollowedArtifact(db, target, written.file.path))) return undefined;

  const absent = `${from.kind} ${quote(from.name ?? '')} ${verb} the ${kind} ${quote(name.value)}`;
  const common = { at: name, identity: `${from.kind} ${from.name ?? ''} ${kind} ${name.value}` };
  const misplaced = namesakes.find((object) => object.kind === kind);
  if (misplaced) {
    const message = `${absent} in the namespace ${quote(namespace ?? '')}, but it is in ${quote(misplaced.namespace ?? '')}`;
    return {
      ...common,
      evidence: 'namespace',
      mayBeAppliedByHand: manifestsIn(misplaced.written.file).manifests.some(
        (object) => object.kind === kind && object.name === name.value && object.namespace === namespace,
      ),
      message,
      related: [{ at: misplaced, message: `The ${kind} of that name` }],
    };
  }
  const unlisted = elsewhere.find(({ written }) => !db.get(appliedFiles).has(written.file));
  if (unlisted && isAppliedByHand(target, unlisted)) return undefined;
  if (unlisted) {
    const message = `${absent}, which is defined in a file that Flux does not apply`;
    return {
      ...common,
      evidence: 'unlisted',
      mayBeAppliedByHand: !isInReach(target, unlisted),
      message,
      related: [{ at: unlisted, message: 'Defined here; list this file in a kustomization' }],
    };
  }
  const names = ofKind.flatMap((object) =>
    object !== from && (namespace === undefined || object.namespace === namespace) ? (object.name ?? []) : [],
  );
  const meant = didYouMean(name.value, names, 'object');
  if (meant !== undefined) {
    const message = `${absent}, which does not exist; did you mean ${quote(meant)}?`;
    return { ...common, evidence: 'typo', message, fix: replaceWithin(name, name.value, meant, 'unsafe') };
  }
  const other = namesakes.find(
    (object) => object !== from && RIVALS.some((kinds) => kinds.includes(kind) && kinds.includes(object.kind)),
  );
  if (!other) return { ...common, evidence: undefined, message: `${absent}, which this cluster does not get` };
  const message = `${absent}, but that is the name of a ${other.kind}`;
  return { ...common, evidence: 'kind', message, related: [{ at: other, message: `The ${other.kind} of that name` }] };
}

/** Kinds that are taken for one another. */
const RIVALS = [
  ['Kustomization', 'HelmRelease'],
  ['GitRepository', 'OCIRepository', 'HelmRepository', 'HelmChart', 'Bucket'],
  ['ConfigMap', 'Secret'],
];

/** Whether every Flux object of the cluster is in the files. Charts and remote bases hardly ever hold one. */
export function isWhole({ isRooted, deliveries, objects }: FluxTarget): boolean {
  const isSeen = deliveries.every(({ content }) => content.folder !== undefined && content.absentPath === undefined);
  return isRooted && isSeen && !objects.some(({ kind }) => kind === 'ResourceSet');
}

/** Whether something other than a manifest may make a ConfigMap or a Secret: an operator, a mirror, a script or a person. */
export function mayBeMade({ db, target }: FluxCluster, { name: { value: name }, kind }: Reference): boolean {
  const makes = ({ kind: maker, root, name: own }: Manifest): boolean =>
    (own === name && /.Secret$|^(?:Bundle|OnePasswordItem|ObjectBucketClaim)$/.test(maker)) ||
    [
      ['target', 'name'],
      ['secretName'],
      ['destination', 'name'],
      ['externalSecretName'],
      ['externalSecretSpec', 'target', 'name'],
    ].some((path) => stringAt(root, 'spec', ...path)?.value === name);
  const isMirrored = ({ written: { file } }: Manifest): boolean =>
    /reflector\.v1|replicator\.v1|kubed\.appscode/.test(file.text);
  const creates = new RegExp(
    String.raw`create (?:configmap|cm|secret)|kubernetes_(?:config_map|secret)|kind: ${kind}|kubectl.{0,200} apply`,
  );
  return (
    target.objects.some((object) => makes(object) || (object.name === name && isMirrored(object))) ||
    target.objects.some(
      ({ kind: other, written }) => /^(?:ClusterPolicy|ResourceSet)$/.test(other) && written.file.text.includes(name),
    ) ||
    filesWithRole(db, 'script', 'terraform', 'template', 'docs').some(
      ({ text }) => text.includes(name) && creates.test(text),
    )
  );
}

/** As `absenceOf`, for a ConfigMap or a Secret. A Secret is usually made by hand, so one counts only with evidence. */
export function absenceOfSettings(cluster: FluxCluster, reference: Reference, verb: string): Absence | undefined {
  const absence = absenceOf(cluster, reference, verb);
  if (!absence || mayBeMade(cluster, reference)) return undefined;
  if (reference.kind === 'Secret') return absence.evidence === undefined ? undefined : absence;
  return (absence.evidence ?? isWhole(cluster.target)) ? absence : undefined;
}
