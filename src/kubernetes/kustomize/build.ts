import { LIMITS } from '../../core/limits.js';
import { childOf, folderOf, nameOf } from '../../core/paths.js';
import { stringValue } from '../../core/make-value.js';
import { textOf, type Span } from '../../core/source-file.js';
import { didYouMean } from '../../core/suggest.js';
import { withValueAt } from '../../formats/patch/edit.js';
import { entriesAt, itemsAt, stringAt, type Value } from '../../core/value.js';
import { listOf, quote } from '../../core/wording.js';
import { problems } from '../../formats/problem.js';
import { openWhole } from '../../repo/documents.js';
import { hasRole, filesWithRole } from '../../repo/files.js';
import { reasonToLeave } from '../../repo/scope.js';
import { defineQuery, type Db } from '../../workspace/query.js';
import type { Build } from '../target.js';
import { Gathering, withoutCollisions } from './duplicates.js';
import { faults, type Site } from './faults.js';
import type { FieldSpec } from './field-spec.js';
import { includeGraph } from './graph.js';
import { includesOf, kustomizationAt, ownKustomizations, type Include, type Kustomization } from './kustomization.js';
import { withHash } from './name-hash.js';
import { withReferencesFixed } from './name-references.js';
import { gapAt, noteIfOutside } from './paths.js';
import { readYaml, resourcesIn } from './reading.js';
import {
  manifestsOfResource,
  NOTHING,
  resourceOf,
  rewritten,
  textAt,
  withGap,
  type Accumulation,
  type Resource,
} from './resource.js';
import { GENERATING, TRANSFORMING } from './steps.js';

/** A build that remembers its `configurations`, for `transform`. */
export interface KustomizeBuild extends Build {
  readonly fields?: readonly FieldSpec[];
}

const TRIED_ON_EACH_OBJECT = ['patchesStrategicMerge', 'patches', 'patchesJson6902', 'images', 'replacements'];

function noteLimit(db: Db, at: Span, message: string): void {
  db.note(problems, {
    kind: 'limit',
    at,
    message,
    help: 'What it includes was not checked as a part of it. Split it, or exclude it in .cluster-preflight.yml.',
  });
}

function refuse(db: Db, { at }: Include, message: string, help: string): undefined {
  db.note(faults, { kind: 'wrong-include', at, message: `${quote(at.value)} ${message}`, help, identity: at.value });
}

/** The kustomization of the folder that an entry names, if a build can follow it there. */
function childAt(db: Db, include: Include, folder: string): Kustomization | undefined {
  const child = db.get(kustomizationAt, folder);
  const names = db.list(folder).filter((name) => hasRole(name, 'kustomization'));
  const { cut, searched } = db.get(includeGraph);
  if (names.length === 0 && !db.isHidden(childOf(folder, 'kustomization.yaml'))) {
    const near = db
      .list(folder)
      .find((name) => /^[ck]ust\w+\.ya?ml$/i.test(name) || didYouMean(name, ['kustomization.yaml']));
    const advice = near ? `Rename ${quote(near)} to kustomization.yaml.` : 'Add one, or list the files themselves.';
    refuse(
      db,
      include,
      'is a folder without a kustomization.yaml',
      `The build would stop with "unable to find one of 'kustomization.yaml'". ${advice}`,
    );
  } else if (names.length > 1)
    refuse(
      db,
      include,
      `has both ${listOf(names)}`,
      'The build would stop with "Found multiple kustomization files". Keep one.',
    );
  else if (cut.get(include) === 'cycle')
    refuse(db, include, 'leads back to this kustomization', 'The build would stop with "cycle detected".');
  else if (cut.get(include) === 'too-many')
    noteLimit(
      db,
      include.at,
      `The bases of all kustomizations together are past the limit of ${LIMITS.includedObjects} objects`,
    );
  else if (cut.has(include))
    noteLimit(db, include.at, 'This kustomization is past the limit on nested folders and components');
  else if (child?.root && child.isComponent !== include.isComponent) {
    const [kind, list] = child.isComponent ? ['Component', 'components'] : ['Kustomization', 'resources'];
    refuse(db, include, `is a ${kind}, so it belongs under "${list}"`, 'The build would stop with "expected kind".');
  } else if (searched.has(folder)) return child;
  return undefined;
}

function resourcesAt(site: Site, include: Include): Accumulation {
  const [{ db }, { at, place }] = [site, include];
  if (place.is === 'folder')
    return childAt(db, include, place.path) ? db.get(accumulated, place.path) : withGap(NOTHING, 'broken', at);
  if (place.is !== 'file') return { ...NOTHING, gaps: [gapAt(db, at, place)] };
  if (
    hasRole(place.path, 'kustomization') &&
    !stringAt(db.get(kustomizationAt, folderOf(place.path))?.root, 'metadata', 'name')
  ) {
    refuse(
      db,
      include,
      'is a kustomization, not a manifest',
      `The build would stop with "missing metadata.name". List the folder, without ${nameOf(place.path)}.`,
    );
    return withGap(NOTHING, 'broken', at);
  }
  noteIfOutside(site, at, place.path);
  return db.get(resourcesIn, place.path) ?? withGap(NOTHING, 'unsupported', at);
}

function withResources(site: Site, from: Accumulation, includes: readonly Include[]): Accumulation {
  if (includes.length === 0) return from;
  const gathering = new Gathering(site.db);
  const [gaps, fields] = [new Set(from.gaps), new Set(from.fields)];
  for (const resource of from.resources) gathering.add(resource);
  for (const include of includes) {
    const part = resourcesAt(site, include);
    if (gathering.size + part.resources.length > LIMITS.builtObjects) {
      noteLimit(site.db, include.at, `This kustomization is past the limit of ${LIMITS.builtObjects} objects`);
      return withGap(NOTHING, 'unsupported', include.at);
    }
    const mayBeRenamed = part.gaps.some(({ mayRename }) => mayRename);
    for (const resource of part.resources) gathering.add(resource, include.at, mayBeRenamed);
    for (const gap of part.gaps) gaps.add(gap);
    for (const field of part.fields) fields.add(field);
  }
  return { resources: gathering.resources, gaps: [...gaps], fields: [...fields] };
}

function withComponent({ db }: Site, from: Accumulation, include: Include): Accumulation {
  const { at, place } = include;
  if (place.is === 'file')
    refuse(
      db,
      include,
      'is a file, but a component is a folder',
      'The build would stop with "must build at directory".',
    );
  const child = place.is === 'folder' ? childAt(db, include, place.path) : undefined;
  if (child) return applyKustomization(db, child, from);
  return withGap(from, place.is === 'file' || place.is === 'folder' ? 'broken' : gapAt(db, at, place).kind, at);
}

function applySettings(site: Site, from: Accumulation, root: Value, includes: readonly Include[]): Accumulation {
  let result = withResources(
    site,
    from,
    includes.filter(({ isComponent }) => !isComponent),
  );
  for (const step of GENERATING) result = step(site, result, root);
  for (const include of includes) if (include.isComponent) result = withComponent(site, result, include);
  const changes = TRIED_ON_EACH_OBJECT.flatMap((list) => itemsAt(root, list));
  const tooMany = changes[Math.floor(LIMITS.patchTrials / result.resources.length)];
  if (tooMany) {
    noteLimit(site.db, tooMany, `These patches times their objects are past the limit of ${LIMITS.patchTrials}`);
    return withGap(NOTHING, 'unsupported', tooMany);
  }
  for (const step of TRANSFORMING) result = step(site, result, root);
  const namespace = stringAt(root, 'namespace');
  return namespace ? { ...result, resources: withoutCollisions(site.db, result.resources, namespace) } : result;
}

/** Whether the file can be built as it stands. */
const isFaultless = defineQuery('a kustomization has no fault', (db, { file, faults: own }: Kustomization): boolean => {
  if (!readYaml(db, file, 'kustomization')) return false;
  // `{{ x }}` parses as a mapping.
  if (!/(?:^[ \t]*-|:) +\{\{/m.test(file.text)) for (const fault of own) db.note(faults, fault);
  return own.every(({ severity }) => severity === 'warning');
});

function applyKustomization(db: Db, kustomization: Kustomization, from: Accumulation): Accumulation {
  const { folder, file, root, includes, isComponent } = kustomization;
  const start = db.get(isFaultless, kustomization) ? from : withGap(from, 'broken', file.span(0, 0));
  return root ? applySettings({ db, folder, isShared: isComponent }, start, root, includes) : start;
}

/** What a folder gives to whatever includes it: names have no hash yet. Each base is built once. */
const accumulated = defineQuery('a base', (db, folder: string): Accumulation => {
  const kustomization = db.get(kustomizationAt, folder);
  if (!kustomization) return NOTHING;
  // On its own, a component lacks the objects that it is meant for.
  const from = kustomization.isComponent ? withGap(NOTHING, 'unsupported', kustomization.file.span(0, 0)) : NOTHING;
  return applyKustomization(db, kustomization, from);
});

/** Kustomize writes every annotation back as text. */
function withTextAnnotations(resource: Resource): Resource {
  let { written } = resource;
  for (const [key, { value }] of entriesAt(written, 'metadata', 'annotations'))
    if (value.kind === 'number' || value.kind === 'boolean')
      written = withValueAt(written, ['metadata', 'annotations', key], stringValue(value, textOf(value)));
  return rewritten(resource, written);
}

function finished(from: Accumulation): KustomizeBuild {
  const objects = withReferencesFixed({ ...from, resources: from.resources.map(withHash) })
    .filter(({ written }) =>
      ['', 'false'].includes(textAt(written, 'metadata', 'annotations', 'config.kubernetes.io/local-config')),
    )
    .map(withTextAnnotations)
    .flatMap(manifestsOfResource);
  return { objects, gaps: from.gaps, fields: from.fields };
}

/** What `kustomize build FOLDER` prints. A folder without a kustomization gives nothing. */
export const builtFolder = defineQuery('a built folder', (db, folder: string): KustomizeBuild =>
  finished(db.get(accumulated, db.realPath(folder) ?? folder)),
);

/** The objects of one manifest file. It is listed as scanned, and what Kustomize would refuse in it is reported. */
export const builtFile = defineQuery('a built file', (db, path: string): Build =>
  finished(db.get(resourcesIn, path) ?? NOTHING),
);

/**
 * Applies settings in the shape of a kustomization to a build, as Flux and Argo CD do.
 * The paths in them, such as those of `components`, are relative to `folder`.
 * With `isShared`, an entry that matches nothing is no fault, as where a parent gives one patch to many builds.
 */
export function transform(
  db: Db,
  build: KustomizeBuild,
  settings: Value,
  folder = folderOf(settings.file.path),
  isShared = false,
): KustomizeBuild {
  const resources = build.objects.map(({ written, history }) => resourceOf(written, history));
  const from = { resources, gaps: build.gaps, fields: build.fields ?? [] };
  return finished(applySettings({ db, folder, isShared }, from, settings, includesOf(db, folder, settings)));
}

/** Builds each of the owner's kustomizations, for the notes that this makes. */
export const allBuilds = defineQuery('all kustomizations, built', (db) => {
  // One that is past the size limit cannot be built, and this says so.
  for (const opening of filesWithRole(db, 'kustomization'))
    if (!reasonToLeave(db, opening.path)) openWhole(db, opening);
  return db.get(ownKustomizations).map(({ folder }) => db.get(accumulated, folder));
});
