import { lazy } from '../../../core/collections.js';
import { defineRule } from '../../../core/rule.js';
import { textOf } from '../../../core/source-file.js';
import { withSymptom } from '../../../formats/schema/violation.js';
import { builtInKinds } from '../../shapes/tables.js';
import { validate } from '../../shapes/validate.js';
import { keyOf } from '../chart-table.js';
import { chartAt, valuesWith } from '../examples.js';
import { sectionsOf } from '../settings.js';
import { allValues } from '../values-files.js';

/** The keys whose values charts copy into a pod, and where they go in its spec. */
const COPIED = {
  affinity: 'affinity',
  tolerations: 'tolerations',
  topologySpreadConstraints: 'topologySpreadConstraints',
  dnsConfig: 'dnsConfig',
  envFrom: 'containers envFrom',
  extraEnvFrom: 'containers envFrom',
  env: 'containers env',
  extraEnv: 'containers env',
  extraEnvs: 'containers env',
  extraEnvVars: 'containers env',
  volumeMounts: 'containers volumeMounts',
  extraVolumeMounts: 'containers volumeMounts',
};

const schemaByKey = lazy(() => {
  const { kinds, schemas } = builtInKinds();
  const into = (schema: unknown, field: string): unknown => {
    const shape = schemas.shapeOf(schema);
    return (schemas.shapeOf(shape?.items) ?? shape)?.fields.get(field);
  };
  return new Map(
    Object.entries(COPIED).map(([key, path]) => [
      key,
      `spec ${path}`.split(' ').reduce<unknown>(into, kinds.get('v1 Pod')),
    ]),
  );
});

export default defineRule({
  id: 'helm/pod-settings',
  on: allValues,
  severity: 'warning',
  summary:
    "The parts of a chart's values that go into its pods, such as `affinity` and `envFrom`, are spelled and nested as there.",
  example: {
    given: chartAt('shop', '1.0.0'),
    wrong: valuesWith('envFrom:', '  - secretRef:', '    name: shop'),
    right: valuesWith('envFrom:', '  - secretRef:', '      name: shop'),
  },
  check({ values, hasTable }, report) {
    for (const { map, path } of sectionsOf(values))
      for (const [step, { key, value }] of map.entries) {
        if (!Object.hasOwn(COPIED, step) || (hasTable && step.startsWith('env'))) continue;
        const place = { value, at: key, step };
        for (const violation of validate(place, schemaByKey().get(step), builtInKinds().schemas).violations) {
          // Charts add short forms of their own, such as "secretKeyRef" beside "name", so a field must be out of its depth or misspelt.
          const isShortForm =
            /^(?:extraE|e)nv(?!From)/.test(step) && violation.belongsUnder?.some((home) => home.endsWith('valueFrom'));
          // CloudNativePG's own "affinity" has it.
          if (keyOf(violation) === 'affinity.topologyKey') continue;
          // With none of Kubernetes' own terms, it is the chart's own form, as in GitLab's.
          if (step === 'affinity' && !violation.suggestion && !textOf(value).includes('DuringScheduling')) continue;
          if (violation.kind !== 'unknown-key' || isShortForm || !(violation.suggestion ?? violation.belongsUnder))
            continue;
          const { at, message, help, fix } = withSymptom(
            violation,
            'Charts copy this into their pods, where the setting is lost or refused.',
          );
          report({ at, message, help, fix, identity: [...path, keyOf(violation)].join('.') });
        }
      }
  },
});
