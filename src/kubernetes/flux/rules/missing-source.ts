import { groupBy } from '../../../core/collections.js';
import { defineRule } from '../../../core/rule.js';
import { valueAt } from '../../../core/value.js';
import { declaredObjects } from '../declared.js';
import { sourcesOf } from '../dependencies.js';
import { BOOTSTRAPPED, chartSource, releaseWith } from '../examples.js';
import { absenceOf, isWhole, referenceIn, type Reference } from '../references.js';
import { fluxClusters } from '../subjects.js';

const MOST_RELATED = 10;
const MANY_SOURCES = 3;

export default defineRule({
  id: 'flux/missing-source',
  on: fluxClusters,
  severity: 'error',
  summary: 'Each `sourceRef` and `chartRef` names a source that the cluster gets.',
  example: {
    given: { ...BOOTSTRAPPED, 'clusters/prod/chart.yaml': chartSource('podinfo') },
    wrong: { 'clusters/prod/release.yaml': releaseWith('web', 'chartRef: { kind: OCIRepository, name: pod-info }') },
    right: { 'clusters/prod/release.yaml': releaseWith('web', 'chartRef: { kind: OCIRepository, name: podinfo }') },
  },
  check(cluster, report) {
    const { target } = cluster;
    // The root's own source is made when Flux is installed, and an ExternalArtifact by a controller.
    const given = target.deliveries.flatMap(({ parent, owner }) =>
      parent ? [] : referenceIn(owner, valueAt(owner.root, 'spec', 'sourceRef')),
    );
    const namesakes = ({ kind, name }: Reference): Reference[] =>
      given.filter((source) => source.kind === kind && source.name.value === name.value);
    const isGiven = (reference: Reference): boolean =>
      reference.kind === 'ExternalArtifact' ||
      namesakes(reference).some(({ namespace }) => !namespace || (reference.namespace ?? namespace) === namespace);
    const references = target.objects.flatMap(sourcesOf).filter((each) => !isGiven(each));
    const bySource = groupBy(references, ({ kind, name, namespace = '' }) => `${kind} ${namespace} ${name.value}`);
    for (const [identity, [reference, ...others]] of bySource) {
      const absence = absenceOf(cluster, reference, 'uses');
      // Where the root is not in the files, other sources of charts show that they are kept there.
      const isKeptHere = (): boolean =>
        reference.kind !== 'GitRepository' &&
        cluster.db.get(declaredObjects).filter(({ kind }) => kind === reference.kind).length >= MANY_SOURCES;
      if (!absence || (!target.isRooted && absence.evidence === undefined && !isKeptHere())) continue;
      report({
        ...absence,
        related: [
          ...(absence.related ?? []),
          ...others.slice(0, MOST_RELATED).map(({ name }) => ({ at: name, message: 'Also named here' })),
        ],
        identity,
        instances: [reference, ...others].map(({ from }) => `${from.kind} ${from.name ?? ''}`),
        // A source with credentials is sometimes applied by hand.
        severity:
          isWhole(target) &&
          namesakes(reference).length === 0 &&
          !absence.mayBeAppliedByHand &&
          (absence.evidence !== undefined || reference.kind !== 'GitRepository')
            ? 'error'
            : 'warning',
        help: `Flux would stop with "${reference.kind} not found", and install nothing from it. Without a namespace, it looks in that of the ${reference.from.kind}.`,
      });
    }
  },
});
