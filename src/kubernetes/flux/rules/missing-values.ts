import { replaceWithin } from '../../../core/fix.js';
import { defineRule } from '../../../core/rule.js';
import { didYouMean } from '../../../core/suggest.js';
import { entriesAt, itemsAt, stringAt, valueAt } from '../../../core/value.js';
import { quote } from '../../../core/wording.js';
import { configMapWith } from '../../examples.js';
import { markOn } from '../../gitops/objects.js';
import type { Manifest } from '../../manifest.js';
import { isHelmRelease } from '../declared.js';
import { BOOTSTRAPPED, chartSource, releaseWith } from '../examples.js';
import { absenceOfSettings, mayBeMade, referenceIn, resolve } from '../references.js';
import { fluxClusters } from '../subjects.js';
import { isOptional } from '../variables.js';

const example = (key: string): string =>
  releaseWith(
    'web',
    'chartRef: { kind: OCIRepository, name: web }',
    'valuesFrom:',
    `  - { kind: ConfigMap, name: web-values, valuesKey: ${key} }`,
  );

/** Annotations that ask a controller to write keys into the object. */
const FILLED_IN = /generat|inject|replicate-from|\/reflects$|^sealedsecrets\.|service-account\.name$/;

/** Nothing where they cannot be seen, or where a controller may add more. */
function keysOf(object: Manifest): string[] | undefined {
  const fields = ['data', 'stringData'].map((field) => valueAt(object.root, field));
  const keys = fields.flatMap((field) => [...entriesAt(field).keys()]);
  const isOpen =
    fields.some((field) => field?.kind === 'unknown') ||
    [...entriesAt(object.root, 'metadata', 'annotations').keys()].some((key) => FILLED_IN.test(key)) ||
    markOn(object, 'kustomize.toolkit.fluxcd.io/ssa') !== undefined;
  return isOpen || keys.length === 0 || keys.some((key) => key.includes('$')) ? undefined : keys;
}

export default defineRule({
  id: 'flux/missing-values',
  on: fluxClusters,
  severity: 'error',
  summary: "A HelmRelease's `valuesFrom` names an object and a key that exist.",
  example: {
    given: {
      ...BOOTSTRAPPED,
      'clusters/prod/chart.yaml': chartSource('web'),
      'clusters/prod/values.yaml': configMapWith('web-values', ['values.yaml: "replicas: 2"'], 'flux-system'),
    },
    wrong: { 'clusters/prod/release.yaml': example('values.yml') },
    right: { 'clusters/prod/release.yaml': example('values.yaml') },
  },
  check(cluster, report) {
    for (const release of cluster.target.objects.filter(isHelmRelease))
      for (const item of itemsAt(release.root, 'spec', 'valuesFrom')) {
        const [reference] = referenceIn(release, item);
        if (!reference || isOptional(item)) continue;
        const object = resolve(cluster.target, reference);
        if (!object) {
          // A generator's hash is kustomize/hashed-name's to explain.
          const isHashed = cluster.target.objects.some(
            ({ history, name }) => history?.hash && name?.slice(0, -11) === reference.name.value,
          );
          const absence = isHashed ? undefined : absenceOfSettings(cluster, reference, 'takes values from');
          const help =
            'Flux would stop with "could not resolve chart values reference". Add it to the namespace of the HelmRelease, or set "optional: true".';
          if (absence) report({ ...absence, severity: 'warning', help });
          continue;
        }
        const written = valueAt(item, 'valuesKey');
        const key = written ? stringAt(written)?.value : 'values.yaml';
        const keys = keysOf(object);
        if (key === undefined || !keys || keys.includes(key)) continue;
        const meant = didYouMean(key, keys) ?? (keys.length === 1 ? keys[0] : undefined);
        report({
          at: written ?? reference.name,
          // An operator or a script may merge more keys into it.
          severity: mayBeMade(cluster, reference) ? 'warning' : 'error',
          message: `The ${object.kind} ${quote(reference.name.value)} does not hold ${quote(key)}${meant ? `; did you mean ${quote(meant)}?` : ''}`,
          help: 'Flux would stop with "key not found", and not install the release. Without "valuesKey", it reads "values.yaml".',
          related: [{ at: object, message: `The ${object.kind}` }],
          fix: written && meant ? replaceWithin(written, key, meant, 'unsafe') : undefined,
          identity: `${release.name ?? ''} ${key}`,
        });
      }
  },
});
