import { defineRule } from '../../../core/rule.js';
import { absentPathFinding } from '../../gitops/folders.js';
import { BOOTSTRAPPED, kustomizationWith, namespaceNamed } from '../examples.js';
import { fluxDeliveries } from '../subjects.js';

export default defineRule({
  id: 'flux/missing-path',
  on: fluxDeliveries,
  severity: 'error',
  summary: "A Flux Kustomization's path exists, where its source is this repository.",
  example: {
    given: { ...BOOTSTRAPPED, 'apps/shop/namespace.yaml': namespaceNamed('shop') },
    wrong: { 'clusters/prod/shop.yaml': kustomizationWith('shop', 'app/shop') },
    right: { 'clusters/prod/shop.yaml': kustomizationWith('shop', 'apps/shop') },
  },
  check({ db, content: { absentPath, folder, source } }, report) {
    if (!absentPath || folder === undefined || !source) return;
    const doubt = source.isExact ? '' : ' The source is an artifact or another revision, which may hold other files.';
    report({
      ...absentPathFinding(db, absentPath, folder, 'folder'),
      severity: source.isExact ? 'error' : 'warning',
      help: `Flux would stop with "kustomization path not found", and apply nothing of it. The path starts at the root of the source.${doubt}`,
    });
  },
});
