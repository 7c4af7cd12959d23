import { SourceFile } from '../../core/source-file.js';
import { entryAt, isEmpty, itemsAt, stringAt, valueAt, type StringValue, type Value } from '../../core/value.js';
import { fieldsFor } from './built-in-fields.js';
import type { Site } from './faults.js';
import { configuredFields, specOf } from './fields.js';
import { generate } from './generators.js';
import { stringsAt } from './kustomization.js';
import { applyPatch } from './patches.js';
import { fileAt } from './paths.js';
import { documentsIn, helmValuesIn } from './reading.js';
import { applyReplacement } from './replacements.js';
import { textAt, withGap, type Accumulation } from './resource.js';
import { addLabels, addPairs, addToNames, setImage, setNamespace, setReplicas } from './transformers.js';

/** One thing that a kustomization, given as `root`, does to its objects. */
export type Step = (site: Site, from: Accumulation, root: Value) => Accumulation;

function forEach(list: string, apply: Step): Step {
  return (site, from, root) => itemsAt(root, list).reduce((result, entry) => apply(site, result, entry), from);
}

/** Applies each document of the file that an entry names. */
function inFile(apply: Step): Step {
  return (site, from, entry) => {
    if (entry.kind !== 'string' || entry.value.includes('\n')) return withGap(from, 'unsupported', entry);
    const file = fileAt(site, entry);
    if (!(file instanceof SourceFile)) return withGap(from, file.kind, entry);
    const documents = site.db.get(documentsIn, file);
    return documents?.reduce((result, root) => apply(site, result, root), from) ?? withGap(from, 'broken', entry);
  };
}

const unsupported: Step = (_, from, at) => withGap(from, 'unsupported', at);

function unsupportedField(key: string): Step {
  return (site, from, root) => {
    const entry = entryAt(root, key);
    return entry && !isEmpty(entry.value) ? unsupported(site, from, entry.key) : from;
  };
}

function generators(list: string, kind: string): Step {
  return (site, from, root) =>
    itemsAt(root, list).reduce(
      (result, entry) => generate(site, result, kind, entry, valueAt(root, 'generatorOptions')),
      from,
    );
}

const helmChart: Step = (site, from, chart) => {
  const paths: StringValue[] = [
    ...[stringAt(chart, 'valuesFile') ?? []].flat(),
    ...stringsAt(chart, 'additionalValuesFiles'),
  ];
  // A path under "charts" is in the chart, which is downloaded first.
  for (const path of paths.filter(({ value }) => !/^(?:\.\/)?charts\//.test(value))) {
    const file = fileAt(site, path);
    if (file instanceof SourceFile) site.db.get(helmValuesIn, file);
  }
  return withGap(from, 'chart', chart);
};

const pairsAt =
  (key: string): Step =>
  (_, from, root) =>
    addPairs(
      from,
      valueAt(root, key),
      itemsAt(root, 'fieldSpecs').map((field) => specOf(key, field)),
    );

/** The built-in transformers that a file under `transformers` may configure. */
const PLUGINS = new Map<string, Step>([
  ['PatchTransformer', applyPatch],
  [
    'PatchJson6902Transformer',
    (site, from, root) => (valueAt(root, 'path') ? applyPatch : unsupported)(site, from, root),
  ],
  ['ReplacementTransformer', forEach('replacements', applyReplacement)],
  ['LabelTransformer', pairsAt('labels')],
  ['AnnotationsTransformer', pairsAt('annotations')],
]);

const plugin: Step = (site, from, root) => {
  const step = textAt(root, 'apiVersion') === 'builtin' ? PLUGINS.get(textAt(root, 'kind')) : undefined;
  return (step ?? unsupported)({ ...site, isShared: true }, from, root);
};

const transformer: Step = (site, from, entry) => {
  const result = inFile(plugin)(site, from, entry);
  return { ...result, gaps: result.gaps.map((gap) => (from.gaps.includes(gap) ? gap : { ...gap, mayRename: true })) };
};

const common =
  (key: string): Step =>
  (_, from, root) =>
    valueAt(root, key) ? addPairs(from, valueAt(root, key), fieldsFor(key, from.fields)) : from;

/** What comes after the resources and before the components, in Kustomize's order. */
export const GENERATING: readonly Step[] = [
  forEach(
    'configurations',
    inFile((_, from, root) => ({ ...from, fields: [...from.fields, ...configuredFields(root)] })),
  ),
  generators('configMapGenerator', 'ConfigMap'),
  generators('secretGenerator', 'Secret'),
  forEach('helmCharts', helmChart),
  forEach('generators', inFile(unsupported)),
  ...['helmChartInflationGenerator', 'openapi', 'crds'].map(unsupportedField),
];

/** What comes after the components, in Kustomize's order. */
export const TRANSFORMING: readonly Step[] = [
  forEach('patchesStrategicMerge', applyPatch),
  forEach('patches', applyPatch),
  (_, from, root) => {
    const namespace = stringAt(root, 'namespace');
    return namespace?.value ? setNamespace(from, namespace) : from;
  },
  (_, from, root) => addToNames(from, textAt(root, 'namePrefix'), textAt(root, 'nameSuffix')),
  forEach('labels', (_, from, entry) => addLabels(from, entry)),
  common('commonLabels'),
  common('commonAnnotations'),
  forEach('patchesJson6902', applyPatch),
  forEach('replicas', setReplicas),
  forEach('images', setImage),
  forEach('imageTags', setImage),
  forEach('replacements', applyReplacement),
  forEach('transformers', transformer),
  unsupportedField('vars'),
];
