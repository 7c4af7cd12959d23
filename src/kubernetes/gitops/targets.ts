import { resolveInside } from '../../core/paths.js';
import { itemsAt, stringAt } from '../../core/value.js';
import { kustomizationIn } from '../../repo/files.js';
import type { Link } from '../../repo/links.js';
import type { Db } from '../../workspace/query.js';
import { argoTargets } from '../argo/tree.js';
import { declaredKustomizations } from '../flux/declared.js';
import { folderOfKustomization } from '../flux/content.js';
import { fluxTargets } from '../flux/roots.js';
import { foldersBuiltBy, isCommentedOut } from '../kustomize/builders.js';
import { builders, builtFolder, kustomizationAt, rootFolders, type Builder } from '../kustomize/index.js';
import type { Manifest } from '../manifest.js';
import type { Target } from '../target.js';

function componentsOf({ root }: Manifest, folder: string): string[] {
  return itemsAt(root, 'spec', 'components').flatMap((item) =>
    item.kind === 'string' ? (resolveInside(folder, item.value) ?? []) : [],
  );
}

/** A Kustomization that is switched off counts too: its folder is still written for Flux. */
export function builtByTools(db: Db): Builder[] {
  const applied = new Set(db.get(fluxTargets).flatMap(({ deliveries }) => deliveries.map(({ owner }) => owner)));
  const kustomizations = [...db.get(declaredKustomizations), ...applied];
  const byFlux = kustomizations.flatMap((kustomization): Builder[] => {
    const { folder } = folderOfKustomization(db, kustomization);
    if (folder === undefined) return [];
    const isOff = !applied.has(kustomization);
    const isSwitchedOff = isOff && isCommentedOut(db, kustomization.written.file.path);
    const common = { tool: 'flux', isOff, isSwitchedOff } as const;
    const components = componentsOf(kustomization, folder).map((each): Builder => ({ ...common, folder: each }));
    return [{ ...common, folder, addsComponents: components.length > 0 }, ...components];
  });
  const byArgo = db
    .get(argoTargets)
    .flatMap(({ deliveries }) => deliveries.flatMap(({ contents }) => contents))
    .flatMap(({ type, folder }) => (type === 'kustomize' && folder !== undefined ? [folder] : []));
  return [...byFlux, ...byArgo.map((folder): Builder => ({ folder, tool: 'argo' }))];
}

export function allTargets(db: Db): Target[] {
  const byTools = [...db.get(fluxTargets), ...db.get(argoTargets)];
  const taken = new Set([
    ...db.get(foldersBuiltBy, 'flux'),
    ...db.get(foldersBuiltBy, 'argo'),
    ...db.get(fluxTargets).map(({ path }) => path),
  ]);
  const plain = db.get(rootFolders).flatMap((path): Target[] => {
    const file = taken.has(path) ? undefined : db.get(kustomizationAt, path)?.file;
    if (!file) return [];
    const { objects, gaps } = db.get(builtFolder, path);
    return [{ tool: 'kustomize', path, at: file.lineSpan(1), objects, gaps, isIdle: db.get(builders).length > 0 }];
  });
  return [...byTools, ...plain];
}

/** From the file of each Kustomization or Application to what it applies. */
export function deliveryLinks(db: Db): Link[] {
  const flux = db.get(fluxTargets).flatMap(({ deliveries }) => deliveries);
  const components = flux.map(({ owner, content: { folder } }) => ({
    owner,
    entries:
      folder === undefined
        ? []
        : componentsOf(owner, folder).flatMap((component) => kustomizationIn(db, component) ?? []),
  }));
  return [...flux, ...components, ...db.get(argoTargets).flatMap(({ deliveries }) => deliveries)].flatMap(
    ({ owner, entries }) => {
      // Where an overlay patches the path of a shared Kustomization, the folder is the overlay's alone.
      const at =
        stringAt(owner.written, 'spec', 'path') ?? stringAt(owner.written, 'spec', 'source', 'path') ?? owner.written;
      return entries
        .filter((to) => to !== at.file.path)
        .map((to): Link => ({ from: at.file.path, to, kind: 'includes', at }));
    },
  );
}
