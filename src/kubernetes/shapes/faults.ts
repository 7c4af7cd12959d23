import { groupBy, memoize } from '../../core/collections.js';
import { textOf } from '../../core/source-file.js';
import { entriesAt, entryAt, type MapValue } from '../../core/value.js';
import { quote } from '../../core/wording.js';
import type { Violation } from '../../formats/schema/violation.js';
import { defineCollection, defineQuery } from '../../workspace/query.js';
import { templateObjects, type TemplateObject } from '../helm/templates.js';
import type { Manifest } from '../manifest.js';
import { objectSets, type ObjectSet } from '../object-sets.js';
import { definitionsIn, readDefinition, type Definition } from './definitions.js';
import { embeddedFaults } from './embedded.js';
import { fleetBundles } from './fleet-bundles.js';
import type { ShapedObject } from './shaped-object.js';
import { apiGroupOf, builtInKinds, operatorKinds, tableFor, typeOf } from './tables.js';
import { validate, type Validation } from './validate.js';

/** API groups whose shapes another system checks. */
export const groupsCheckedElsewhere = defineCollection<string>('API groups that are checked elsewhere');

const ENVELOPE = ['apiVersion', 'kind', 'metadata', 'status'];
const NO_FAULTS: Validation = { violations: [], dated: [] };

/** The envelope is the same for all kinds, and a CRD need not declare it. */
function isAboutBody({ path: [first = ''] }: Violation): boolean {
  return !ENVELOPE.includes(first);
}

const metadataFaults = memoize((root: MapValue): readonly Violation[] => {
  const entry = entryAt(root, 'metadata');
  if (!entry) return [];
  const { kinds, schemas } = builtInKinds();
  const place = { value: entry.value, at: entry.key, step: 'metadata', parent: { value: root, at: root } };
  return validate(place, kinds.get('metadata'), schemas).violations;
});

/** Flux puts these on each object that it applies. */
function commonMetadataFaults({ apiVersion, root }: Manifest): Violation[] {
  const entry = apiVersion.includes('.fluxcd.io/') ? entryAt(root, 'spec', 'commonMetadata') : undefined;
  if (!entry) return [];
  const { kinds, schemas } = builtInKinds();
  const place = { value: entry.value, at: entry.key, step: 'commonMetadata' };
  return validate(place, kinds.get('metadata'), schemas).violations.filter(({ kind }) => kind === 'pattern');
}

/** Of a kind whose own fields we do not know: the fields of `metadata` that have lost their indentation. */
function strayMetadata({ root }: Manifest): Violation[] {
  return ['namespace', 'labels', 'annotations'].flatMap((name): Violation[] => {
    const entry = entryAt(root, name);
    if (!entry || entryAt(root, 'metadata', name)) return [];
    const [message, help] = [`${quote(name)} lies at the top level`, 'Indent it under "metadata".'];
    return [
      {
        kind: 'unknown-key',
        at: entry.key,
        value: entry.value,
        path: [name],
        belongsUnder: ['metadata'],
        message,
        help,
      },
    ];
  });
}

/** Kustomize reads YAML 1.2, where "yes" is text, and turns an object's own annotations into text. */
function isMendedByKustomize({ kind, path, value }: Violation): boolean {
  if (kind !== 'type' || (value.kind !== 'boolean' && value.kind !== 'number')) return false;
  const isWord = value.kind === 'boolean' && /^(?:y|n|yes|no|on|off)$/i.test(textOf(value));
  return isWord || (path[0] === 'metadata' && path[1] === 'annotations');
}

/** Server-side apply lets a manifest give only some fields of an object that exists already. */
function mayBePartial({ root, namespace }: Manifest): boolean {
  const annotations = [...entriesAt(root, 'metadata', 'annotations')];
  return (
    namespace === 'kube-system' ||
    annotations.some(([name]) => /fluxcd\.io\/(?:ssa|prune)$|argoproj\.io\/sync-options$/.test(name))
  );
}

/** The Flux Operator adds its own kinds to the choices in Flux's CRDs. */
function isAddedByOperator({ kind, value }: Violation): boolean {
  return (
    kind === 'enum' && value.kind === 'string' && /^(?:FluxInstance|ResourceSet(?:InputProvider)?)$/.test(value.value)
  );
}

const lacksMainField = ({ kind, path }: Violation): boolean => kind === 'missing-key' && path.length <= 2;

/** The other operators gain fields faster than the catalogue does, or have forks. */
const SETTLED_GROUP = /^(?:cert-manager\.io|bitnami\.com|gateway\.networking\.k8s\.io|traefik\.containo\.us)\//;

const mayBeNew = ({ kind, suggestion, belongsUnder }: Violation): boolean =>
  (kind === 'unknown-key' || kind === 'enum') && suggestion === undefined && !belongsUnder;

function bodyFaults(
  object: Manifest,
  own: Definition | undefined,
  nearby: Definition | undefined,
): Omit<ShapedObject, 'object' | 'set'> {
  const place = { value: object.root, at: entryAt(object.root, 'kind')?.key ?? object.at };
  const table = tableFor(object);
  const shipped = table?.kinds.get(typeOf(object));
  const definition = own ?? (shipped === undefined ? nearby : undefined);
  if (definition) {
    const { schema, schemas } = readDefinition(definition.schema);
    return { ...validate(place, schema, schemas), source: 'definition', isCertain: own !== undefined };
  }
  if (table && shipped !== undefined) {
    // A ConfigMap's own fields have their own rules.
    const validation = typeOf(object) === 'v1 ConfigMap' ? NO_FAULTS : validate(place, shipped, table.schemas);
    return { ...validation, source: table.product, isCertain: true };
  }
  const operators = operatorKinds();
  const catalogued = operators.kinds.get(typeOf(object));
  if (catalogued !== undefined) {
    const { violations } = validate(place, catalogued, operators.schemas);
    const isSettled = SETTLED_GROUP.test(object.apiVersion);
    return {
      violations: violations.filter((each) => isSettled || !mayBeNew(each)),
      dated: [],
      source: operators.product,
      isCertain: false,
    };
  }
  const spec = entryAt(object.root, 'spec');
  const violations = spec ? embeddedFaults({ value: spec.value, at: spec.key, step: 'spec', parent: place }) : [];
  return { violations, dated: [], source: undefined, isCertain: false };
}

const faultsWithoutDefinition = memoize((object: Manifest) => bodyFaults(object, undefined, undefined));

function shaped(object: Manifest, set: ObjectSet, own?: Definition, nearby?: Definition): ShapedObject[] {
  const body = own || nearby ? bodyFaults(object, own, nearby) : faultsWithoutDefinition(object);
  const isPartial = body.violations.some(lacksMainField);
  // What nothing applies, and is not whole, is someone's patch.
  if (isPartial && !set.isApplied) return [];
  const isObject = set.isApplied || body.source !== undefined;
  const strays = set.isApplied && body.source === undefined ? strayMetadata(object) : [];
  const violations = [
    ...(isObject ? metadataFaults(object.root) : []),
    ...strays,
    ...commonMetadataFaults(object),
    ...body.violations.filter(isAboutBody),
  ]
    .filter((violation) => !isAddedByOperator(violation))
    .filter((violation) => violation.kind !== 'missing-key' || !isPartial || !mayBePartial(object))
    .filter((violation) => (set.isApplied && !set.target) || !isMendedByKustomize(violation));
  return [{ object, set, ...body, violations, isCertain: body.isCertain && set.isApplied }];
}

/** An action may write any field, so none is missed. */
function shapedTemplate({ object, isWhole }: TemplateObject): ShapedObject[] {
  const body = faultsWithoutDefinition(object);
  if (body.source === undefined) return [];
  const violations = [...metadataFaults(object.root), ...body.violations.filter(isAboutBody)].filter(
    ({ kind }) => isWhole || kind !== 'missing-key',
  );
  const set = { key: 'templates of charts', isApplied: false, objects: [object] };
  return [{ ...body, object, set, violations, isCertain: false, isPartial: !isWhole }];
}

export const shapedObjects = defineQuery('objects and their shapes', (db): ShapedObject[] => {
  const sets = db.get(objectSets);
  const elsewhere = db.get(groupsCheckedElsewhere);
  const defined = new Map(sets.map((set) => [set, set.objects.flatMap(definitionsIn)]));
  const anywhere = groupBy([...defined.values()].flat(), ({ type }) => type);
  const seen = new Set<MapValue>();
  const objects = sets.flatMap((set) => {
    const own = groupBy(defined.get(set) ?? [], ({ type }) => type);
    return set.objects.flatMap((object) => {
      if (seen.has(object.root) || elsewhere.includes(apiGroupOf(object))) return [];
      seen.add(object.root);
      const [first, ...others] = anywhere.get(typeOf(object)) ?? [];
      const isOnlyOne = others.every(({ schema }) => schema.file === first?.schema.file);
      return shaped(object, set, own.get(typeOf(object))?.at(-1), isOnlyOne ? first : undefined);
    });
  });
  return [...objects, ...db.get(fleetBundles), ...db.get(templateObjects).flatMap(shapedTemplate)];
});
