import { groupBy } from '../core/collections.js';
import { childOf, folderOf } from '../core/paths.js';
import type { SourceFile } from '../core/source-file.js';
import { stringAt } from '../core/value.js';
import type { Problem } from '../formats/problem.js';
import { findDocuments } from '../repo/documents.js';
import { hasRole } from '../repo/files.js';
import { listScanned, listSkipped } from '../repo/listing.js';
import { reasonToLeave } from '../repo/scope.js';
import { defineQuery, defineCollection, type Db } from '../workspace/query.js';
import { isAppliedDirectly } from './applied-files.js';
import { isCommentedOut } from './kustomize/builders.js';
import { isPatch } from './kustomize/layers.js';
import { mayHoldManifests, reportProblems } from './loading.js';
import { manifestsIn, type Manifest } from './manifest.js';
import { apiGroupOf, isKnownKind, operatorKinds, tableFor, typeOf } from './shapes/tables.js';
import { targets, type Target } from './target.js';

/** Objects that belong together: all that one target builds, or the manifests of one folder that no target reaches. */
export interface ObjectSet {
  /** The same in every revision. */
  readonly key: string;
  readonly target?: Target;
  /** False for whole objects that nothing is seen to apply. */
  readonly isApplied: boolean;
  /** They are commented out of a kustomization, and nothing else applies them. */
  readonly isSwitchedOff?: boolean;
  readonly objects: readonly Manifest[];
}

/** The severity of a fault that is not certain to stop anything. */
export function doubtfulSeverityIn({ isSwitchedOff }: ObjectSet): 'warning' | 'notice' {
  return isSwitchedOff ? 'notice' : 'warning';
}

/** ytt's annotations, and the statements of Go templates and Jinja, which can hide in comments. */
const TEMPLATE_LOGIC = /#@ |^#@(?:overlay|data|yaml)\/|^[ #]*(?:\{\{|\{%)/m;
/** Formats that borrow `apiVersion` and `kind`, and are never sent to a cluster. */
const TOOL_SETTINGS = /(?:^|\.)config\.k(?:8s|ubernetes)\.io\/|^builtin\b/;

/** The API groups of installers' own such formats. */
export const settingsGroups = defineCollection<string>('API groups of settings');

function looksLikeManifest(file: SourceFile): boolean {
  const { text, path } = file;
  return (
    text.includes('apiVersion') &&
    /^(?:metadata:|items:| +"metadata":)/m.test(text) &&
    mayHoldManifests(file) &&
    !hasRole(path, 'kustomization') &&
    !TEMPLATE_LOGIC.test(text)
  );
}

function isForCluster(db: Db, object: Manifest): boolean {
  const { apiVersion, root } = object;
  const local = stringAt(root, 'metadata', 'annotations', 'config.kubernetes.io/local-config');
  return (
    (local === undefined || local.value === 'false') &&
    !TOOL_SETTINGS.test(apiVersion) &&
    !db.get(settingsGroups).includes(apiGroupOf(object))
  );
}

/** What a project publishes for `kubectl apply`: vendored as it is, and often megabytes long. */
export function isReleaseBundle({ text }: SourceFile): boolean {
  return /^kind: CustomResourceDefinition/m.test(text) && /^kind: (Deployment|DaemonSet)/m.test(text);
}

/** Tests of admission policies are given objects that are wrong on purpose. */
function isPolicyTestInput(db: Db, { path }: SourceFile): boolean {
  const isTested = ['kyverno-test.yaml', 'chainsaw-test.yaml'].some((name) => db.kind(childOf(folderOf(path), name)));
  return isTested && !db.get(isAppliedDirectly)(path);
}

function noteUnreadable(db: Db, file: SourceFile, problems: readonly Problem[]): void {
  if (db.get(isAppliedDirectly)(file.path)) reportProblems(file, problems, db, { kind: 'manifest', isOwn: () => true });
  else listSkipped(db, file.path, 'it looks like a manifest, but is not valid YAML, and nothing is seen to apply it');
}

const looseObjectsIn = defineQuery('objects outside any target', (db, file: SourceFile): Manifest[] => {
  if (isReleaseBundle(file) || isPatch(db, file.path)) return [];
  if (isPolicyTestInput(db, file)) {
    listSkipped(db, file.path, 'it is the input of a policy test');
    return [];
  }
  const { manifests, problems } = manifestsIn(file);
  if (problems.length > 0 && !file.derivation) noteUnreadable(db, file, problems);
  const objects = problems.length > 0 ? [] : manifests.filter((object) => isForCluster(db, object));
  // In a file that is applied, a kind that its API group lacks is judged too.
  const isJudged = (object: Manifest): boolean =>
    isKnownKind(object) ||
    operatorKinds().kinds.has(typeOf(object)) ||
    (tableFor(object) !== undefined && db.get(isAppliedDirectly)(file.path));
  if (!file.derivation && objects.some((object) => object.kind !== 'ConfigMap' && isJudged(object)))
    listScanned(db, file.path, 'manifest');
  return objects;
});

function builtSets(db: Db): ObjectSet[] {
  return db.get(targets).map((target) => ({
    key: `${target.tool} ${target.path}`,
    target,
    isApplied: !target.isIdle,
    isSwitchedOff: target.isIdle && isCommentedOut(db, target.path),
    objects: target.objects.filter((object) => isForCluster(db, object)),
  }));
}

export const objectSets = defineQuery('sets of objects', (db): ObjectSet[] => {
  const built = builtSets(db);
  const reached = new Set(
    built.flatMap(({ objects }) => objects.flatMap(({ at, root }) => [at.file.path, root.file.path])),
  );
  // No build reads a root that is applied by hand.
  const written = new Set(built.flatMap(({ objects }) => objects.map(({ root }) => root.file)));
  for (const { path, derivation } of written) if (!derivation) listScanned(db, path, 'manifest');
  const documents = findDocuments(db, (file) => !reached.has(file.path) && looksLikeManifest(file));
  const files = documents.filter((file) => file.derivation ?? !reasonToLeave(db, file.path));
  const isApplied = (file: SourceFile): boolean => !file.derivation && db.get(isAppliedDirectly)(file.path);
  const stateOf = (file: SourceFile): string =>
    isApplied(file) ? 'applied' : isCommentedOut(db, file.path) ? 'off' : 'folder';
  const loose = groupBy(files, (file) => `${stateOf(file)} ${folderOf(file.path)}`);
  return [
    ...built,
    ...[...loose].map(([key, group]) => ({
      key,
      isApplied: isApplied(group[0]),
      isSwitchedOff: stateOf(group[0]) === 'off',
      objects: group.flatMap((file) => db.get(looseObjectsIn, file)),
    })),
  ];
});
