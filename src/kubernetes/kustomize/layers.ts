import { folderOf, nameOf, resolveInside } from '../../core/paths.js';
import type { SourceFile } from '../../core/source-file.js';
import { itemsAt, stringAt, type Value } from '../../core/value.js';
import { parseYaml } from '../../formats/yaml/index.js';
import { filesWithRole, kustomizationIn } from '../../repo/files.js';
import { defineQuery, type Db } from '../../workspace/query.js';
import type { Manifest } from '../manifest.js';

const PATCH_LISTS = ['patches', 'patchesStrategicMerge', 'patchesJson6902'];
/** Also what `kubectl patch` and Fleet's overlays take, which no file lists. */
const NAMED_AS_PATCH = /(?<![a-z])patch(?:es)?(?![a-z])/i;

const kustomizations = defineQuery('kustomizations', (db) => filesWithRole(db, 'kustomization'));

function pathsUnder(root: Value, lists: readonly string[]): string[] {
  return lists
    .flatMap((list) => itemsAt(root, list))
    .flatMap((item) => stringAt(item) ?? stringAt(item, 'path') ?? [])
    .flatMap(({ value }) => resolveInside(folderOf(root.file.path), value) ?? []);
}

/** The kustomizations that name a file in one of these lists. */
function listing(db: Db, path: string, lists: readonly string[]): Value[] {
  const name = nameOf(path);
  return db
    .get(kustomizations)
    .filter(({ text }) => text.includes(name))
    .flatMap((file) => parseYaml(file, 'kubernetes').documents)
    .filter((root) => pathsUnder(root, lists).some((named) => nameOf(named) === name && db.realPath(named) === path));
}

const patchFiles = defineQuery('files that are listed as patches', (db) => {
  const roots = db
    .get(kustomizations)
    .filter(({ text }) => text.includes('patches'))
    .flatMap((file) => parseYaml(file, 'kubernetes').documents);
  return new Set(roots.flatMap((root) => pathsUnder(root, PATCH_LISTS)).flatMap((path) => db.realPath(path) ?? []));
});

/** Whether a file holds only the parts of objects that are to change. */
export function isPatch(db: Db, path: string): boolean {
  return db.get(patchFiles).has(path) || (NAMED_AS_PATCH.test(path) && !isKustomized(db, path));
}

/** Whether kustomizations list a file as a patch, and none as a resource. */
export function isOnlyPatch(db: Db, path: string): boolean {
  return db.get(patchFiles).has(path) && !isKustomized(db, path);
}

/** Whether a file passes through Kustomize on its way to the cluster. */
export function isKustomized(db: Db, path: string): boolean {
  return listing(db, path, ['resources']).length > 0;
}

/** Whether a file lies beside a kustomization, and yet none names it. */
export function isUnlisted(db: Db, path: string): boolean {
  const names = ({ text }: SourceFile): boolean => text.replace(/#.*/g, '').includes(nameOf(path));
  return liesBesideKustomization(db, path) && !db.get(kustomizations).some(names);
}

/** Whether Kustomize takes one file and leaves out the other, which lies beside it. */
export function isLeftOut(db: Db, path: string, taken: string): boolean {
  return folderOf(path) === folderOf(taken) && isUnlisted(db, path) && isKustomized(db, taken);
}

/** Such a file is kept for Kustomize even while no kustomization lists it. */
function liesBesideKustomization(db: Db, path: string): boolean {
  return kustomizationIn(db, folderOf(path)) !== undefined;
}

/** An object, with what Kustomize may do to it. It has no namespace where a kustomization decides that. */
export interface Layered extends Manifest {
  readonly isPatch: boolean;
  /** A patch or a replacement may change it, so what it says may not be what is applied. */
  readonly isPatched: boolean;
}

/** A template that parses as it stands is read twice; what it renders to is what counts. */
function withoutRenderedSources(manifests: readonly Manifest[]): Manifest[] {
  const rendered = new Set(
    manifests.filter(({ at }) => at.file.derivation?.kind === 'rendered').map(({ at }) => at.file.path),
  );
  return manifests.filter(({ at }) => at.file.derivation !== undefined || !rendered.has(at.file.path));
}

/** `all` must hold all the repository's objects of their kinds and names, since patches are found among them. */
export function withLayers(db: Db, all: readonly Manifest[]): Layered[] {
  const manifests = withoutRenderedSources(all);
  const identity = ({ kind, name }: Manifest): string => `${kind}/${name ?? ''}`;
  const patches = new Set(manifests.filter(({ at }) => isPatch(db, at.file.path)));
  const patched = new Set([...patches].map(identity));
  // A target may select by kind alone; for ConfigMaps, which are everywhere, that would say nothing.
  const isTargeted = ({ kind, name = '' }: Manifest): boolean =>
    db.get(kustomizations).some(({ text }) => text.includes(kind) && (kind !== 'ConfigMap' || text.includes(name)));

  return manifests.map((manifest) => {
    const users = listing(db, manifest.at.file.path, ['resources']);
    const isOwnPatch = patches.has(manifest);
    return {
      ...manifest,
      namespace: isOwnPatch || users.some((root) => stringAt(root, 'namespace')) ? undefined : manifest.namespace,
      isPatch: isOwnPatch,
      isPatched:
        !isOwnPatch &&
        (users.length > 0 || liesBesideKustomization(db, manifest.at.file.path)) &&
        (patched.has(identity(manifest)) || isTargeted(manifest)),
    };
  });
}
