import { groupBy } from '../../../core/collections.js';
import { defineRule } from '../../../core/rule.js';
import { configMapWith } from '../../examples.js';
import { BOOTSTRAPPED, kustomizationWith, namespaceNamed } from '../examples.js';
import { absenceOfSettings, referenceIn } from '../references.js';
import { fluxClusters } from '../subjects.js';

const MOST_RELATED = 10;

const example = (name: string): string =>
  kustomizationWith('shop', 'apps/shop', 'postBuild:', '  substituteFrom:', `    - { kind: ConfigMap, name: ${name} }`);

export default defineRule({
  id: 'flux/missing-settings',
  on: fluxClusters,
  severity: 'warning',
  summary: "Each source in `substituteFrom` exists in the Kustomization's namespace.",
  example: {
    given: {
      ...BOOTSTRAPPED,
      'clusters/prod/settings.yaml': configMapWith('cluster-settings', ['ZONE: north'], 'flux-system'),
      'apps/shop/namespace.yaml': namespaceNamed('shop'),
    },
    wrong: { 'clusters/prod/shop.yaml': example('cluster-setings') },
    right: { 'clusters/prod/shop.yaml': example('cluster-settings') },
  },
  check(cluster, report) {
    const references = cluster.target.deliveries.flatMap(({ owner, variableSources }) =>
      variableSources.flatMap(({ item, isOptional, object }) => (isOptional || object ? [] : referenceIn(owner, item))),
    );
    for (const [identity, [first, ...others]] of groupBy(
      references,
      ({ kind, name, namespace = '' }) => `${kind} ${namespace} ${name.value}`,
    )) {
      const absence = absenceOfSettings(cluster, first, 'takes variables from');
      if (!absence) continue;
      const places = [...new Set(others.map(({ name }) => name))].filter(({ file }) => file !== first.name.file);
      report({
        ...absence,
        help: 'Flux would stop with "substitute from ... error: not found". Add it to the namespace of the Kustomization, or set "optional: true".',
        related: [
          ...(absence.related ?? []),
          ...places.slice(0, MOST_RELATED).map((at) => ({ at, message: 'Also named here' })),
        ],
        identity,
        instances: [first, ...others].map(({ from }) => from.name ?? ''),
      });
    }
  },
});
