import { defineRule, type ExampleFiles } from '../../../core/rule.js';
import { stringAt } from '../../../core/value.js';
import { isOn } from '../../gitops/objects.js';
import { valuesAt } from '../../references/paths.js';
import { isStandIn } from '../../shapes/formats.js';
import { BOOTSTRAPPED, chartSource } from '../examples.js';
import { absenceOf, isWhole, referenceIn } from '../references.js';
import { fluxClusters } from '../subjects.js';

interface Field {
  readonly path: string;
  /** The kind that is named, unless the field says. */
  readonly kind?: string;
  readonly verb: string;
  readonly effect: string;
}

const FIELDS = new Map<string, Field>([
  [
    'Receiver',
    {
      path: 'spec resources *',
      verb: 'triggers',
      effect: 'The webhook answers with status 500, and the object that was meant waits for its next interval.',
    },
  ],
  ['Alert', { path: 'spec providerRef', kind: 'Provider', verb: 'sends to', effect: 'No notification is sent.' }],
  [
    'ImagePolicy',
    { path: 'spec imageRepositoryRef', kind: 'ImageRepository', verb: 'reads', effect: 'The policy finds no tag.' },
  ],
  [
    'ImageUpdateAutomation',
    { path: 'spec sourceRef', kind: 'GitRepository', verb: 'writes to', effect: 'No image is updated.' },
  ],
  [
    'Kustomization',
    {
      path: 'spec healthChecks *',
      verb: 'waits for',
      effect: 'The health check times out, which holds back all that depends on it.',
    },
  ],
]);
/** Charts make workloads, but hardly ever one of Flux's own objects. */
const FLUX_KIND = /^(?:Kustomization|HelmRelease|Provider|(?:Git|OCI|Helm|Image)Repository)$/;

const receiverFor = (name: string): ExampleFiles => ({
  'clusters/prod/receiver.yaml': `apiVersion: notification.toolkit.fluxcd.io/v1
kind: Receiver
metadata:
  name: registry
  namespace: flux-system
spec:
  type: generic
  secretRef: { name: webhook-token }
  resources:
    - { kind: OCIRepository, name: ${name} }
`,
});

export default defineRule({
  id: 'flux/missing-object',
  on: fluxClusters,
  severity: 'warning',
  summary: 'Receivers, alerts, image automation and health checks name Flux objects that the cluster gets.',
  example: {
    given: { ...BOOTSTRAPPED, 'clusters/prod/chart.yaml': chartSource('shop') },
    wrong: receiverFor('blog'),
    right: receiverFor('shop'),
  },
  check(cluster, report) {
    const { target } = cluster;
    // These are made when Flux is installed.
    const given = target.deliveries
      .filter(({ parent }) => !parent)
      .flatMap(({ owner }) => [
        owner.name,
        ...valuesAt(owner.root, 'spec sourceRef name').map((name) => stringAt(name)?.value),
      ]);
    for (const object of target.objects) {
      const field = object.apiVersion.includes('.toolkit.fluxcd.io/') ? FIELDS.get(object.kind) : undefined;
      // With "wait", Flux does not read the health checks.
      if (!field || isOn(object, 'spec', 'wait')) continue;
      // A Receiver is for what this repository holds, whatever others add to the cluster.
      const isSeen = object.kind === 'Receiver' ? target.isRooted : isWhole(target);
      for (const reference of valuesAt(object.root, field.path).flatMap((item) =>
        referenceIn(object, item, field.kind),
      )) {
        const name = reference.name.value;
        if (!FLUX_KIND.test(reference.kind) || name === '*' || isStandIn(name) || given.includes(name)) continue;
        const absence = absenceOf(cluster, reference, field.verb);
        if (absence && (absence.evidence ?? isSeen))
          report({ ...absence, help: `${field.effect} Correct the name or the namespace, or remove the entry.` });
      }
    }
  },
});
