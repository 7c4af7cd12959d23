import { groupBy } from '../../core/collections.js';
import { ancestorsOf, folderOf, isWithin, nameOf } from '../../core/paths.js';
import { fromPlain, stringAt, valueAt, type Value } from '../../core/value.js';
import { defineQuery, type Db } from '../../workspace/query.js';
import { builtFolder, kustomizationAt, rootFolders } from '../kustomize/index.js';
import { identityOf } from '../gitops/objects.js';
import { manifestsIn, manifestsOf, type Manifest } from '../manifest.js';
import { contentOf, folderOfKustomization } from './content.js';
import { declaredKustomizations, isKustomization, operatorSyncs } from './declared.js';
import { BOOTSTRAP_NAME, sourceKey } from './sources.js';
import { substitute } from './substitution.js';
import { targetOf, type FluxDelivery, type FluxTarget, type Root } from './tree.js';
import { variablesOf } from './variables.js';

const fileOf = ({ written }: Manifest): string => written.file.path;
const hasOpenPath = ({ root }: Manifest): boolean => valueAt(root, 'spec', 'path')?.kind === 'unknown';

/** What is applied with a root that does not apply itself: the nearest kustomization that lists it, or else its file. */
function installedWith(db: Db, declared: Manifest): readonly Manifest[] {
  const builds = ancestorsOf(fileOf(declared)).flatMap((folder) =>
    db.get(kustomizationAt, folder) ? db.get(builtFolder, folder) : [],
  );
  const build = builds.find(({ objects }) => objects.some((object) => fileOf(object) === fileOf(declared)));
  return build?.objects ?? manifestsIn(declared.written.file).manifests;
}

/** `flux bootstrap` writes a Kustomization that applies itself, and so takes the patches of its own folder. */
function bootstrapRoot(db: Db, declared: Manifest): Root[] {
  const written = stringAt(declared.root, 'spec', 'path')?.value.replace(/^\.?\/|\/$/g, '') ?? '';
  const isNamedSo = declared.name === BOOTSTRAP_NAME;
  if (!isNamedSo && !`/${fileOf(declared)}`.includes(written === '' || written === '.' ? '/' : `/${written}/`))
    return [];
  const { folder, objects } = contentOf(db, declared);
  const applied = objects.find((object) => isKustomization(object) && object.name === declared.name);
  if (folder === undefined || !(applied ?? isNamedSo)) return [];
  const common = { path: folder, at: declared.at, start: 'bootstrap' } as const;
  if (applied) return [{ ...common, kustomizations: [applied] }];
  const beside = installedWith(db, declared).filter((object) => identityOf(object));
  const own = beside.find((object) => isKustomization(object) && object.name === declared.name) ?? declared;
  const delivered = new Set(objects.map(fileOf));
  const others = beside.filter((object) => isKustomization(object) && object !== own && !delivered.has(fileOf(object)));
  return [{ ...common, kustomizations: [own, ...others], beside }];
}

function operatorRoot(db: Db, sync: Value): Root[] {
  const path = stringAt(sync, 'path');
  const name = stringAt(sync, 'name')?.value ?? BOOTSTRAP_NAME;
  const sourceRef = { kind: stringAt(sync, 'kind')?.value ?? 'GitRepository', name };
  const made = {
    apiVersion: 'kustomize.toolkit.fluxcd.io/v1',
    kind: 'Kustomization',
    metadata: { name, namespace: BOOTSTRAP_NAME },
    spec: { path: path?.value ?? '', prune: true, sourceRef },
  };
  return manifestsOf(fromPlain(made, path ?? sync)).flatMap((kustomization): Root[] => {
    const { folder } = contentOf(db, kustomization);
    return folder === undefined
      ? []
      : [{ path: folder, at: kustomization.at, kustomizations: [kustomization], start: 'operator' }];
  });
}

/** A root that clusters share may read its path from its own variables, which each cluster's overlay sets. */
function overlaidRoots(db: Db, declared: readonly Manifest[]): Root[] {
  if (!declared.some(hasOpenPath)) return [];
  return db.get(rootFolders).flatMap((path) =>
    db
      .get(builtFolder, path)
      .objects.filter((object) => isKustomization(object) && hasOpenPath(object))
      .flatMap((object) => substitute([object], variablesOf(object, [])).objects)
      .filter((filled) => folderOfKustomization(db, filled).folder === path)
      .map((filled): Root => ({ path, at: filled.at, kustomizations: [filled], start: 'bootstrap' })),
  );
}

/** Kustomizations that nothing in the files applies, by the outermost kustomization that lists them, or else by their folder. */
function rootsByHand(db: Db, loose: readonly Manifest[]): Root[] {
  if (loose.length === 0) return [];
  const files = new Set(loose.map(fileOf));
  const listed = db.get(rootFolders).flatMap((path): Root[] => {
    const { objects } = db.get(builtFolder, path);
    const kustomizations = objects.filter((object) => isKustomization(object) && files.has(fileOf(object)));
    const [first] = kustomizations;
    return first ? [{ path, at: first.at, kustomizations, beside: objects, start: 'by hand' }] : [];
  });
  const taken = new Set(listed.flatMap(({ kustomizations }) => kustomizations.map(fileOf)));
  const byFolder = groupBy(loose, (object) => (taken.has(fileOf(object)) ? undefined : folderOf(fileOf(object))));
  return [
    ...listed,
    ...[...byFolder].map(([path, kustomizations]): Root => {
      const beside = [...new Set(kustomizations.map(({ written }) => written.file))].flatMap(
        (file) => manifestsIn(file).manifests,
      );
      return { path, at: kustomizations[0].at, kustomizations, beside, start: 'by hand' };
    }),
  ];
}

function filesAppliedBy({ deliveries }: FluxTarget): string[] {
  return deliveries.flatMap(({ owner, objects }) =>
    objects.filter((object) => isKustomization(object) && fileOf(object) !== fileOf(owner)).map(fileOf),
  );
}

/** Whether a folder is another cluster's: it lies beside a root, or directly in "clusters". */
function isClusterFolder(folder: string, rooted: readonly FluxTarget[]): boolean {
  if (
    rooted.some(({ deliveries }) =>
      deliveries.some(({ content }) => content.folder !== undefined && isWithin(folder, content.folder)),
    )
  )
    return false;
  const parent = folderOf(folder);
  return (
    nameOf(parent) === 'clusters' ||
    rooted.some(({ path }) => folderOf(path) === parent && nameOf(parent).includes('cluster'))
  );
}

/** What each cluster gets from Flux. A Kustomization that no root reaches is switched off, unless there is no root to reach it. */
export const fluxTargets = defineQuery('Flux targets', (db): FluxTarget[] => {
  const declared = db.get(declaredKustomizations);
  if (declared.length === 0) return [];
  const roots = [
    ...declared.flatMap((kustomization) => bootstrapRoot(db, kustomization)),
    ...overlaidRoots(db, declared),
    ...db.get(operatorSyncs).flatMap((sync) => operatorRoot(db, sync)),
  ];
  const candidates = [...groupBy(roots, ({ path }) => path).values()].map(([root]) => targetOf(db, root));
  const leftovers = candidates.filter((target) => candidates.some((other) => isLeftover(target, other)));
  const current = candidates.filter((target) => !leftovers.includes(target));
  const rooted = current.filter(
    (target) =>
      !current.some((other) => leadsTo(other, target) && (!leadsTo(target, other) || other.path < target.path)),
  );

  const reached = new Set(rooted.flatMap(({ objects }) => objects.filter(isKustomization).map(fileOf)));
  for (const { at } of leftovers) reached.add(at.file.path);
  const loose = declared.filter((object) => !reached.has(fileOf(object)));
  const working = rooted.filter(({ deliveries }) => deliveries[0]?.content.absentPath === undefined);
  const others = rootsByHand(db, loose)
    .filter(({ path }) => working.length === 0 || isClusterFolder(path, working))
    .map((root) => targetOf(db, root));
  const applied = new Set(others.flatMap(filesAppliedBy));
  const isApplied = ({ deliveries }: FluxTarget): boolean =>
    deliveries.every(({ owner, parent }) => parent ?? applied.has(fileOf(owner)));
  return [...rooted, ...others.filter((target) => !isApplied(target))];
});

/** Whether one root applies the other's folder too, which makes them one cluster's. */
function leadsTo(from: FluxTarget, to: FluxTarget): boolean {
  return from !== to && from.deliveries.some(({ parent, content }) => parent && content.folder === to.path);
}

/** Whether a root is only a template's, or is from before another, with a source and a tree of its own, took over its folder. */
function isLeftover(target: FluxTarget, other: FluxTarget): boolean {
  const [[root], [otherRoot, ...children]] = [target.deliveries, other.deliveries];
  if (target === other || !root || !otherRoot || otherRoot.content.absentPath) return false;
  if (root.content.absentPath) return /(?:^|\/)(?:tmpl|templates?)\//.test(target.at.file.path);
  const sourceOf = ({ owner }: FluxDelivery): string => sourceKey(valueAt(owner.root, 'spec', 'sourceRef'));
  const isAppliedTwice = ({ entries }: FluxDelivery): boolean => entries.some((entry) => root.entries.includes(entry));
  return isWithin(other.path, target.path) && sourceOf(root) !== sourceOf(otherRoot) && children.some(isAppliedTwice);
}
