import { groupBy } from '../../core/collections.js';
import { ancestorsOf, childOf, folderOf, isWithin, nameOf, resolveInside } from '../../core/paths.js';
import type { Span } from '../../core/source-file.js';
import { entryAt, isEmpty, valueAt } from '../../core/value.js';
import { filesWithRole, hasRole } from '../../repo/files.js';
import { reasonToLeave } from '../../repo/scope.js';
import { baseRevision, defineQuery, type Db } from '../../workspace/query.js';
import { manifestsIn } from '../manifest.js';
import { builders } from './builders.js';
import { allKustomizations, kustomizationAt, ownKustomizations, type Kustomization } from './kustomization.js';

/** A manifest or a folder that lies where a kustomization lists its like, and that nothing names. */
export interface Unlisted {
  /** As the kustomization would list it. */
  readonly entry: string;
  readonly at: Span;
  /** The list that lacks it. */
  readonly list: Span;
  /** The change adds it. */
  readonly isNew: boolean;
}

const PATH = /[\w./@+-]+/g;
const NOT_TO_APPLY =
  /(?<![a-z])(?:example|sample|template|tmpl|tpl|disabled|old|bak|backup|test|debug|patch(?:es)?|values)(?![a-z])|^[._]/i;
const SYNCS = /^apiVersion: *kustomize\.toolkit\.fluxcd\.io\//m;
const NOT_AN_OBJECT = /^(?:builtin|(?:[\w.]+\.)?config\.k8s\.io\/|viaduct\.ai\/|skaffold\/|backstage\.io\/)/;

/** Also in comments: commenting an entry out is the usual way to switch it off. */
const namedByKustomizations = defineQuery('paths that kustomizations name', (db) => {
  const paths = db
    .get(allKustomizations)
    .flatMap(({ folder, file }) =>
      [...new Set(file.text.match(PATH))]
        .flatMap((word) => resolveInside(folder, word) ?? [])
        .map((path) => ({ path, folder })),
    );
  return new Set(
    paths.flatMap(({ path, folder }) => [
      path,
      db.realPath(path) ?? path,
      ...(folderOf(path) === folder ? [] : ancestorsOf(path).filter((above) => !isWithin(folder, above))),
    ]),
  );
});

/** Words in scripts and other YAML that may be paths, by their last step. */
const namedElsewhere = defineQuery('paths that other files name', (db) =>
  groupBy(
    filesWithRole(db, 'automation')
      .filter(({ path }) => !hasRole(path, 'kustomization'))
      .flatMap(({ path, text }) =>
        [...new Set(text.match(PATH))]
          .filter((word) => word.includes('/') || /\.ya?ml$/.test(word))
          .map((word) => ({ from: folderOf(path), word: word.replace(/^(?:\.*\/)+|\/$/g, '') })),
      ),
    ({ word }) => nameOf(word),
  ),
);

function isNamedElsewhere(db: Db, path: string): boolean {
  const mentions = db.get(namedElsewhere).get(nameOf(path)) ?? [];
  return mentions.some(
    ({ from, word }) =>
      childOf(from, word) === path ||
      (word.includes('/') && `/${path}`.endsWith(`/${word}`)) ||
      word.endsWith(`/${path}`),
  );
}

function isManifestName(name: string): boolean {
  return hasRole(name, 'yaml') && !hasRole(name, 'kustomization') && !NOT_TO_APPLY.test(name);
}

/** The files beside it; a Flux Kustomization one folder down; and, if it lists `a` or `a/app.yaml`, each `b`, `a/b.yaml` and `b/app.yaml`. */
function candidatesOf(db: Db, { folder, includes }: Kustomization): string[] {
  const inside = includes.flatMap(({ place, isComponent }) =>
    'path' in place && !isComponent && isWithin(place.path, folder)
      ? [{ is: place.is, steps: place.path.slice(childOf(folder, '').length).split('/') }]
      : [],
  );
  const listsFolders = inside.some(({ is, steps }) => is === 'folder' && steps.length === 1);
  const listed = inside.filter(({ is, steps }) => is === 'file' && steps.length === 2).map(({ steps }) => steps);
  const isLikeListed = (name: string, leaf: string): boolean =>
    listed.some((steps) => steps[0] === name || steps[1] === leaf);
  return db.list(folder).flatMap((name) => {
    const path = childOf(folder, name);
    if (NOT_TO_APPLY.test(name)) return [];
    if (db.kind(path) !== 'folder') return isManifestName(name) ? path : [];
    const child = db.get(kustomizationAt, path);
    const isOverlay = child?.includes.some(
      ({ place, isComponent }) =>
        !isComponent && place.is === 'folder' && !isWithin(place.path, path) && isWithin(place.path, folder),
    );
    const files = db
      .list(path)
      .filter((leaf) => isManifestName(leaf) && (!child || listed.some((steps) => steps[1] === leaf)))
      .filter((leaf) => isLikeListed(name, leaf) || SYNCS.test(db.read(childOf(path, leaf))?.text ?? ''))
      .map((leaf) => childOf(path, leaf));
    return files.length > 0 ? files : child && listsFolders && !child.isComponent && !isOverlay ? path : [];
  });
}

function placeIn(db: Db, path: string): Span | undefined {
  const kustomization = db.get(kustomizationAt, path);
  if (kustomization)
    return kustomization.root && (entryAt(kustomization.root, 'resources')?.key ?? kustomization.file.lineSpan(1));
  const file = db.read(path);
  const manifests = file?.path === path ? manifestsIn(file).manifests : [];
  return manifests.find(({ apiVersion, name }) => name !== undefined && !NOT_AN_OBJECT.test(apiVersion))?.at;
}

export const unlistedPaths = defineQuery('what no kustomization lists', (db): Unlisted[] => {
  const built = new Set(db.get(builders).map(({ folder }) => folder));
  const base = db.get(baseRevision);
  return db.get(ownKustomizations).flatMap((kustomization) => {
    const { root, folder, includes, faults } = kustomization;
    const list = entryAt(root, 'resources')?.key;
    // A misspelt entry is reported as such, and a repeated key has lost its entries.
    const isFaultless = faults.length === 0 && includes.every(({ place }) => place.is !== 'missing');
    if (!list || !isFaultless || isEmpty(valueAt(root, 'resources'))) return [];
    return candidatesOf(db, kustomization).flatMap((path) => {
      const isScanned = built.has(folderOf(path)) && !db.get(kustomizationAt, folderOf(path));
      const isUsed =
        db.get(namedByKustomizations).has(path) ||
        built.has(path) ||
        isScanned ||
        reasonToLeave(db, path) !== undefined;
      const at = isUsed ? undefined : placeIn(db, path);
      if (!at || isNamedElsewhere(db, path)) return [];
      return { entry: path.slice(childOf(folder, '').length), at, list, isNew: base !== undefined && !base.kind(path) };
    });
  });
});
