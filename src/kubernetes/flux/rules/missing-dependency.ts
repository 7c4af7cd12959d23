import { defineRule } from '../../../core/rule.js';
import { dependenciesOf } from '../dependencies.js';
import { BOOTSTRAPPED, kustomizationWith, namespaceNamed } from '../examples.js';
import { absenceOf, isWhole } from '../references.js';
import { fluxClusters } from '../subjects.js';

export default defineRule({
  id: 'flux/missing-dependency',
  on: fluxClusters,
  severity: 'error',
  summary: 'Each name in `dependsOn` is a Kustomization or a HelmRelease, like its owner, that the cluster gets.',
  example: {
    given: {
      ...BOOTSTRAPPED,
      'clusters/prod/storage.yaml': kustomizationWith('storage', 'apps/storage'),
      'apps/storage/namespace.yaml': namespaceNamed('storage'),
      'apps/shop/namespace.yaml': namespaceNamed('shop'),
    },
    wrong: { 'clusters/prod/shop.yaml': kustomizationWith('shop', 'apps/shop', 'dependsOn:', '  - name: storgae') },
    right: { 'clusters/prod/shop.yaml': kustomizationWith('shop', 'apps/shop', 'dependsOn:', '  - name: storage') },
  },
  check(cluster, report) {
    for (const reference of cluster.target.objects.flatMap(dependenciesOf)) {
      const absence = absenceOf(cluster, reference, 'depends on');
      if (!absence || (!cluster.target.isRooted && absence.evidence === undefined)) continue;
      report({
        ...absence,
        severity: isWhole(cluster.target) && !absence.mayBeAppliedByHand ? 'error' : 'warning',
        help: `Flux would hold it back for ever with "dependency not found". A ${reference.kind} can depend only on another ${reference.kind}, by default in its own namespace.`,
      });
    }
  },
});
