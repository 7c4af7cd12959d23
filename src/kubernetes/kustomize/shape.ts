import { replaceWithin } from '../../core/fix.js';
import { didYouMean } from '../../core/suggest.js';
import type { Entry, MapValue, Value } from '../../core/value.js';
import { kindOf, quote } from '../../core/wording.js';
import type { Fault } from './faults.js';

type Shape = 'string' | 'number' | 'boolean' | 'strings' | 'any' | readonly [Shape] | Fields;
interface Fields {
  readonly [field: string]: Shape;
}

const all = (shape: Shape, names: string): Fields => Object.fromEntries(names.split(' ').map((name) => [name, shape]));

const ID = all('string', 'group version kind name namespace');
const SELECTOR = { ...ID, ...all('string', 'labelSelector annotationSelector') };
const PATCH = { ...all('string', 'path patch'), target: SELECTOR, options: 'any' } as const;
const OPTIONS = { ...all('strings', 'labels annotations'), ...all('boolean', 'disableNameSuffixHash immutable') };
const GENERATOR = {
  ...all('string', 'name namespace behavior env'),
  ...all(['string'], 'literals files envs'),
  options: OPTIONS,
};
const PART = { ...all('string', 'delimiter encoding'), index: 'number', create: 'boolean' } as const;

const KUSTOMIZATION: Fields = {
  ...all('string', 'apiVersion kind namePrefix nameSuffix namespace'),
  ...all(['string'], 'resources bases components crds configurations generators transformers validators'),
  ...all(['string'], 'patchesStrategicMerge buildMetadata'),
  ...all('strings', 'commonLabels commonAnnotations openapi'),
  ...all('any', 'vars sortOptions helmGlobals helmChartInflationGenerator'),
  ...all([PATCH], 'patches patchesJson6902'),
  ...all([all('string', 'name newName newTag digest tagSuffix')], 'images imageTags'),
  metadata: { ...all('string', 'name namespace'), ...all('strings', 'labels annotations') },
  labels: [
    {
      pairs: 'strings',
      fields: 'any',
      ...all('boolean', 'includeSelectors includeTemplates includeVolumeClaimTemplates'),
    },
  ],
  replicas: [{ name: 'string', count: 'number' }],
  replacements: [
    {
      ...all('string', 'path sourceValue'),
      source: { ...ID, fieldPath: 'string', options: PART },
      targets: [{ select: SELECTOR, reject: [SELECTOR], fieldPaths: ['string'], options: PART }],
    },
  ],
  configMapGenerator: [GENERATOR],
  secretGenerator: [{ ...GENERATOR, type: 'string' }],
  generatorOptions: OPTIONS,
  helmCharts: [
    {
      ...all('string', 'name version repo releaseName namespace valuesFile valuesMerge nameTemplate kubeVersion'),
      ...all(['string'], 'additionalValuesFiles apiVersions'),
      ...all('boolean', 'includeCRDs skipHooks skipTests debug devel'),
      valuesInline: 'any',
    },
  ],
};

const WORDS = { string: 'text', number: 'a number', boolean: 'a boolean', list: 'a list', map: 'a mapping' };

const isList = (shape: Shape): shape is readonly [Shape] => Array.isArray(shape);

function wrongType(value: Value, wanted: keyof typeof WORDS, name: string): Fault {
  const needsQuotes = wanted === 'string' && (value.kind === 'number' || value.kind === 'boolean');
  const isBarePatch = name === 'patches' && value.kind === 'string' && wanted === 'map';
  const advice = needsQuotes ? ' Put it in quotes.' : isBarePatch ? ' Write "path:" before the name of the file.' : '';
  return {
    kind: 'invalid-field',
    at: value,
    message: `Kustomize needs ${WORDS[wanted]} here in ${quote(name)}, but it is ${kindOf(value)}`,
    help: `The build would stop with "invalid Kustomization: json: cannot unmarshal".${advice}`,
    identity: `type of ${name}`,
    isSinceVersion5: isBarePatch,
  };
}

function unknownField({ key }: Entry, fields: Fields): Fault {
  const name = String(key.value);
  const meant = didYouMean(name, Object.keys(fields));
  return {
    kind: 'invalid-field',
    at: key,
    message: `Kustomize has no field ${quote(name)} here${meant ? `; did you mean ${quote(meant)}?` : ''}`,
    help: 'The build would stop with "invalid Kustomization: json: unknown field". Check its spelling and its indentation.',
    fix: meant ? replaceWithin(key, name, meant, 'unsafe') : undefined,
    identity: `field ${name}`,
  };
}

function conform(value: Value, shape: Shape, name: string, found: Fault[]): Value {
  if (shape === 'any' || value.kind === 'null') return value;
  const wanted = isList(shape) ? 'list' : typeof shape === 'object' || shape === 'strings' ? 'map' : shape;
  if (value.kind !== wanted && !(wanted === 'string' && value.kind === 'date'))
    found.push(wrongType(value, wanted, name));
  if (isList(shape))
    return value.kind === 'list'
      ? { ...value, items: value.items.map((item) => conform(item, shape[0], name, found)) }
      : value;
  if (value.kind !== 'map') return value;
  if (shape === 'strings') for (const entry of value.entries.values()) conform(entry.value, 'string', name, found);
  return typeof shape === 'object' ? conformFields(value, shape, found) : value;
}

function conformFields(map: MapValue, fields: Fields, found: Fault[]): MapValue {
  const entries = new Map<string, Entry>();
  for (const [written, entry] of map.entries) {
    const name = Object.hasOwn(fields, written)
      ? written
      : Object.keys(fields).find((field) => field.toLowerCase() === written.toLowerCase());
    if (name === undefined) found.push(unknownField(entry, fields));
    else entries.set(name, { ...entry, value: conform(entry.value, fields[name] ?? 'any', name, found) });
  }
  return { ...map, entries };
}

/** A kustomization with its fields in their usual case, since Kustomize takes any, and what it would refuse in it. */
export function conformed(root: MapValue): { root: MapValue; faults: Fault[] } {
  const faults: Fault[] = [];
  return { root: conformFields(root, KUSTOMIZATION, faults), faults };
}
