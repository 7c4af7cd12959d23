import { groupBy } from '../../../core/collections.js';
import { folderOf, isWithin, nameOf } from '../../../core/paths.js';
import { defineRule } from '../../../core/rule.js';
import { quote } from '../../../core/wording.js';
import { filesWithRole, kustomizationIn } from '../../../repo/files.js';
import { defineQuery } from '../../../workspace/query.js';
import { titleOf } from '../../objects.js';
import { declaredKustomizations, isKustomization } from '../declared.js';
import { BOOTSTRAPPED, kustomizationWith, namespaceNamed } from '../examples.js';
import { fluxTargets } from '../roots.js';

/** Files in a folder above a cluster's, whose Kustomizations no cluster gets and no script applies. */
const filesAboveRoots = defineQuery('Flux Kustomizations above the folder that is synced', (db) => {
  const targets = db.get(fluxTargets);
  const roots = targets.filter(({ isRooted }) => isRooted);
  const byFile = groupBy(db.get(declaredKustomizations), ({ written }) => written.file.path);
  const applied = new Set(targets.flatMap(({ objects }) => objects.filter(isKustomization).map(({ name }) => name)));
  return [...byFile].flatMap(([path, [first, ...others]]) => {
    const folder = folderOf(path);
    const root = roots.find((each) => each.path !== folder && isWithin(each.path, folder));
    if (!root || [first, ...others].some(({ name }) => applied.has(name)) || kustomizationIn(db, folder)) return [];
    const isScripted = filesWithRole(db, 'script', 'docs').some(({ text }) => text.includes(nameOf(path)));
    return isScripted ? [] : { kustomization: first, root };
  });
});

const SHOP = kustomizationWith('shop', 'apps/shop');

export default defineRule({
  id: 'flux/unreached',
  on: filesAboveRoots,
  severity: 'warning',
  summary: 'A Kustomization is inside the folder that Flux syncs, not above it.',
  example: {
    given: { ...BOOTSTRAPPED, 'apps/shop/namespace.yaml': namespaceNamed('shop') },
    wrong: { 'clusters/shop.yaml': SHOP },
    right: { 'clusters/prod/shop.yaml': SHOP },
  },
  check({ kustomization, root }, report) {
    report({
      at: kustomization,
      message: `${titleOf(kustomization)} is outside ${quote(root.path)}, the folder that Flux syncs`,
      help: 'Unless someone applies it by hand, Flux silently never sees it. Move the file into that folder.',
      related: [{ at: root.at, message: 'Flux starts here' }],
      identity: kustomization.name ?? '',
    });
  },
});
